-- DropIndex
DROP INDEX "evaluations_execution_id_evaluator_version_id_key";

-- AlterTable
ALTER TABLE "evaluations" ADD COLUMN     "feedback_due_at" TIMESTAMPTZ(3),
ADD COLUMN     "past_opinion" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "feedback" (
    "id" BIGSERIAL NOT NULL,
    "org_id" UUID NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "evaluator_version_id" UUID NOT NULL,
    "execution_id" TEXT,
    "conversation_id" TEXT,
    "conversation_key" TEXT,
    "agents" TEXT[],
    "scores" JSONB NOT NULL,
    "rationale" TEXT,
    "state" TEXT NOT NULL DEFAULT 'waiting',
    "sent_by" JSONB NOT NULL,
    "token_id" UUID,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "erased_at" TIMESTAMPTZ(3),

    CONSTRAINT "feedback_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "feedback_links" (
    "feedback_id" BIGINT NOT NULL,
    "execution_id" BIGINT NOT NULL,

    CONSTRAINT "feedback_links_pkey" PRIMARY KEY ("feedback_id","execution_id")
);

-- CreateIndex
CREATE INDEX "feedback_org_id_id_idx" ON "feedback"("org_id", "id");

-- CreateIndex
CREATE INDEX "feedback_evaluator_id_id_idx" ON "feedback"("evaluator_id", "id");

-- CreateIndex
CREATE INDEX "feedback_org_id_execution_id_idx" ON "feedback"("org_id", "execution_id");

-- CreateIndex
CREATE INDEX "feedback_org_id_conversation_key_idx" ON "feedback"("org_id", "conversation_key");

-- CreateIndex
CREATE INDEX "feedback_links_execution_id_idx" ON "feedback_links"("execution_id");

-- CreateIndex
CREATE UNIQUE INDEX "evaluations_execution_id_evaluator_version_id_past_opinion_key" ON "evaluations"("execution_id", "evaluator_version_id", "past_opinion");

CREATE INDEX "feedback_waiting_idx" ON "feedback" ("org_id", "id") WHERE "state" = 'waiting';
CREATE INDEX "feedback_unerased_idx" ON "feedback" ("org_id", "created_at") WHERE "erased_at" IS NULL;
CREATE INDEX "evaluations_owed_idx" ON "evaluations" ("org_id", "feedback_due_at") WHERE "status" = 'queued' AND "feedback_due_at" IS NOT NULL;

CALL allow_change('feedback', '{state}', $$OLD.state <> 'expired'$$);
CALL allow_change('feedback', '{rationale, conversation_id, erased_at}', 'is_erasing() AND OLD.erased_at IS NULL');
CALL guard_table('feedback');
CALL guard_table('feedback_links');

CALL allow_change('evaluations', '{entry_path, sampling_revision_id, rate, sample_value}', $$
  (array_position('{feedback, manual, retry, signal, sampled, always}', NEW.entry_path), NEW.rate)
  > (array_position('{feedback, manual, retry, signal, sampled, always}', OLD.entry_path), OLD.rate)$$);
CALL allow_change('evaluations', '{past_opinion}', 'OLD.past_opinion = 0 AND NEW.superseded AND NEW.feedback_due_at IS NOT NULL');
CALL guard_table('evaluations');

-- As before, but with volunteered feedback.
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
    WHERE e.entry_path IN ('always', 'sampled', 'feedback') AND NOT e.superseded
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
