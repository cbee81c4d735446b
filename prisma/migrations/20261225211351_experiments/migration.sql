-- AlterTable
ALTER TABLE "executions" ADD COLUMN     "experiment_id" UUID,
ADD COLUMN     "holdout" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "experiments" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "agent_id" UUID NOT NULL,
    "baseline_version_id" UUID NOT NULL,
    "candidate_version_id" UUID NOT NULL,
    "dataset_id" UUID NOT NULL,
    "plan" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "review" JSONB NOT NULL,
    "case_outlines" TEXT NOT NULL,
    "created_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "cancellation" JSONB,

    CONSTRAINT "experiments_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "experiment_runs" (
    "experiment_id" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "is_candidate" BOOLEAN NOT NULL,
    "case_id" TEXT NOT NULL,
    "trial" INTEGER NOT NULL,
    "execution_id" BIGINT,
    "digest" TEXT,
    "outline" TEXT,

    CONSTRAINT "experiment_runs_pkey" PRIMARY KEY ("experiment_id","position")
);

-- CreateIndex
CREATE INDEX "experiments_org_id_id_idx" ON "experiments"("org_id", "id");

-- CreateIndex
CREATE INDEX "experiments_candidate_version_id_idx" ON "experiments"("candidate_version_id");

-- CreateIndex
CREATE UNIQUE INDEX "experiment_runs_experiment_id_case_id_trial_is_candidate_key" ON "experiment_runs"("experiment_id", "case_id", "trial", "is_candidate");

-- AddForeignKey
ALTER TABLE "experiment_runs" ADD CONSTRAINT "experiment_runs_experiment_id_fkey" FOREIGN KEY ("experiment_id") REFERENCES "experiments"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
