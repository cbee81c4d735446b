-- CreateTable
CREATE TABLE "traffic_counts" (
    "id" BIGSERIAL NOT NULL,
    "agent_id" UUID NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "hour" TIMESTAMPTZ(3) NOT NULL,
    "evaluator_version_id" UUID NOT NULL,
    "sampling_revision_id" UUID NOT NULL,
    "agent_version_id" UUID,
    "environment" TEXT,
    "entry_path" TEXT NOT NULL,
    "rate" DOUBLE PRECISION NOT NULL,
    "executions" INTEGER NOT NULL,

    CONSTRAINT "traffic_counts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "score_sums" (
    "id" BIGSERIAL NOT NULL,
    "agent_id" UUID NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "hour" TIMESTAMPTZ(3) NOT NULL,
    "evaluator_version_id" UUID NOT NULL,
    "sampling_revision_id" UUID,
    "agent_version_id" UUID,
    "environment" TEXT,
    "entry_path" TEXT NOT NULL,
    "rate" DOUBLE PRECISION,
    "answering_model" TEXT,
    "measure" TEXT,
    "label" TEXT,
    "n" INTEGER NOT NULL,
    "queued" INTEGER NOT NULL,
    "total" DECIMAL NOT NULL,
    "squares" DECIMAL NOT NULL,

    CONSTRAINT "score_sums_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "spend_sums" (
    "id" BIGSERIAL NOT NULL,
    "org_id" UUID NOT NULL,
    "day" DATE NOT NULL,
    "agent_id" UUID,
    "evaluator_id" UUID,
    "calls" INTEGER NOT NULL,
    "unpriced_calls" INTEGER NOT NULL,
    "known_cost_usd" DECIMAL NOT NULL,

    CONSTRAINT "spend_sums_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "traffic_counts_agent_id_evaluator_id_hour_idx" ON "traffic_counts"("agent_id", "evaluator_id", "hour");

-- CreateIndex
CREATE INDEX "score_sums_agent_id_evaluator_id_hour_idx" ON "score_sums"("agent_id", "evaluator_id", "hour");

-- CreateIndex
CREATE INDEX "spend_sums_org_id_day_idx" ON "spend_sums"("org_id", "day");

-- Adds evaluations to the sums (sign 1) or takes them out (-1). It never waits for a lock, so it can't deadlock:
-- when another transaction holds a key's row, that key gets one more row.
CREATE FUNCTION add_to_score_sums(changed evaluations[], sign int) RETURNS void LANGUAGE plpgsql SET jit = off AS $$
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
    WHERE e.entry_path IN ('always', 'sampled')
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

-- Grouping bounds the arrays of a statement that changes very many rows.
CREATE FUNCTION keep_score_sums() RETURNS trigger LANGUAGE plpgsql SET jit = off AS $$
BEGIN
  IF TG_OP <> 'INSERT' THEN
    PERFORM add_to_score_sums(array_agg(e::evaluations), -1) FROM old_rows e GROUP BY e.execution_id / 20000;
  END IF;
  IF TG_OP <> 'DELETE' THEN
    PERFORM add_to_score_sums(array_agg(e::evaluations), 1) FROM new_rows e GROUP BY e.execution_id / 20000;
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER evaluations_inserted AFTER INSERT ON evaluations
  REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION keep_score_sums();
CREATE TRIGGER evaluations_updated AFTER UPDATE ON evaluations
  REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION keep_score_sums();
CREATE TRIGGER evaluations_deleted AFTER DELETE ON evaluations
  REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION keep_score_sums();

-- Attempts are only ever appended, and money once spent stays spent.
CREATE FUNCTION keep_spend_sums() RETURNS trigger LANGUAGE plpgsql SET jit = off AS $$
BEGIN
  WITH delta AS (
    SELECT p.org_id, (a.started_at AT TIME ZONE 'UTC')::date AS day, e.agent_id, e.evaluator_id,
           count(*) AS calls, count(*) - count(a.cost_usd) AS unpriced_calls, coalesce(sum(a.cost_usd), 0) AS known_cost_usd
    FROM new_rows a JOIN providers p ON p.id = a.provider_id
    LEFT JOIN evaluations e ON e.id = a.evaluation_id AND e.id = ANY(ARRAY(SELECT evaluation_id FROM new_rows))
    GROUP BY 1, 2, 3, 4
  ), placed AS MATERIALIZED (
    SELECT d.*, (
      SELECT s.id FROM spend_sums s
      WHERE s.org_id = d.org_id AND s.day = d.day AND (s.agent_id, s.evaluator_id) IS NOT DISTINCT FROM (d.agent_id, d.evaluator_id)
      LIMIT 1 FOR UPDATE SKIP LOCKED
    ) AS id FROM delta d
  ), added AS (
    UPDATE spend_sums s SET calls = s.calls + p.calls, unpriced_calls = s.unpriced_calls + p.unpriced_calls,
                            known_cost_usd = s.known_cost_usd + p.known_cost_usd
    FROM placed p WHERE s.id = p.id AND s.id = ANY(ARRAY(SELECT id FROM placed))
  )
  INSERT INTO spend_sums (org_id, day, agent_id, evaluator_id, calls, unpriced_calls, known_cost_usd)
  SELECT org_id, day, agent_id, evaluator_id, calls, unpriced_calls, known_cost_usd FROM placed WHERE id IS NULL;
  RETURN NULL;
END $$;

CREATE TRIGGER attempts_inserted AFTER INSERT ON attempts
  REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION keep_spend_sums();

-- What was there before.
SELECT add_to_score_sums(array_agg(e), 1) FROM evaluations e GROUP BY e.execution_id / 20000 ORDER BY e.execution_id / 20000;

INSERT INTO spend_sums (org_id, day, agent_id, evaluator_id, calls, unpriced_calls, known_cost_usd)
SELECT p.org_id, (a.started_at AT TIME ZONE 'UTC')::date, e.agent_id, e.evaluator_id,
       count(*), count(*) - count(a.cost_usd), coalesce(sum(a.cost_usd), 0)
FROM attempts a JOIN providers p ON p.id = a.provider_id LEFT JOIN evaluations e ON e.id = a.evaluation_id GROUP BY 1, 2, 3, 4;

INSERT INTO traffic_counts (agent_id, evaluator_id, hour, evaluator_version_id, sampling_revision_id, agent_version_id,
                            environment, entry_path, rate, executions)
SELECT x.agent_id, d.evaluator_id, date_trunc('hour', x.received_at, 'UTC'), d.evaluator_version_id, d.sampling_revision_id,
       x.agent_version_id, x.environment,
       CASE WHEN rule -> 'always' ? x.outcome THEN 'always' ELSE 'sampled' END, (rule -> 'rate')::float8, count(*)
FROM lot_decisions d
JOIN sampling_revisions r ON r.id = d.sampling_revision_id
JOIN intakes i ON i.lot_id = d.lot_id AND i.received_at >= d.received_from
JOIN agents a ON a.id = i.agent_id
JOIN executions x ON x.intake_id = i.id,
LATERAL (
  SELECT r.settings || coalesce(r.settings -> 'environments' -> i.environment, '{}') || coalesce(r.settings -> 'agents' -> a.name, '{}') AS rule
) overridden
WHERE d.evaluator_version_id IS NOT NULL
  AND (r.settings -> 'only' IS NULL OR r.settings -> 'only' ? a.name)
  AND (r.settings -> 'only_environments' IS NULL OR r.settings -> 'only_environments' ? i.environment)
  AND coalesce(x.tags, '{}') @> coalesce(r.settings -> 'only_metadata', '{}')
GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9;
