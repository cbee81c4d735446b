import type { NamedPolicy } from "@crivo/core/policies/find-breaches";
import { policyRuleSchema } from "@crivo/core/policies/policy";
import type { Transaction } from "#platform/database/connect";
import { kysely } from "#platform/database/kysely";

export type PolicyInForce = NamedPolicy & { evaluator_id: string; current_version_id: string | null };

/** The enabled policies on these evaluators. */
export async function loadPolicies(tx: Transaction, evaluatorIds: string[]): Promise<PolicyInForce[]> {
  const rows = await kysely(tx)
    .selectFrom("evaluators as evaluator")
    .innerJoin("policies as policy", "policy.evaluator_id", "evaluator.id")
    .select(["evaluator_id", "current_version_id", "policy.name", "revision", "rule"])
    .where("evaluator.id", "=", (eb) => eb.fn.any(eb.val(evaluatorIds)))
    .whereRef("policy.org_id", "=", "evaluator.org_id")
    .where("policy.retired_at", "is", null)
    .orderBy("policy.name")
    .execute();
  return rows.map((row) => ({ ...row, rule: policyRuleSchema.parse(row.rule) })).filter(({ rule }) => rule.enabled);
}

/** Has these evaluators' existing scores tested against their block policies. The gate stays shut until that is done. */
export async function requestPolicyApplication(tx: Transaction, evaluatorIds: string[]): Promise<void> {
  // One that is under way has tested its first scores against what the policies were, so it starts again.
  await tx.policyApplication.deleteMany({ where: { evaluator_id: { in: evaluatorIds }, finished_at: null } });
  await tx.policyApplication.createMany({ data: evaluatorIds.map((evaluator_id) => ({ evaluator_id })) });
}
