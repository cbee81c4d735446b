import { scoresSchema } from "@crivo/core/evaluators/measure";
import { findBreaches, type NamedPolicy } from "@crivo/core/policies/find-breaches";
import { ACTIONS, type Action, findMisfit, testsShare } from "@crivo/core/policies/policy";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { lockAgents } from "#platform/database/locks";
import { queryRows } from "#platform/database/sql";
import type { FinishedEvaluation } from "#records/evaluations/finished-evaluation";
import { type ApprovedVersion, lineageOf, loadApprovedVersions } from "#records/evaluators/approved-versions";
import { loadPolicies } from "#records/evaluators/stored-policies";
import { TESTED_SCORES } from "#records/labels/label-scores";
import { findRiskBreaches } from "./enforce-risks.ts";
import { findWindowedBreaches } from "./enforce-windows.ts";
import { type EvaluationBreach, recordBreaches, recordShareBreaches } from "./record-breaches.ts";

/** `bounds` says when risk policies are tested here. What is left out needs a bound check. */
type Enforcement = { actions?: readonly Action[]; bounds?: "always" | "on_breach" | "never" };

/**
 * For evaluations whose scores or labels were just stored, or that ended without any: a window may have waited for
 * them. Those of a draft are not tested. Those of a replaced version are, or editing a prompt would hide a bad run.
 */
export async function enforcePolicies(
  tx: Transaction,
  orgId: string,
  finished: FinishedEvaluation[],
  now: Date,
  { actions = ACTIONS, bounds = "always" }: Enforcement = {},
): Promise<void> {
  if (finished.length === 0) return;
  const byEvaluator = Map.groupBy(finished, ({ evaluator_id }) => evaluator_id);
  const inForce = await loadPolicies(tx, [...byEvaluator.keys()]);
  const byShare = inForce.filter(({ rule }) => testsShare(rule) && actions.includes(rule.action));
  const agentIds = finished.map(({ agent_id }) => agent_id);
  // All in one go, since the steps below would take their agents' locks in no common order.
  if (byShare.length > 0) await lockAgents(tx, agentIds);
  // A superseded evaluation, of a trace that has since grown or of an opinion that has changed, opens no alert.
  const superseded = await tx.evaluation.findMany({
    where: { id: { in: finished.map(({ id }) => id) }, superseded: true },
    select: { id: true },
  });
  const ignored = new Set(superseded.map(({ id }) => id));

  const [single, inShares]: [EvaluationBreach[][], EvaluationBreach[][]] = [[], []];
  for (const [evaluatorId, policies] of Map.groupBy(inForce, ({ evaluator_id }) => evaluator_id)) {
    const own = byEvaluator.get(evaluatorId) ?? [];
    const ownByShare = policies.filter((policy) => byShare.includes(policy));
    const isCurrent = (one: FinishedEvaluation): boolean =>
      one.evaluator_version_id === policies[0]?.current_version_id;
    const versions = ownByShare.length === 0 && own.every(isCurrent) ? [] : await loadApprovedVersions(tx, evaluatorId);
    const tested = own.filter(({ id }) => !ignored.has(id));
    const others = tested.filter((one) => !isCurrent(one));
    single.push(
      breachesOf(tested.filter(isCurrent), policies),
      await findEarlierBreaches(tx, others, policies, versions),
    );
    const [windowed, bounded] = [
      ownByShare.filter(({ rule }) => rule.over),
      ownByShare.filter(({ rule }) => rule.risk),
    ];
    const moving =
      bounds === "never" ? [] : own.filter((one) => bounds === "always" || breachesOf([one], bounded).length > 0);
    inShares.push(
      await findWindowedBreaches(tx, own, windowed, versions),
      await findRiskBreaches(tx, orgId, moving, bounded, versions, now),
    );
  }
  const recorded = single.flat().filter(({ action }) => actions.includes(action));
  await recordBreaches(tx, orgId, recorded, now);
  await recordShareBreaches(tx, orgId, inShares.flat(), now);
}

function breachesOf(evaluations: FinishedEvaluation[], policies: readonly NamedPolicy[]): EvaluationBreach[] {
  return evaluations.flatMap((evaluation) =>
    findBreaches(policies, evaluation.measures, evaluation).map((breach) => ({ ...breach, evaluation })),
  );
}

/** A replaced version's score counts if it is on the current scale, and no later version has scored its run. */
async function findEarlierBreaches(
  tx: Transaction,
  evaluations: FinishedEvaluation[],
  policies: readonly NamedPolicy[],
  versions: ApprovedVersion[],
): Promise<EvaluationBreach[]> {
  const fitting = policies.filter(({ rule }) => !findMisfit(rule, versions[0]?.measures ?? []));
  const breaches = breachesOf(evaluations, fitting);
  if (breaches.length === 0) return [];
  const row = z.object({ of: z.string(), id: z.string(), version_id: z.string(), scores: scoresSchema });
  const scored = await queryRows(tx, row)`
    SELECT breached.id AS of, e.id, e.evaluator_version_id AS version_id, ${TESTED_SCORES} AS scores
    FROM evaluations breached JOIN evaluations e USING (execution_id, evaluator_id)
    WHERE breached.id = ANY(${breaches.map(({ evaluation }) => evaluation.id)}::uuid[]) AND e.past_opinion = 0`;
  const ofRun = Map.groupBy(scored, ({ of }) => of);
  return breaches.filter(({ evaluation, measure }) => {
    const withScore = (ofRun.get(evaluation.id) ?? []).filter(({ scores }) => scores[measure] !== undefined);
    const [latest] = lineageOf(versions, measure).alike.flatMap((id) =>
      withScore.filter((one) => one.version_id === id),
    );
    return latest?.id === evaluation.id;
  });
}
