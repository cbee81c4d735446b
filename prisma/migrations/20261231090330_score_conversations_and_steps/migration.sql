-- DropIndex
DROP INDEX "executions_org_id_external_id_revision_key";

-- AlterTable
ALTER TABLE "evaluations" ADD COLUMN     "crossed_version_ids" UUID[] DEFAULT ARRAY[]::UUID[];

-- AlterTable
ALTER TABLE "evaluators" ADD COLUMN     "unit" TEXT NOT NULL DEFAULT 'execution';

-- AlterTable
ALTER TABLE "executions" ADD COLUMN     "conversation_ended" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "conversation_id" TEXT,
ADD COLUMN     "conversation_key" TEXT,
ADD COLUMN     "crossed_version_ids" UUID[] DEFAULT ARRAY[]::UUID[],
ADD COLUMN     "outcomes" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "part" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "sample_digests" JSONB,
ADD COLUMN     "source_ids" BIGINT[] DEFAULT ARRAY[]::BIGINT[],
ADD COLUMN     "step" JSONB,
ADD COLUMN     "unit" TEXT NOT NULL DEFAULT 'execution';

-- AlterTable
ALTER TABLE "alerts" ADD COLUMN     "crossed_version_ids" UUID[] DEFAULT ARRAY[]::UUID[];

-- AlterTable
ALTER TABLE "ingest_batches" ADD COLUMN     "crossed_version_ids" UUID[] DEFAULT ARRAY[]::UUID[],
ADD COLUMN     "unit" TEXT NOT NULL DEFAULT 'execution';

-- AlterTable
ALTER TABLE "sweep_batches" ADD COLUMN     "is_grouped" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "unit" TEXT NOT NULL DEFAULT 'execution',
ALTER COLUMN "sweep_id" DROP NOT NULL;

-- CreateTable
CREATE TABLE "open_conversations" (
    "org_id" UUID NOT NULL,
    "agent_id" UUID NOT NULL,
    "conversation_key" TEXT NOT NULL,
    "is_shadow" BOOLEAN NOT NULL,
    "open_since" TIMESTAMPTZ(3) NOT NULL,
    "quiet_since" TIMESTAMPTZ(3),
    "version_ids" UUID[] DEFAULT ARRAY[]::UUID[],

    CONSTRAINT "open_conversations_pkey" PRIMARY KEY ("agent_id","conversation_key","is_shadow")
);

-- CreateIndex
CREATE INDEX "open_conversations_org_id_idx" ON "open_conversations"("org_id");

-- CreateIndex
CREATE UNIQUE INDEX "executions_org_id_external_id_revision_part_key" ON "executions"("org_id", "external_id", "revision", "part");

-- JSON's operators refuse NUL and lone surrogates anywhere in a payload. An id holds neither.
UPDATE executions x SET conversation_key = substr(group_keys[cardinality(group_keys)], 14), conversation_id = coalesce(
  (SELECT regexp_replace(content, '(?<!\\)((?:\\\\)*)\\u(0000|d[89a-f]..)', '\1', 'g')::json ->> 'conversation_id'
   FROM execution_payloads WHERE execution_id = x.id),
  substr(group_keys[cardinality(group_keys)], 14))
WHERE starts_with(group_keys[cardinality(group_keys)], 'conversation:') AND experiment_id IS NULL;

CREATE INDEX "executions_conversation_idx" ON "executions" ("org_id", "conversation_key", "id") WHERE "conversation_key" IS NOT NULL;

DROP INDEX "alerts_open_key";
CREATE UNIQUE INDEX "alerts_open_key" ON "alerts" ("agent_id", "agent_version_id", "evaluator_id", "evaluator_version", "measure", "action", "rollout_id", "member", "crossed_version_ids") NULLS NOT DISTINCT WHERE "resolved_at" IS NULL;

CALL allow_change('executions', '{conversation_id, sample_digests, step}', 'is_erasing()');
CALL allow_change('sweep_batches', '{is_grouped}', 'NEW.is_grouped');
CALL guard_table('executions');
CALL guard_table('sweep_batches');
CALL guard_table('ingest_batches');
CALL guard_table('evaluations');
CALL guard_table('alerts');
