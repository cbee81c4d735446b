-- DropForeignKey
ALTER TABLE "alerts" DROP CONSTRAINT "alerts_agent_id_fkey";

-- AlterTable
ALTER TABLE "alerts" ADD COLUMN     "evaluator_version" INTEGER,
ADD COLUMN     "kind" TEXT NOT NULL DEFAULT 'breach',
ADD COLUMN     "models" TEXT[] DEFAULT ARRAY[]::TEXT[],
ALTER COLUMN "agent_id" DROP NOT NULL,
ALTER COLUMN "measure" DROP NOT NULL;

-- CreateTable
CREATE TABLE "answering_models" (
    "evaluator_version_id" UUID NOT NULL,
    "model" TEXT NOT NULL,
    "first_seen_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "answering_models_pkey" PRIMARY KEY ("evaluator_version_id","model")
);

-- AddForeignKey
ALTER TABLE "alerts" ADD CONSTRAINT "alerts_agent_id_fkey" FOREIGN KEY ("agent_id") REFERENCES "agents"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- Model changes join one open alert for each evaluator version.
DROP INDEX "alerts_open_key";
CREATE UNIQUE INDEX "alerts_open_key" ON "alerts" ("agent_id", "agent_version_id", "evaluator_id", "evaluator_version", "measure", "action") NULLS NOT DISTINCT WHERE "resolved_at" IS NULL;

INSERT INTO "answering_models" ("evaluator_version_id", "model", "first_seen_at")
SELECT "evaluator_version_id", "answering_model", min("finished_at") FROM "evaluations"
WHERE "status" IN ('scored', 'abstained') AND "answering_model" IS NOT NULL AND "finished_at" IS NOT NULL GROUP BY 1, 2;
