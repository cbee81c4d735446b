import { asFired, type NamedPolicy } from "@crivo/core/policies/find-breaches";
import { findMisfit, isInScope } from "@crivo/core/policies/policy";
import { findWindowBreaches } from "@crivo/core/policies/window";
import type { Transaction } from "#platform/database/connect";
import type { FinishedEvaluation } from "#records/evaluations/finished-evaluation";
import { type ApprovedVersion, lineageOf } from "#records/evaluators/approved-versions";
import { readEntriesAround } from "./read-windows.ts";
import type { EvaluationBreach } from "./record-breaches.ts";

/**
 * Tests the windows that span these evaluations of one evaluator. The caller holds their agents' locks: without them,
 * two commits could each take the other's evaluation for queued, and leave a window untested.
 */
export async function findWindowedBreaches(
  tx: Transaction,
  finished: FinishedEvaluation[],
  policies: NamedPolicy[],
  versions: ApprovedVersion[],
): Promise<EvaluationBreach[]> {
  const approved = finished.filter((one) => versions.some(({ id }) => id === one.evaluator_version_id));
  const breaches: EvaluationBreach[][] = [];
  for (const group of Map.groupBy(approved, (one) => `${one.agent_id} ${one.agent_version_id}`).values())
    for (const policy of policies) breaches.push(await testWindows(tx, policy, group, versions));
  return breaches.flat();
}

/** `group` is of one agent version. */
async function testWindows(
  tx: Transaction,
  policy: NamedPolicy,
  group: FinishedEvaluation[],
  versions: ApprovedVersion[],
): Promise<EvaluationBreach[]> {
  const { rule } = policy;
  const [current] = versions;
  const inScope = group.filter(({ agent, environment }) => isInScope(rule, agent, environment));
  const [first] = inScope;
  const measure = current?.measures.find(({ name }) => name === rule.measure);
  if (!rule.over || !current || !first || !measure || findMisfit(rule, current.measures)) return [];

  const { agent_id, agent_version_id, evaluator_id } = first;
  const subject = {
    agentId: agent_id,
    agentVersionId: agent_version_id,
    rule,
    over: rule.over,
    measure,
    isVolunteered: current.isVolunteered,
  };
  const ids = inScope.map(({ id }) => id);
  // The current version's scores by themselves, which the gate reads, and then each run by its latest score: a bad
  // stretch must not slip through for being cut in two by an edit of the prompt.
  const lineages = [undefined, ...(versions.length > 1 ? [lineageOf(versions, rule.measure)] : [])];
  const breached = new Set<string>();
  for (const lineage of lineages) {
    const entries = await readEntriesAround(tx, { ...subject, evaluatorVersionId: current.id, lineage }, ids);
    for (const { id } of findWindowBreaches(entries, rule.over, ({ isNew }) => isNew)) breached.add(id);
  }
  return [...breached].map((id) => ({
    evaluation: { id, agent_id, agent_version_id, evaluator_id },
    measure: rule.measure,
    action: rule.action,
    policies: [asFired(policy)],
  }));
}
