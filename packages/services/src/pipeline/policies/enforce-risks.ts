import { describeBounds } from "@crivo/core/gate/risk";
import { asFired, type NamedPolicy } from "@crivo/core/policies/find-breaches";
import { conditionPhrase, findMisfit, isInScope, type PolicyRule } from "@crivo/core/policies/policy";
import { decideRisk, type RiskDecision } from "@crivo/core/risk/decide-risk";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { hasRows, queryRow, queryRows, sql } from "#platform/database/sql";
import { BREACH_STANDS } from "#records/alerts/standing-breaches";
import { type Environment, evidenceSince, loadEnvironments } from "#records/environments/read-environments";
import type { FinishedEvaluation } from "#records/evaluations/finished-evaluation";
import { PICKED_COLUMNS, pickedRow, queuePicked } from "#records/evaluations/queue-picked";
import { IS_TRAFFIC } from "#records/evaluations/traffic";
import type { ApprovedVersion } from "#records/evaluators/approved-versions";
import { type RiskReading, readRisk } from "#records/risk/read-risk";
import type { RiskSubject } from "#records/risk/read-sample";
import type { EvaluationBreach } from "./record-breaches.ts";

/** One agent version, and the current version of an evaluator. */
export type Tested = Pick<
  FinishedEvaluation,
  "agent" | "agent_id" | "agent_version_id" | "evaluator_id" | "evaluator_version_id"
>;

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
  versions: ApprovedVersion[],
  now: Date,
): Promise<EvaluationBreach[]> {
  if (policies.length === 0) return [];
  const own = finished.filter((one) => one.evaluator_version_id === versions[0]?.id);
  const breaches: EvaluationBreach[][] = [];
  for (const group of Map.groupBy(own, (one) => `${one.agent_id} ${one.agent_version_id}`).values()) {
    const [first] = group;
    const inScope = policies.filter(({ rule }) =>
      group.some(({ agent, environment }) => isInScope(rule, agent, environment)),
    );
    if (!first || inScope.length === 0) continue;
    // A test reads thousands of runs, so it waits for the version's queue to empty. Under a backlog it runs at one
    // judgment in 4,096. Owed feedback is always queued under live traffic, so that is tested when its oldest runs end.
    const cutoff = await findCutoff(tx, orgId, first);
    const whole = cutoff && versions[0]?.dueMs ? await findWholeUpTo(tx, group, cutoff) : null;
    if (cutoff === null || whole || group.some(({ id }) => id.endsWith("000")))
      breaches.push(await testBounds(tx, orgId, { ...first, cutoff: whole ?? cutoff }, inScope, versions, now));
  }
  return breaches.flat();
}

/** The moment before the oldest queued run, or null if none of these came by then. */
async function findWholeUpTo(
  tx: Transaction,
  finished: FinishedEvaluation[],
  oldestQueued: Date,
): Promise<Date | null> {
  const before = new Date(oldestQueued.getTime() - 1);
  const isReached = await hasRows(tx)`
    SELECT id FROM evaluations WHERE id = ANY(${finished.map(({ id }) => id)}::uuid[]) AND received_at <= ${before}::timestamptz LIMIT 1`;
  return isReached ? before : null;
}

/** The breaches behind each bound of one agent version that is over its limit. The caller holds the agent's lock. */
export async function testBounds(
  tx: Transaction,
  orgId: string,
  tested: Tested & { cutoff: Date | null },
  policies: NamedPolicy[],
  [current, ...earlier]: ApprovedVersion[],
  now: Date,
): Promise<EvaluationBreach[]> {
  const { agent_id, agent_version_id, evaluator_id, cutoff } = tested;
  const environments = await loadEnvironments(tx, orgId);
  const breaches: EvaluationBreach[][] = [];
  for (const policy of policies) {
    const { rule } = policy;
    const measure = current?.measures.find(({ name }) => name === rule.measure);
    if (!current || !measure || findMisfit(rule, current.measures)) continue;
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
      const reading = await readRisk(tx, { ...subject, ...scope }, current.isJudge);
      const decision = decideRisk(reading.facts);
      if (decision.verdict !== "fail") continue;
      const ids = await findBadRuns(tx, tested, reading, decision, now);
      if (await wasSettled(tx, policy, ids)) continue;
      const version = agent_version_id ? await tx.agentVersion.findUnique({ where: { id: agent_version_id } }) : null;
      const bounds = describeBounds(reading.facts, decision, version?.name ?? tested.agent, conditionPhrase(rule));
      const finding = {
        message: phrase("gate.risk", { policy: policy.name, finding: bounds }),
        bound: phrase("risk.over_limit", { low: decision.low, at_most: reading.facts.at_most ?? 1 }),
      };
      const breach = { measure: rule.measure, action: rule.action, policies: [asFired(policy)], finding };
      breaches.push(ids.map((id) => ({ ...breach, evaluation: { id, agent_id, agent_version_id, evaluator_id } })));
      break;
    }
  }
  return breaches.flat();
}

