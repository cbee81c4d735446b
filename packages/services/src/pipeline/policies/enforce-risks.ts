import { asFired, type NamedPolicy } from "@crivo/core/policies/find-breaches";
import { findMisfit, isInScope, type PolicyRule } from "@crivo/core/policies/policy";
import { decideRisk } from "@crivo/core/risk/decide-risk";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRow } from "#platform/database/sql";
import { type Environment, evidenceSince, loadEnvironments } from "#records/environments/read-environments";
import type { FinishedEvaluation } from "#records/evaluations/finished-evaluation";
import { IS_TRAFFIC } from "#records/evaluations/traffic";
import type { ApprovedVersion } from "#records/evaluators/approved-versions";
import { readRisk } from "#records/risk/read-risk";
import type { RiskSubject } from "#records/risk/read-sample";
import type { EvaluationBreach } from "./record-breaches.ts";

type Scope = Pick<RiskSubject, "environments" | "since">;

/**
 * Bounds the versions of these evaluations of one evaluator, and gives the breaches of each sample that is over its
 * limit. The caller holds their agents' locks: without them, two last commits could each leave the test to the other.
 */
export async function findRiskBreaches(
  tx: Transaction,
  orgId: string,
  finished: FinishedEvaluation[],
  policies: NamedPolicy[],
  [current, ...earlier]: ApprovedVersion[],
  now: Date,
): Promise<EvaluationBreach[]> {
  if (!current || policies.length === 0) return [];
  const own = finished.filter((one) => one.evaluator_version_id === current.id);
  const breaches: EvaluationBreach[] = [];
  for (const group of Map.groupBy(own, (one) => `${one.agent_id} ${one.agent_version_id}`).values()) {
    const [first] = group;
    const cutoff = first && (await findCutoff(tx, orgId, first, group));
    if (!first || cutoff === undefined) continue;
    const { agent_id, agent_version_id, evaluator_id } = first;
    const environments = await loadEnvironments(tx, orgId);

    for (const policy of policies) {
      const { rule } = policy;
      const measure = current.measures.find(({ name }) => name === rule.measure);
      const isTested = group.some(({ agent, environment }) => isInScope(rule, agent, environment));
      if (!measure || !isTested || findMisfit(rule, current.measures)) continue;
      const subject = {
        agentId: agent_id,
        agentVersionId: agent_version_id,
        evaluatorId: evaluator_id,
        evaluatorVersionId: current.id,
        earlierVersionIds: earlier.map(({ id }) => id),
        rule,
        measure,
        cutoff,
      };
      for (const scope of scopesOf(rule, environments, now)) {
        const ids = await findExceeding(tx, { ...subject, ...scope }, current.isJudge);
        for (const id of ids)
          breaches.push({
            evaluation: { id, agent_id, agent_version_id, evaluator_id },
            measure: rule.measure,
            action: rule.action,
            policies: [asFired(policy)],
          });
        if (ids.length > 0) break;
      }
    }
  }
  return breaches;
}

/**
 * A test reads thousands of runs, so it waits for the version's queue to empty, and is then without a cutoff. Under a
 * backlog it runs at one judgment in 4,096, up to the oldest that is queued. Undefined if none is due.
 */
async function findCutoff(
  tx: Transaction,
  orgId: string,
  { agent_id, agent_version_id, evaluator_version_id }: FinishedEvaluation,
  group: FinishedEvaluation[],
): Promise<Date | null | undefined> {
  const { oldest } = await queryRow(tx, z.object({ oldest: z.date().nullable() }))`
    SELECT (
      SELECT received_at FROM evaluations
      WHERE status = 'queued' AND org_id = ${orgId}::uuid AND agent_id = ${agent_id}::uuid AND ${IS_TRAFFIC}
        AND (evaluator_version_id, agent_version_id) IS NOT DISTINCT FROM (${evaluator_version_id}::uuid, ${agent_version_id}::uuid)
      ORDER BY received_at LIMIT 1
    ) AS oldest`;
  return oldest === null || group.some(({ id }) => id.endsWith("000")) ? oldest : undefined;
}

/** All that the policy tests, and for a block policy each narrower part that some gate takes as its evidence. */
function scopesOf(rule: PolicyRule, environments: Environment[], now: Date): Scope[] {
  const gates = environments.map(({ settings }): Scope => {
    const from = settings.evidence_from?.filter((name) => rule.environments?.includes(name) ?? true);
    return { environments: from ?? rule.environments ?? null, since: evidenceSince(settings, now) };
  });
  const since = new Date(Math.min(+now, ...gates.map((gate) => +gate.since)));
  const scopes = [{ environments: rule.environments ?? null, since }, ...(rule.action === "block" ? gates : [])];
  return [...new Map(scopes.map((scope) => [JSON.stringify(scope), scope])).values()];
}

/** The evaluations behind a failing bound; none if it does not fail. */
async function findExceeding(tx: Transaction, subject: RiskSubject, isJudge: boolean): Promise<string[]> {
  const { facts, sample } = await readRisk(tx, subject, isJudge);
  const { verdict, stretch } = decideRisk(facts);
  if (verdict !== "fail") return [];
  const runs = sample.recent[facts.recent.indexOf(stretch)] ?? sample.whole;
  return runs.filter(({ isBad, isFlagged }) => isBad ?? isFlagged).map(({ evaluationId }) => evaluationId);
}
