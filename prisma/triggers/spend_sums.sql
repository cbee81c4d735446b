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
