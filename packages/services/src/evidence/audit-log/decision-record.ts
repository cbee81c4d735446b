import { digestOf } from "@crivo/core/values/digest";
import type { Transaction } from "#platform/database/connect";
import { uncheckedRows } from "#platform/database/sql";

/** A gate decision as a seal covers it. */
export type DecisionRecord = {
  kind: "decision";
  id: string;
  made_at: string;
  agent: string;
  version: string;
  environment: string;
  purpose: string;
  verdict: string;
  override: unknown;
  requested_by: unknown;
  reasons_digest: string;
  facts_digest: string;
};

export async function readDecisionRecords(db: Transaction, orgId: string, ids: string[]): Promise<DecisionRecord[]> {
  if (ids.length === 0) return [];
  // Each column is named, since one that a later release adds must not change what was sealed.
  const rows = await uncheckedRows<{ created_at: Date; fields: string }[]>(db)`
    SELECT created_at,
           json_build_object('id', id, 'agent', agent, 'version', version, 'environment', environment, 'purpose', purpose,
                             'verdict', verdict, 'override', override, 'requested_by', requested_by, 'reasons', reasons,
                             'facts', facts)::text AS fields
    FROM gate_decisions WHERE org_id = ${orgId}::uuid AND id = ANY(${ids}::uuid[])`;
  return rows.map(({ created_at, fields }) => {
    const { reasons, facts, ...rest } = JSON.parse(fields);
    const digests = { reasons_digest: digestOf(reasons), facts_digest: digestOf(facts) };
    return { ...rest, ...digests, kind: "decision", made_at: created_at.toISOString() };
  });
}
