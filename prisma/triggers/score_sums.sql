-- Adds evaluations to the sums (sign 1) or takes them out (-1). It never waits for a lock, so it can't deadlock:
-- when another transaction holds a key's row, that key gets one more row. A superseded evaluation is in no sum.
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
