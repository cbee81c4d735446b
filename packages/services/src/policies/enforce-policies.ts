import type { Measure } from "@crivo/core/evaluators/measure";
import { findBreaches, type NamedPolicy } from "@crivo/core/policies/find-breaches";
import { policyRuleSchema } from "@crivo/core/policies/policy";
import { type EvaluationBreach, recordBreaches, type ScoredEvaluation } from "../alerts/record-breaches.ts";
import type { Transaction } from "../database/connect.ts";
import { lockAgents } from "../database/locks.ts";
import { enforceWindows } from "./enforce-windows.ts";

export type FinishedEvaluation = ScoredEvaluation & { evaluator_version_id: string; measures: readonly Measure[] };

/** For evaluations that were just stored as finished. One without scores counts too: a window may have waited for it. */
export async function enforcePolicies(
  tx: Transaction,
  orgId: string,
  finished: FinishedEvaluation[],
  now: Date,
): Promise<void> {
  if (finished.length === 0) return;
  const policies = await loadPoliciesByVersion(tx, [...new Set(finished.map((one) => one.evaluator_version_id))]);
  // All in one go, since the two steps below would take their agents' locks in no common order.
  if ([...policies.values()].flat().some(({ rule }) => rule.enabled && rule.over))
    await lockAgents(
      tx,
      finished.map(({ agent_id }) => agent_id),
    );
  // The judgment of part of a run opens no alert once the rest has come.
  const superseded = await tx.evaluation.findMany({
    where: { id: { in: finished.map(({ id }) => id) }, superseded: true },
    select: { id: true },
  });
  const ignored = new Set(superseded.map(({ id }) => id));
  const breaches = finished
    .filter(({ id }) => !ignored.has(id))
    .flatMap((one) => breachesOf(one, one.measures, policies.get(one.evaluator_version_id) ?? []));
  await recordBreaches(tx, orgId, breaches, now);
  await enforceWindows(tx, orgId, finished, policies, now);
}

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
