-- AlterTable
ALTER TABLE "evaluations" ADD COLUMN     "split" BOOLEAN,
ADD COLUMN     "votes" JSONB;

-- AlterTable
ALTER TABLE "alerts" ADD COLUMN     "member" INTEGER;

-- AlterTable
ALTER TABLE "answering_models" DROP CONSTRAINT "answering_models_pkey",
ADD COLUMN     "member" INTEGER NOT NULL DEFAULT 0,
ADD CONSTRAINT "answering_models_pkey" PRIMARY KEY ("evaluator_version_id", "member", "model");

DROP INDEX "alerts_open_key";
CREATE UNIQUE INDEX "alerts_open_key" ON "alerts" ("agent_id", "agent_version_id", "evaluator_id", "evaluator_version", "measure", "action", "rollout_id", "member") NULLS NOT DISTINCT WHERE "resolved_at" IS NULL;

CALL allow_change('evaluations', '{votes, split}',
  $$(OLD.status = 'queued' OR (OLD.status = 'error' AND NEW.status = 'queued'))
    AND (OLD.votes IS NULL OR NEW.votes @> jsonb_path_query_array(OLD.votes, '$[*] ? (exists(@.scores))'))$$);
CALL allow_change('evaluations', '{provider_id}', $$OLD.status = 'queued' AND NEW.votes IS NOT NULL$$);
CALL guard_table('evaluations');
CALL guard_table('alerts');
CALL guard_table('answering_models');
