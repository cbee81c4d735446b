import { asFired, bySeverity, type NamedPolicy } from "@crivo/core/policies/find-breaches";
import { ACTIONS, actionSchema, findMisfit, isInScope } from "@crivo/core/policies/policy";
import { findWindowBreaches } from "@crivo/core/policies/window";
import { type EvaluationBreach, recordBreaches } from "../alerts/record-breaches.ts";
import type { Transaction } from "../database/connect.ts";
import type { FinishedEvaluation } from "./enforce-policies.ts";
import { readEntriesAround } from "./read-windows.ts";

/**
 * Tests the windows that span these evaluations. The caller holds their agents' locks: without them, two commits
 * could each take the other's evaluation for queued, and leave a window untested.
 */
export async function enforceWindows(
  tx: Transaction,
  orgId: string,
  finished: FinishedEvaluation[],
  policiesByVersion: Map<string, NamedPolicy[]>,
  now: Date,
): Promise<void> {
  const groups = Map.groupBy(finished, (one) =>
    [one.evaluator_version_id, one.agent_id, one.agent_version_id].join(" "),
  );
  const breaches = new Map<string, EvaluationBreach>();
  for (const group of groups.values()) {
    const policies = policiesByVersion.get(group[0]?.evaluator_version_id ?? "") ?? [];
    for (const policy of policies.toSorted((a, b) => bySeverity(a.rule, b.rule))) {
      for (const breach of await testWindows(tx, policy, group)) {
        const key = `${breach.evaluation.id} ${breach.measure}`;
        if (breaches.has(key)) breaches.get(key)?.policies.push(...breach.policies);
        else breaches.set(key, breach);
      }
    }
  }
  if (breaches.size === 0) return;

  const stored = await tx.breach.findMany({
    where: { evaluation_id: { in: [...breaches.values()].map(({ evaluation }) => evaluation.id) } },
    select: { evaluation_id: true, measure: true, action: true },
  });
  const severityOf = (action: string): number => ACTIONS.indexOf(actionSchema.parse(action));
  for (const { evaluation_id, measure, action } of stored) {
    const key = `${evaluation_id} ${measure}`;
    const fired = breaches.get(key);
    if (fired && severityOf(action) >= severityOf(fired.action)) breaches.delete(key);
  }
  await recordBreaches(tx, orgId, [...breaches.values()], now);
}

/** `group` is of one evaluator version and one agent version. */
async function testWindows(
  tx: Transaction,
  policy: NamedPolicy,
  group: FinishedEvaluation[],
): Promise<EvaluationBreach[]> {
  const { rule } = policy;
  if (!rule.enabled || !rule.over) return [];
  const inScope = group.filter(({ agent, environment }) => isInScope(rule, agent, environment));
  const [first] = inScope;
  const measure = first?.measures.find(({ name }) => name === rule.measure);
  if (!first || !measure || findMisfit(rule, first.measures)) return [];

  const { agent_id, agent_version_id, evaluator_id, evaluator_version_id } = first;
  const ids = new Set(inScope.map(({ id }) => id));
  const subject = { evaluatorVersionId: evaluator_version_id, agentId: agent_id, agentVersionId: agent_version_id };
  const entries = await readEntriesAround(tx, { ...subject, rule, over: rule.over, measure }, [...ids]);
  return findWindowBreaches(entries, rule.over, ({ id }) => ids.has(id)).map(({ id }) => ({
    evaluation: { id, agent_id, agent_version_id, evaluator_id },
    measure: rule.measure,
    action: rule.action,
    policies: [asFired(policy)],
  }));
}
