import type { NamedPolicy } from "@crivo/core/policies/find-breaches";
import { policyRuleSchema } from "@crivo/core/policies/policy";
import type { Transaction } from "#platform/database/connect";
import { uncheckedRows } from "#platform/database/sql";

export type PolicyInForce = NamedPolicy & { evaluator_id: string; current_version_id: string | null };

/** The enabled policies on these evaluators. */
export async function loadPolicies(tx: Transaction, evaluatorIds: string[]): Promise<PolicyInForce[]> {
  const rows = await uncheckedRows<(Omit<PolicyInForce, "rule"> & { rule: unknown })[]>(tx)`
    SELECT policy.evaluator_id, evaluator.current_version_id, policy.name, policy.revision, policy.rule
    FROM evaluators evaluator JOIN policies policy ON policy.org_id = evaluator.org_id AND policy.evaluator_id = evaluator.id
    WHERE evaluator.id = ANY(${evaluatorIds}::uuid[]) AND policy.retired_at IS NULL
    ORDER BY policy.name`;
  return rows.map((row) => ({ ...row, rule: policyRuleSchema.parse(row.rule) })).filter(({ rule }) => rule.enabled);
}
