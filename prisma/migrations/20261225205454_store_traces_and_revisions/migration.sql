-- DropIndex
DROP INDEX "executions_org_id_external_id_key";

-- AlterTable
ALTER TABLE "evaluations" ADD COLUMN     "superseded" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "executions" ADD COLUMN     "revision" INTEGER NOT NULL DEFAULT 1,
ADD COLUMN     "superseded" BOOLEAN NOT NULL DEFAULT false,
ALTER COLUMN "intake_id" DROP NOT NULL;

-- CreateIndex
CREATE UNIQUE INDEX "executions_org_id_external_id_revision_key" ON "executions"("org_id", "external_id", "revision");

-- What follows is written by hand: the schema can't describe it.

CREATE INDEX "traces_waiting_idx" ON "traces" ("org_id", "trace_id") WHERE "due_at" IS NOT NULL AND "is_run";
CREATE INDEX "traces_due_idx" ON "traces" ("org_id", "due_at") WHERE "due_at" IS NOT NULL;

-- LZ4 is several times faster than the default, but not every build of PostgreSQL has it.
DO $$ BEGIN
  ALTER TABLE "trace_parts" ALTER "content" SET COMPRESSION lz4;
  ALTER TABLE "execution_payloads" ALTER "content" SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;

-- As before, but a superseded evaluation is in no sum.
CREATE OR REPLACE FUNCTION add_to_score_sums(changed evaluations[], sign int) RETURNS void LANGUAGE plpgsql SET jit = off AS $$
BEGIN
  WITH delta AS (
    SELECT e.agent_id, e.evaluator_id, date_trunc('hour', e.received_at, 'UTC') AS hour, e.evaluator_version_id,
           e.sampling_revision_id, e.agent_version_id, e.environment, e.entry_path, e.rate, e.answering_model, s.measure, s.label,
           sign * count(*) AS n, sign * count(*) FILTER (WHERE e.status = 'queued') AS queued,
           sign * coalesce(sum(s.value), 0) AS total, sign * coalesce(sum(s.value * s.value), 0) AS squares
    FROM unnest(changed) e, LATERAL (
      SELECT NULL::text AS measure, NULL::text AS label, NULL::numeric AS value
      UNION ALL
      SELECT key, CASE jsonb_typeof(score) WHEN 'string' THEN score #>> '{}' END,
             CASE jsonb_typeof(score) WHEN 'number' THEN score::numeric WHEN 'boolean' THEN score::boolean::int END
      FROM jsonb_each(nullif(e.scores, 'null')) AS given(key, score) WHERE score <> 'null'
    ) s
    WHERE e.entry_path IN ('always', 'sampled') AND NOT e.superseded
    GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
  ), placed AS MATERIALIZED (
    SELECT d.*, (
      SELECT s.id FROM score_sums s
      WHERE s.agent_id = d.agent_id AND s.evaluator_id = d.evaluator_id AND s.hour = d.hour
        AND (s.evaluator_version_id, s.sampling_revision_id, s.agent_version_id, s.environment, s.entry_path, s.rate, s.answering_model, s.measure, s.label)
        IS NOT DISTINCT FROM
            (d.evaluator_version_id, d.sampling_revision_id, d.agent_version_id, d.environment, d.entry_path, d.rate, d.answering_model, d.measure, d.label)
      LIMIT 1 FOR UPDATE SKIP LOCKED
    ) AS id FROM delta d
  ), added AS (
    UPDATE score_sums s SET n = s.n + p.n, queued = s.queued + p.queued, total = s.total + p.total, squares = s.squares + p.squares
    FROM placed p WHERE s.id = p.id AND s.id = ANY(ARRAY(SELECT id FROM placed))
  )
  INSERT INTO score_sums (agent_id, evaluator_id, hour, evaluator_version_id, sampling_revision_id, agent_version_id, environment,
                          entry_path, rate, answering_model, measure, label, n, queued, total, squares)
  SELECT agent_id, evaluator_id, hour, evaluator_version_id, sampling_revision_id, agent_version_id, environment,
         entry_path, rate, answering_model, measure, label, n, queued, total, squares
  FROM placed WHERE id IS NULL;
END $$;
