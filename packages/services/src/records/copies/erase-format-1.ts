// Format 1 put typed reasons into the audit chain and into signed evidence. They lose the text and keep their digests.

import { canonicalJson } from "@crivo/core/values/json";
import { z } from "zod";
import { execute, queryRows, type Sql, sql } from "#platform/database/sql";
import type { Copy, Erasing } from "#records/privacy/copy";
import { compressEvidence, unpackEvidence } from "#records/releases/pack-evidence";
import { alertsOf } from "./erase-reasons.ts";

export const FORMAT_1_ENTRIES: Copy = {
  columns: { audit_entries: ["after"] },
  erase: (erasing) =>
    eraseFromEntries(
      erasing,
      sql`CASE a.subject_kind
        WHEN 'evaluation' THEN a.subject = ANY(${erasing.evaluationIds}::text[])
        WHEN 'alert' THEN a.subject IN (${alertsOf(erasing)})
        WHEN 'label' THEN a.before ->> 'execution_id' = ANY(${erasing.executionIds}::text[])
        WHEN 'evaluations' THEN jsonb_exists_any(a.after -> 'ids', ${erasing.evaluationIds}::text[]) OR a.after ->> 'reason' IN (
          SELECT dismissal ->> 'reason' FROM evaluations WHERE id = ANY(${erasing.evaluationIds}::uuid[]))
        WHEN 'dataset' THEN EXISTS (
          SELECT FROM datasets JOIN dataset_versions version ON version.dataset_id = datasets.id
          WHERE datasets.org_id = a.org_id AND datasets.name = a.subject AND to_jsonb(version.number) = a.after -> 'version'
            AND version.note IS NULL)
      END`,
    ),
};

/** `where` is a condition on `audit_entries a`. */
export async function eraseFromEntries(
  { tx, orgId, mark }: Pick<Erasing, "tx" | "orgId" | "mark">,
  where: Sql,
): Promise<number> {
  const { erasable_entries } = await tx.organization.findUniqueOrThrow({ where: { id: orgId } });
  if (erasable_entries === 0) return 0;
  return execute(tx)`
    UPDATE audit_entries a SET erased_at = ${mark.at}::timestamptz, after = a.after - 'reason' - 'note' #- '{filter,q}'
    FROM audit_links l
    WHERE l.entry_id = a.id AND l.org_id = ${orgId}::uuid AND l.sequence <= ${erasable_entries}
      AND coalesce(a.after ->> 'reason', a.after ->> 'note') IS NOT NULL AND ${where}`;
}

const alertsSchema = z.array(z.looseObject({ id: z.string(), resolution: z.looseObject({}).nullable() }));

export const FORMAT_1_BUNDLES: Copy = { columns: { decision_evidence: ["content"] }, erase: eraseFromBundles };

async function eraseFromBundles(erasing: Erasing): Promise<void> {
  const { tx, orgId } = erasing;
  const bundles = await queryRows(tx, z.object({ decision_id: z.string(), alert_ids: z.array(z.string()) }))`
    SELECT decision_id, array_agg(alert.id::text) AS alert_ids FROM alerts alert
    JOIN agents agent ON agent.id = alert.agent_id
    JOIN gate_decisions decision ON decision.org_id = alert.org_id AND decision.agent = agent.name
    JOIN decision_evidence evidence ON evidence.decision_id = decision.id AND evidence.has_reasons
    WHERE alert.org_id = ${orgId}::uuid AND alert.resolved_at IS NOT NULL AND alert.id::text IN (${alertsOf(erasing)})
    GROUP BY 1`;
  for (const { decision_id, alert_ids } of bundles) {
    const where = { decision_id };
    const evidence = await unpackEvidence((await tx.decisionEvidence.findUniqueOrThrow({ where })).content);
    const alerts = alertsSchema.parse(evidence.alerts);
    const typed = alerts.filter(({ id, resolution }) => alert_ids.includes(id) && resolution?.reason);
    if (typed.length === 0) continue;
    for (const alert of typed) alert.resolution = { ...alert.resolution, reason: null, erased: true };
    const content = await compressEvidence(canonicalJson({ ...evidence, alerts }));
    await tx.decisionEvidence.update({ where, data: { content } });
  }
}
