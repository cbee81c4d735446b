import type { Measure } from "@crivo/core/evaluators/measure";
import { findBreaches, type NamedPolicy } from "@crivo/core/policies/find-breaches";
import { policyRuleSchema } from "@crivo/core/policies/policy";
import type { EvaluationBreach, ScoredEvaluation } from "../alerts/record-breaches.ts";
import type { Transaction } from "../database/connect.ts";

/** The policies in force on each of these versions. One that is not current has none, and so raises no alerts. */
export async function loadPoliciesByVersion(
  tx: Transaction,
  versionIds: string[],
): Promise<Map<string, NamedPolicy[]>> {
  const rows = await tx.$queryRaw<{ version_id: string; name: string; revision: number; rule: unknown }[]>`
    SELECT evaluator.current_version_id AS version_id, policy.name, policy.revision, policy.rule
    FROM evaluators evaluator JOIN policies policy ON policy.org_id = evaluator.org_id AND policy.evaluator_id = evaluator.id
    WHERE evaluator.current_version_id = ANY(${versionIds}::uuid[]) AND policy.retired_at IS NULL
    ORDER BY policy.name`;
  const policies = new Map(versionIds.map((id) => [id, [] as NamedPolicy[]]));
  for (const { version_id, name, revision, rule } of rows) {
    policies.get(version_id)?.push({ name, revision, rule: policyRuleSchema.parse(rule) });
  }
  return policies;
}

export function breachesOf(
  evaluation: ScoredEvaluation,
  measures: readonly Measure[],
  policies: readonly NamedPolicy[],
): EvaluationBreach[] {
  return findBreaches(policies, measures, evaluation).map((breach) => ({ ...breach, evaluation }));
}
