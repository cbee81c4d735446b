-- AlterTable
ALTER TABLE "attempts" ALTER COLUMN "evaluation_id" DROP NOT NULL;

-- CreateTable
CREATE TABLE "backfills" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "evaluator_version_id" UUID NOT NULL,
    "sampling_revision_id" UUID NOT NULL,
    "agent_id" UUID,
    "agent_version_id" UUID,
    "received_from" TIMESTAMPTZ(3),
    "received_to" TIMESTAMPTZ(3) NOT NULL,
    "requested_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "executions" INTEGER NOT NULL,
    "decided" INTEGER NOT NULL DEFAULT 0,
    "selected" INTEGER NOT NULL DEFAULT 0,
    "cursor" BIGINT NOT NULL DEFAULT 0,
    "sampled_at" TIMESTAMPTZ(3),
    "error" TEXT,

    CONSTRAINT "backfills_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "backfilled_intakes" (
    "evaluator_version_id" UUID NOT NULL,
    "intake_id" BIGINT NOT NULL,
    "backfill_id" UUID NOT NULL,

    CONSTRAINT "backfilled_intakes_pkey" PRIMARY KEY ("evaluator_version_id","intake_id")
);

-- CreateIndex
CREATE INDEX "backfills_org_id_id_idx" ON "backfills"("org_id", "id");

-- CreateIndex
CREATE INDEX "backfills_evaluator_version_id_idx" ON "backfills"("evaluator_version_id");
