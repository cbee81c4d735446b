import { type Capability, can, isKind, KINDS } from "@crivo/core/evaluators/kinds";
import { allOf, type Sql, sql } from "#platform/database/sql";

/** The ids of the evaluator versions that have a capability, as an array: of one organization, or of all. */
export function versionsThatCan(wanted: Capability, orgId?: string): Sql {
  const kinds = Object.keys(KINDS).filter((kind) => isKind(kind) && can({ kind }, wanted));
  return sql`ARRAY(
    SELECT id FROM evaluator_versions able
    WHERE ${allOf(orgId && sql`able.evaluator_id IN (SELECT id FROM evaluators WHERE org_id = ${orgId}::uuid)`)}
      AND able.definition @> ANY(${kinds.map((kind) => JSON.stringify({ kind }))}::jsonb[])
  )`;
}
