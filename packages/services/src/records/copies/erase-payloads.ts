import { execute, sql } from "#platform/database/sql";
import type { Copy, Erasing } from "#records/privacy/copy";
import { revisionsOf } from "./find-copies.ts";

/** The execution as it was sent, and what its reviewers wrote. */
export const PAYLOADS: Copy = {
  columns: { execution_payloads: ["content"], labels: ["rationale"], trace_parts: ["content"] },
  erase: erasePayloads,
};

/**
 * A tag stays only where a sampling filter has asked for that very value, and of a conversation's id only what sampling
 * makes of it, so that erasing changes no sample.
 */
export const TAGS: Copy = {
  columns: { executions: ["tags", "conversation_id", "step"] },
  async erase({ tx, orgId, executionIds, mark }) {
    await execute(tx)`
      WITH wanted AS MATERIALIZED (
        SELECT DISTINCT key, value
        FROM sampling_revisions revision JOIN evaluators evaluator ON evaluator.id = revision.evaluator_id,
             jsonb_each(revision.settings -> 'only_metadata')
        WHERE evaluator.org_id = ${orgId}::uuid
      ), salts AS MATERIALIZED (
        SELECT '' AS salt UNION SELECT revision.settings ->> 'salt'
        FROM sampling_revisions revision JOIN evaluators evaluator ON evaluator.id = revision.evaluator_id
        WHERE evaluator.org_id = ${orgId}::uuid AND evaluator.unit = 'conversation' AND revision.settings ->> 'salt' IS NOT NULL
      )
      UPDATE executions SET erased_at = ${mark.at}::timestamptz, erasure_cause = ${mark.cause},
                            tags = (SELECT jsonb_object_agg(key, value) FROM (
                              SELECT key, CASE count(*) WHEN 1 THEN jsonb_agg(value) -> 0 ELSE jsonb_agg(value) END AS value
                              FROM wanted WHERE tags -> key @> value GROUP BY key) kept),
                            sample_digests = (
                              SELECT jsonb_object_agg(salt, encode(sha256(convert_to(salt || ':' || conversation_id, 'UTF8')), 'hex'))
                              FROM salts WHERE conversation_id IS NOT NULL),
                            conversation_id = CASE WHEN conversation_id IS NOT NULL THEN conversation_key END,
                            step = step || '{"name": null}'
      WHERE id = ANY(${revisionsOf(orgId, executionIds)}) AND erased_at IS NULL`;
  },
};

async function erasePayloads({ tx, orgId, executionIds: ids, evaluationIds, mark }: Erasing): Promise<void> {
  const revisions = revisionsOf(orgId, ids);
  const ofTraces = sql`org_id = ${orgId}::uuid AND trace_id = ANY(${ids}::text[])`;
  // First, so that the next statement sees any part whose sender held the trace's row.
  await execute(tx)`
    UPDATE traces SET due_at = NULL
    WHERE org_id = ${orgId}::uuid AND trace_id = ANY(ARRAY(SELECT trace_id FROM traces WHERE ${ofTraces} ORDER BY trace_id FOR UPDATE))`;
  await execute(tx)`
    WITH payloads AS (
      DELETE FROM execution_payloads WHERE execution_id = ANY(${revisions})
    ), spans AS (
      DELETE FROM trace_parts WHERE ${ofTraces}
    ), pairs AS MATERIALIZED (
      SELECT execution_id, evaluator_id FROM evaluations WHERE baseline_execution_id = ANY(${revisions})
    ), rationales AS (
      UPDATE labels SET rationale = NULL
      WHERE rationale IS NOT NULL AND execution_id = ANY(${revisions} || ARRAY(SELECT execution_id FROM pairs))
        AND (execution_id = ANY(${revisions}) OR (execution_id, evaluator_id) IN (SELECT * FROM pairs))
    )
    UPDATE review_items SET status = 'withdrawn', finished_at = ${mark.at}::timestamptz
    WHERE status IN ('open', 'adjudicating') AND execution_id = ANY(${revisions} || ARRAY(SELECT execution_id FROM pairs))
      AND evaluation_id = ANY(${evaluationIds}::uuid[])`;
}
