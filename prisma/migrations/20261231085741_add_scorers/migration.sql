-- CreateTable
CREATE TABLE "scorer_visits" (
    "evaluator_id" UUID NOT NULL,
    "revision" TEXT NOT NULL,
    "claimed_at" TIMESTAMPTZ(3) NOT NULL,
    "claimed_by" JSONB NOT NULL,

    CONSTRAINT "scorer_visits_pkey" PRIMARY KEY ("evaluator_id","revision")
);

-- CreateTable
CREATE TABLE "scorer_answers" (
    "id" UUID NOT NULL,
    "evaluation_id" UUID NOT NULL,
    "answered_by" JSONB NOT NULL,
    "answered_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "scorer_answers_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "scorer_answers_evaluation_id_idx" ON "scorer_answers"("evaluation_id");

-- A scorer that is down leaves a long queue, which neither the rules nor another scorer should have to read through.
CREATE INDEX "evaluations_version_line_idx" ON "evaluations" ("evaluator_version_id", ("entry_path" <> 'always'), "id")
  WHERE "status" = 'queued' AND "provider_id" IS NULL;
CREATE INDEX "evaluations_lapsed_idx" ON "evaluations" ("evaluator_version_id")
  WHERE "status" = 'queued' AND "provider_id" IS NULL AND "transient_failures" > 0;

CALL guard_table('scorer_answers');
