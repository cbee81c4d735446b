-- AlterTable
ALTER TABLE "backfills" ADD COLUMN     "cancelled_at" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "evaluator_versions" ADD COLUMN     "discarded_at" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "pinned_runs" (
    "id" UUID NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "execution_id" BIGINT NOT NULL,

    CONSTRAINT "pinned_runs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "variants" (
    "id" UUID NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "definition" JSONB NOT NULL,

    CONSTRAINT "variants_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "trials" (
    "id" UUID NOT NULL,
    "variant_id" UUID NOT NULL,
    "pinned_run_id" UUID NOT NULL,
    "provider_id" UUID NOT NULL,
    "status" TEXT NOT NULL,
    "scores" JSONB,
    "rationale" TEXT,
    "votes" JSONB,
    "replies" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "error_code" TEXT,
    "error_message" TEXT,
    "transient_failures" INTEGER NOT NULL DEFAULT 0,
    "invalid_replies" INTEGER NOT NULL DEFAULT 0,
    "not_before" TIMESTAMPTZ(3),

    CONSTRAINT "trials_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tuning_marks" (
    "evaluator_id" UUID NOT NULL,
    "sibling_key" TEXT NOT NULL,
    "prompt_digest" TEXT NOT NULL,
    "after_version" INTEGER NOT NULL,

    CONSTRAINT "tuning_marks_pkey" PRIMARY KEY ("evaluator_id","sibling_key","prompt_digest")
);

-- CreateIndex
CREATE INDEX "pinned_runs_execution_id_idx" ON "pinned_runs"("execution_id");

-- CreateIndex
CREATE UNIQUE INDEX "pinned_runs_evaluator_id_execution_id_key" ON "pinned_runs"("evaluator_id", "execution_id");

-- CreateIndex
CREATE UNIQUE INDEX "variants_evaluator_id_digest_key" ON "variants"("evaluator_id", "digest");

-- CreateIndex
CREATE INDEX "trials_pinned_run_id_idx" ON "trials"("pinned_run_id");

-- CreateIndex
CREATE INDEX "trials_provider_id_status_idx" ON "trials"("provider_id", "status");

-- CreateIndex
CREATE UNIQUE INDEX "trials_variant_id_pinned_run_id_key" ON "trials"("variant_id", "pinned_run_id");

-- CreateIndex
CREATE INDEX "tuning_marks_prompt_digest_idx" ON "tuning_marks"("prompt_digest");

-- AddForeignKey
ALTER TABLE "trials" ADD CONSTRAINT "trials_variant_id_fkey" FOREIGN KEY ("variant_id") REFERENCES "variants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "trials" ADD CONSTRAINT "trials_pinned_run_id_fkey" FOREIGN KEY ("pinned_run_id") REFERENCES "pinned_runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL allow_change('backfills', '{cancelled_at}', 'OLD.cancelled_at IS NULL');
CALL guard_table('backfills');
CALL allow_change('evaluator_versions', '{discarded_at}', 'OLD.discarded_at IS NULL OR NEW.discarded_at IS NULL');
CALL guard_table('evaluator_versions');
CALL guard_table('tuning_marks');