/** When the version's oldest queued run was received, up to which its sample is whole. Null if none is queued. */
export async function findCutoff(
  tx: Transaction,
  orgId: string,
  { agent_id, agent_version_id, evaluator_version_id }: Tested,
): Promise<Date | null> {
  const { oldest } = await queryRow(tx, z.object({ oldest: z.date().nullable() }))`
    SELECT (
      SELECT received_at FROM evaluations
      WHERE status = 'queued' AND org_id = ${orgId}::uuid AND agent_id = ${agent_id}::uuid AND ${IS_TRAFFIC}
        AND (evaluator_version_id, agent_version_id) IS NOT DISTINCT FROM (${evaluator_version_id}::uuid, ${agent_version_id}::uuid)
      ORDER BY received_at LIMIT 1
    ) AS oldest`;
  return oldest;
}

/** All that the policy tests, and for a block policy each narrower part that some gate takes as its evidence. */
export function scopesOf(rule: PolicyRule, environments: Environment[], now: Date): Scope[] {
  const gates = environments.map(({ settings }): Scope => {
    const from = settings.evidence_from?.filter((name) => rule.environments?.includes(name) ?? true);
    return { environments: from ?? rule.environments ?? null, since: evidenceSince(settings, now) };
  });
  const since = new Date(Math.min(+now, ...gates.map((gate) => +gate.since)));
  const scopes = [{ environments: rule.environments ?? null, since }, ...(rule.action === "block" ? gates : [])];
  return [...new Map(scopes.map((scope) => [JSON.stringify(scope), scope])).values()];
}

/** The current version's evaluations of the runs that a failing bound counts as bad. */
async function findBadRuns(
  tx: Transaction,
  { evaluator_version_id }: Tested,
  { facts, sample, labels }: RiskReading,
  { stretch, lowBy }: RiskDecision,
  now: Date,
): Promise<string[]> {
  const runs = sample.recent[facts.recent.indexOf(stretch)] ?? sample.whole;
  const ids = runs.filter(({ isBad, isFlagged }) => isBad ?? isFlagged).map(({ evaluationId }) => evaluationId);
  if (lowBy !== "own_labels" || !labels) return ids;

  // Random labels may be on runs outside the sample. A breach belongs to an evaluation, so those get one.
  const executionIds = labels.own.filter(({ isBad }) => isBad).map(({ place }) => BigInt(place));
  const { evaluator, ...version } = await tx.evaluatorVersion.findUniqueOrThrow({
    where: { id: evaluator_version_id },
    include: { evaluator: true },
  });
  const lacking = await queryRows(tx, pickedRow)`
    SELECT ${PICKED_COLUMNS} FROM executions x WHERE id = ANY(${executionIds}::bigint[])
      AND NOT EXISTS (SELECT FROM evaluations WHERE execution_id = x.id AND evaluator_version_id = ${version.id}::uuid)
    ORDER BY x.id`;
  await queuePicked(tx, { evaluator, version }, lacking, now);
  const where = { evaluator_version_id, execution_id: { in: executionIds } };
  const labelled = await tx.evaluation.findMany({ where, select: { id: true } });
  return [...new Set([...ids, ...labelled.map(({ id }) => id)])];
}

/**
 * Whether this revision's alert on some of these runs was resolved, and none has been scored or labelled since. The others were then
 * known already, and only fell outside the stretch that failed.
 */
async function wasSettled(
  tx: Transaction,
  { name, revision, rule: { measure } }: NamedPolicy,
  ids: string[],
): Promise<boolean> {
  const resolvedAt = sql`
    SELECT max(resolved_at) AS at FROM breaches breach JOIN alerts alert ON alert.id = alert_id
    WHERE evaluation_id = ANY(${ids}::uuid[]) AND breach.policies @> ${JSON.stringify([{ name, revision }])}::jsonb AND ${BREACH_STANDS}`;
  return hasRows(tx)`
    SELECT 1 FROM (${resolvedAt}) resolution WHERE at IS NOT NULL AND NOT EXISTS (
      SELECT FROM evaluations e WHERE id = ANY(${ids}::uuid[]) AND (
        (e.finished_at > at AND e.label_scores -> ${measure}::text IS NULL) OR EXISTS (
          SELECT FROM labels WHERE execution_id = e.execution_id AND evaluator_id = e.evaluator_id
            AND measure = ${measure} AND decides AND created_at > at
        )
      )
    )`;
}
