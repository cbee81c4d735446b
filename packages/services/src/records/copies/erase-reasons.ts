import { execute, type Sql, sql } from "#platform/database/sql";
import type { Copy, Erasing } from "#records/privacy/copy";
import { revisionsOf } from "./find-copies.ts";

function withoutReason(note: Sql): Sql {
  return sql`CASE WHEN jsonb_typeof(${note}) = 'object' THEN ${note} || '{"reason": null}' ELSE ${note} END`;
}

/** What people typed about executions, their judgments and their alerts. Who acted, and when, stays. */
export const REASONS: Copy = {
  columns: {
    alerts: ["acknowledgement", "resolution"],
    audit_reasons: ["reason"],
    change_requests: ["after", "closure"],
    disputes: ["reason"],
    evaluations: ["dismissal"],
    webhook_deliveries: ["data"],
  },
  erase: eraseReasons,
};

/** The ids, as text, of the alerts that an erasure's executions are part of. */
export function alertsOf({ orgId, executionIds, evaluationIds }: Erasing): Sql {
  return sql`
    SELECT id::text FROM alerts WHERE org_id = ${orgId}::uuid AND execution_id = ANY(${executionIds}::text[])
    UNION SELECT alert_id::text FROM breaches WHERE evaluation_id = ANY(${evaluationIds}::uuid[])`;
}

async function eraseReasons(erasing: Erasing): Promise<void> {
  const { tx, orgId, executionIds, evaluationIds } = erasing;
  await execute(tx)`
    WITH disputed AS (
      UPDATE disputes SET reason = '' WHERE evaluation_id = ANY(${evaluationIds}::uuid[]) AND reason <> ''
    ), dismissed AS (
      UPDATE evaluations SET dismissal = ${withoutReason(sql`dismissal`)}
      WHERE id = ANY(${evaluationIds}::uuid[]) AND dismissal ->> 'reason' IS NOT NULL
    ), asked AS (
      UPDATE change_requests SET closure = ${withoutReason(sql`closure`)},
                                 after = CASE WHEN kind = 'labels' THEN after ELSE ${withoutReason(sql`after`)} END
      WHERE org_id = ${orgId}::uuid
        AND (kind = 'dismissal' AND jsonb_exists_any(after -> 'ids', ${evaluationIds}::text[])
          OR kind = 'resolution' AND after ->> 'id' IN (${alertsOf(erasing)})
          OR kind = 'resolution' AND EXISTS (SELECT FROM jsonb_array_elements(after -> 'alerts') one WHERE one ->> 'id' IN (${alertsOf(erasing)}))
          OR id IN (SELECT request_id FROM labels WHERE execution_id = ANY(${revisionsOf(orgId, executionIds)})))
      RETURNING id::text
    ), audited AS (
      DELETE FROM audit_reasons USING audit_entries entry
      WHERE entry.id = entry_id AND org_id = ${orgId}::uuid AND subject_kind = 'change_request' AND subject IN (SELECT id FROM asked)
    ), answered AS (
      UPDATE alerts
      SET acknowledgement = ${withoutReason(sql`acknowledgement`)}, resolution = ${withoutReason(sql`resolution`)}
      WHERE org_id = ${orgId}::uuid AND coalesce(acknowledgement ->> 'reason', resolution ->> 'reason') IS NOT NULL
        AND id::text IN (${alertsOf(erasing)})
      RETURNING id::text, acknowledgement, resolution
    )
    UPDATE webhook_deliveries
    SET data = data || jsonb_build_object('acknowledgement', answered.acknowledgement, 'resolution', answered.resolution)
    FROM answered WHERE org_id = ${orgId}::uuid AND event = 'alert.resolved' AND data ->> 'id' = answered.id`;
}
