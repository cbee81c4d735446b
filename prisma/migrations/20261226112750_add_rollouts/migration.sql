-- AlterTable
ALTER TABLE "executions" ADD COLUMN     "hard_failures" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "slices" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "alerts" ADD COLUMN     "message" TEXT,
ADD COLUMN     "rollout_id" UUID,
ALTER COLUMN "evaluator_id" DROP NOT NULL;

-- CreateTable
CREATE TABLE "rollouts" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "agent_id" UUID NOT NULL,
    "environment_id" UUID NOT NULL,
    "stable_version_id" UUID NOT NULL,
    "candidate_version_id" UUID NOT NULL,
    "plan" JSONB NOT NULL,
    "salt" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "step" INTEGER NOT NULL,
    "stop" JSONB,
    "start_decision_id" UUID NOT NULL,
    "promotion_decision_id" UUID,
    "started_by" JSONB NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL DEFAULT clock_timestamp(),
    "ended_at" TIMESTAMPTZ(3),

    CONSTRAINT "rollouts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "rollout_steps" (
    "rollout_id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL DEFAULT clock_timestamp(),
    "ended_at" TIMESTAMPTZ(3),
    "ended_by" JSONB,
    "evidence" JSONB,

    CONSTRAINT "rollout_steps_pkey" PRIMARY KEY ("rollout_id","number")
);

-- CreateIndex
CREATE INDEX "rollouts_org_id_id_idx" ON "rollouts"("org_id", "id");

-- CreateIndex
CREATE INDEX "rollouts_agent_id_id_idx" ON "rollouts"("agent_id", "id");

-- AddForeignKey
ALTER TABLE "alerts" ADD CONSTRAINT "alerts_rollout_id_fkey" FOREIGN KEY ("rollout_id") REFERENCES "rollouts"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rollouts" ADD CONSTRAINT "rollouts_agent_id_fkey" FOREIGN KEY ("agent_id") REFERENCES "agents"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rollouts" ADD CONSTRAINT "rollouts_environment_id_fkey" FOREIGN KEY ("environment_id") REFERENCES "environments"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rollouts" ADD CONSTRAINT "rollouts_stable_version_id_fkey" FOREIGN KEY ("stable_version_id") REFERENCES "agent_versions"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rollouts" ADD CONSTRAINT "rollouts_candidate_version_id_fkey" FOREIGN KEY ("candidate_version_id") REFERENCES "agent_versions"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rollout_steps" ADD CONSTRAINT "rollout_steps_rollout_id_fkey" FOREIGN KEY ("rollout_id") REFERENCES "rollouts"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- Partial indexes, which Prisma can't express
CREATE UNIQUE INDEX "rollouts_running_key" ON "rollouts" ("agent_id", "environment_id") WHERE "status" = 'running';
CREATE INDEX "executions_hard_failures_idx" ON "executions" ("agent_version_id", "received_at") WHERE "hard_failures" <> '{}';
DROP INDEX "alerts_open_key";
CREATE UNIQUE INDEX "alerts_open_key" ON "alerts" ("agent_id", "agent_version_id", "evaluator_id", "evaluator_version", "measure", "action", "rollout_id") NULLS NOT DISTINCT WHERE "resolved_at" IS NULL;
