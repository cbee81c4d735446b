import type { NamedPolicy } from "@crivo/core/policies/find-breaches";
import { policyRuleSchema } from "@crivo/core/policies/policy";
import type { Transaction } from "#platform/database/connect";
import { kysely } from "#platform/database/kysely";
import { execute, rowsOf, sql } from "#platform/database/sql";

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
  await requestBoundChecks(
    tx,
    evaluatorIds.map((evaluator_id) => ({ evaluator_id })),
  );
}

type BoundScope = { evaluator_id: string; agent_id?: string; agent_version_id?: string | null };

/**
 * Has the risk policies of these evaluators tested, or only if one has this basis. The gate works the bounds out for
 * itself, so it does not wait for that.
 */
export async function requestBoundChecks(tx: Transaction, scopes: BoundScope[], basis?: "truth"): Promise<void> {
  if (scopes.length === 0) return;
  await execute(tx)`
    INSERT INTO bound_checks (evaluator_id, agent_id, agent_version_id)
    SELECT DISTINCT * FROM ${rowsOf(scopes, sql`asked`, sql`evaluator_id uuid, agent_id uuid, agent_version_id uuid`)}
    WHERE evaluator_id IN (
      SELECT evaluator_id FROM policies
      WHERE retired_at IS NULL AND ${basis ? sql`rule -> 'risk' ->> 'basis' = ${basis}::text` : sql`rule -> 'risk' IS NOT NULL`}
    )`;
}

/** Labels measure the judge for every version of their agent, and so do its scores on labelled runs. */
export function requestChecksForLabels(
  tx: Transaction,
  runs: { evaluator_id: string; agent_id: string }[],
): Promise<void> {
  return requestBoundChecks(
    tx,
    runs.map(({ evaluator_id, agent_id }) => ({ evaluator_id, agent_id })),
    "truth",
  );
}
