import { digestOf } from "@crivo/core/values/digest";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { isoTime, jsonText, queryRows } from "#platform/database/sql";

const fieldsSchema = z.strictObject({
  id: z.string(),
  agent: z.string(),
  version: z.string(),
  environment: z.string(),
  purpose: z.string(),
  verdict: z.string(),
  override: z.unknown(),
  requested_by: z.unknown(),
  reasons: z.unknown(),
  facts: z.unknown(),
});

const decisionRow = z
  .object({ made_at: isoTime, fields: jsonText(fieldsSchema) })
  .transform(({ made_at, fields: { reasons, facts, ...fields } }) => ({
    ...fields,
    reasons_digest: digestOf(reasons),
    facts_digest: digestOf(facts),
    kind: "decision" as const,
    made_at,
  }));

/** A gate decision as a seal covers it. */
export type DecisionRecord = z.output<typeof decisionRow>;

export async function readDecisionRecords(db: Transaction, orgId: string, ids: string[]): Promise<DecisionRecord[]> {
  if (ids.length === 0) return [];
  // Each column is named, since one that a later release adds must not change what was sealed.
  return queryRows(db, decisionRow)`
    SELECT created_at AS made_at,
           json_build_object('id', id, 'agent', agent, 'version', version, 'environment', environment, 'purpose', purpose,
                             'verdict', verdict, 'override', override, 'requested_by', requested_by, 'reasons', reasons,
                             'facts', facts)::text AS fields
    FROM gate_decisions WHERE org_id = ${orgId}::uuid AND id = ANY(${ids}::uuid[])`;
}
