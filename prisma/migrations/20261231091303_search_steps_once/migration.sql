-- AlterTable
ALTER TABLE "rollouts" ADD COLUMN     "cleared_at" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "step_searches" (
    "execution_id" BIGINT NOT NULL,
    "evaluator_version_id" UUID NOT NULL,
    "agent_id" UUID NOT NULL,
    "agent_version_id" UUID,
    "environment" TEXT,
    "received_at" TIMESTAMPTZ(3) NOT NULL,
    "step_ids" BIGINT[],

    CONSTRAINT "step_searches_pkey" PRIMARY KEY ("execution_id","evaluator_version_id")
);

-- CreateIndex
CREATE INDEX "step_searches_evaluator_version_id_agent_id_received_at_idx" ON "step_searches"("evaluator_version_id", "agent_id", "received_at");

CALL allow_change('rollouts', '{cleared_at}', 'OLD.cleared_at IS NULL');
CALL guard_table('rollouts');
