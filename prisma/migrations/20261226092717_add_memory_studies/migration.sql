-- CreateTable
CREATE TABLE "memory_studies" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "evaluator_version_id" UUID NOT NULL,
    "requested_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "judgments" INTEGER NOT NULL,
    "judged" INTEGER NOT NULL DEFAULT 0,
    "unjudged" INTEGER NOT NULL DEFAULT 0,
    "unjudged_cause" TEXT,
    "known_cost_usd" DECIMAL NOT NULL DEFAULT 0,
    "cost_is_unknown" BOOLEAN NOT NULL DEFAULT false,
    "finished_at" TIMESTAMPTZ(3),
    "error" TEXT,
    "measures" JSONB,

    CONSTRAINT "memory_studies_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "memory_study_steps" (
    "study_id" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "result" TEXT NOT NULL,

    CONSTRAINT "memory_study_steps_pkey" PRIMARY KEY ("study_id","key")
);

-- CreateIndex
CREATE INDEX "memory_studies_evaluator_id_id_idx" ON "memory_studies"("evaluator_id", "id");

-- AddForeignKey
ALTER TABLE "memory_study_steps" ADD CONSTRAINT "memory_study_steps_study_id_fkey" FOREIGN KEY ("study_id") REFERENCES "memory_studies"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
