import { can } from "@crivo/core/evaluators/kinds";
import type { Unit } from "@crivo/core/evaluators/unit";
import { countScores, decideGate } from "@crivo/core/gate/decide-gate";
import type { PolicyFacts } from "@crivo/core/gate/facts";
import { isRiskPolicy, type RiskReport } from "@crivo/core/gate/risk";
import { hasUnjudged } from "@crivo/core/gate/unjudged";
import { z } from "zod";
import type { Sweep } from "#generated/client";
import { CONTENT_GONE } from "#pipeline/judging/judge-once";
import { decideWaiting } from "#pipeline/sweeps/decide-waiting";
import type { Transaction } from "#platform/database/connect";
import { lockSweeps, shareGovernance } from "#platform/database/locks";
import { allOf, hasRows, queryColumn, queryRow, type Sql, sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { settleFeedback } from "#quality/feedback/settle-feedback";
import { isEvidence } from "#records/environments/read-environments";
import { requeueEvaluations } from "#records/evaluations/queue-evaluations";
import { passToCurrentVersion } from "#records/evaluations/retry-evaluations";
import { IS_CHOSEN } from "#records/evaluations/traffic";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { testedScore } from "#records/labels/label-scores";
import { runOfEvaluation } from "#records/subjects/step-counts";
import { type EvidenceQuestion, isInSample } from "#release/facts/read-evidence";
import { type GateReading, readGateFacts } from "#release/facts/read-facts";
import { couldBind, failedRuns, LACKS_SCORE, untestedRuns } from "#release/facts/unaccounted-runs";
import { backfillForGate } from "./backfill-for-gate.ts";
import type { Wanted } from "./find-rate.ts";
import { judgeForRisks } from "./judge-for-risks.ts";

/** Bounds a step's memory, and how long it holds its locks. */
const STEP_RUNS = 10_000;

type Policy = { facts: PolicyFacts; question: EvidenceQuestion; report: RiskReport | undefined };

/**
 * Queues the judging that a version's gate lacks, and no more: open conversations as they stand, the sample of what an evaluator missed, the chosen
 * runs without a score, and further stored runs while the scores are too few. Gives how many of the last it took,
 * or `too_early` while replaced versions are still judging, since what they fail on is missing too, and while a risk
 * policy's rounds go on.
 */
export async function judgeWhatIsMissing(
  services: Services,
  sweep: Sweep,
  signal?: AbortSignal,
): Promise<number | "too_early"> {
  const gate = await readOpenGate(services, sweep);
  let policies = judgeablePolicies(gate);
  // Feedback that the sweep has left unattached waits for its conversation to end.
  if (gate?.version && gate.facts.policies.some((one) => one.awaiting_conversations || one.feedback?.unattached)) {
    await decideWaiting(services, sweep, signal, { versionId: gate.version.id, cutoff: sweep.started_at });
    await settleFeedback(services, sweep, signal);
    policies = await readOpenPolicies(services, sweep);
  }
  if (await awaitsReplacedVersions(services.db, policies)) return "too_early";
  const owed = await findSamplesOwed(services.db, policies);
  for (const { question, kind } of owed) await backfillForGate(services, sweep, question, { kind }, signal);
  if (owed.length > 0) policies = await readOpenPolicies(services, sweep);
  if (await judgeForRisks(services, sweep, policies, signal)) return "too_early";

  let toppedUp = 0;
  // Take more runs before retrying: a failed judgment that is queued again would be counted as a coming score.
  for (const policy of policies) {
    const wanted = await findWanted(services.db, policy);
    if (wanted.count > 0)
      toppedUp += await backfillForGate(services, sweep, policy.question, { kind: "more", ...wanted }, signal);
  }
  for (const policy of policies) await services.db.$transaction((tx) => retryFailures(tx, policy, services.now()));
  for (const { question } of policies.filter(({ facts }) => facts.untested > 0))
    while (!signal?.aborted && (await services.db.$transaction((tx) => passOnUntested(tx, question, services.now()))));
  return toppedUp;
}

type OpenGate = GateReading & { risks: RiskReport[] };

/** Undefined if the gate already fails the version, since more scores would not change that. */
async function readOpenGate({ db, now }: Services, sweep: Sweep): Promise<OpenGate | undefined> {
  const { agent_id, version, to, org_id: orgId } = sweep;
  const isAskable =
    to !== null && (await db.environment.count({ where: { org_id: orgId, name: to, retired_at: null } })) > 0;
  if (!agent_id || version === null || !isAskable) return undefined;
  const { name: agent } = await db.agent.findUniqueOrThrow({ where: { id: agent_id } });
  const reading = await db.$transaction((tx) =>
    readGateFacts(tx, { orgId, now }, { agent, version, to, sweep_id: sweep.id }),
  );
  const { verdict, risks } = decideGate(reading.facts);
  return verdict === "fail" ? undefined : { ...reading, risks };
}

function judgeablePolicies(gate: OpenGate | undefined): Policy[] {
  return (gate?.policies ?? []).flatMap(({ facts, question }) =>
    question ? { facts, question, report: gate?.risks.find(({ policy }) => policy === facts.name) } : [],
  );
}

async function readOpenPolicies(services: Services, sweep: Sweep): Promise<Policy[]> {
  return judgeablePolicies(await readOpenGate(services, sweep));
}

/** Always false for a sweep that is too old to set a cutoff, since nobody waits for its result. */
async function awaitsReplacedVersions(db: Transaction, policies: Policy[]): Promise<boolean> {
  for (const { facts, question } of policies) {
    const replaced = question.lineage.all.filter((id) => id !== question.evaluatorVersionId);
    if (facts.awaiting_judgment === 0 || replaced.length === 0 || !question.cutoff) continue;
    const isQueued = await hasRows(db)`
      SELECT id FROM evaluations WHERE status = 'queued' AND evaluator_version_id = ANY(${replaced}::uuid[])
        AND ${allOf(IS_CHOSEN, couldBind(question), isEvidence(question))} LIMIT 1`;
    if (isQueued) return true;
  }
  return false;
}

/**
 * Rules and feedback cost nothing, so edited ones take their whole sample again: a rule that was tightened must see
 * every run, and the feedback that has come must count without a wait for that on new runs.
 */
async function findSamplesOwed(
  db: Transaction,
  policies: Policy[],
): Promise<{ question: EvidenceQuestion; kind: "missed" | "rules" }[]> {
  const edited = policies.filter(({ question }) => question.lineage.all.length > 1);
  const versions = await db.evaluatorVersion.findMany({
    where: { id: { in: edited.map(({ question }) => question.evaluatorVersionId) } },
  });
  const free = versions.filter((one) => can(definitionOf(one), "applyRules") || can(definitionOf(one), "takeFeedback"));
  return policies.flatMap(({ facts, question }) => {
    if (free.some(({ id }) => id === question.evaluatorVersionId)) return { question, kind: "rules" };
    return facts.never_sampled > 0 ? { question, kind: "missed" } : [];
  });
}

/** For `evaluations e`: it is in the sample, and lacks a score. */
function awaitsScore(question: EvidenceQuestion): Sql {
  return sql`${isInSample(question)} AND ${testedScore(question.measure)} IS NULL AND dismissal IS NULL`;
}

async function findWanted(db: Transaction, policy: Policy): Promise<Wanted> {
  const { facts, question } = policy;
  const { scores, needed } = countScores(facts, question.settings);
  if (scores >= needed || isRiskPolicy(facts)) return { count: 0 };
  const count = await countLacking(db, policy, question.unit, facts.steps ? question.settings.min_evaluations : needed);
  if (!facts.steps || !facts.window) return { count };
  const steps = await countLacking(db, policy, "execution", facts.window.evaluations);
  return { count: Math.max(count, Math.sign(steps)), steps };
}

/** How many of `needed` have no score and none coming. With the unit `step` it counts runs, and otherwise evaluations. */
async function countLacking(db: Transaction, { facts, question }: Policy, unit: Unit, needed: number): Promise<number> {
  const counts = z.object({ scored: z.int(), coming: z.int(), failed: z.int() });
  const { scored, coming, failed } = await queryRow(db, counts)`
    SELECT count(*) FILTER (WHERE scored)::int AS scored, count(*) FILTER (WHERE coming AND NOT scored)::int AS coming,
           count(*) FILTER (WHERE failed AND NOT coming AND NOT scored)::int AS failed
    FROM (
      SELECT bool_or(${testedScore(question.measure)} IS NOT NULL) AS scored,
             bool_or(dismissal IS NULL AND (status = 'queued' OR retried_by_sweeps)) AS coming,
             bool_or(dismissal IS NULL AND error_code IS DISTINCT FROM ${CONTENT_GONE.code}) AS failed
      FROM evaluations e WHERE ${isInSample(question)} GROUP BY ${runOfEvaluation(unit)}
    ) runs`;
  // Failed runs that block the gate will get a score or a label. If all have failed, more would only fail too.
  const isOwed = scored === 0 || hasUnjudged(facts, question.settings);
  return needed - scored - coming - (isOwed ? failed : 0);
}

/** Abstentions are not retried: asking until the judge answers would force a score. They wait for a person. */
async function retryFailures(tx: Transaction, { facts, question, report }: Policy, now: Date): Promise<void> {
  const { orgId, evaluatorVersionId, settings } = question;
  const { scores, needed } = countScores(facts, settings);
  const isHeld = hasUnjudged(facts, settings);
  const lacksScores = isRiskPolicy(facts) ? report?.verdict === "inconclusive" : scores < needed;
  if (!isHeld && !lacksScores) return;
  await lockSweeps(tx, orgId);
  await shareGovernance(tx, orgId);

  const canBeJudged = sql`e.status = 'error' AND e.dismissal IS NULL AND e.error_code <> ${CONTENT_GONE.code}`;
  if (lacksScores) await requeueEvaluations(tx, allOf(awaitsScore(question), canBeJudged));
  if (!isHeld) return;
  const isOwed = await ofRuns(tx, question, failedRuns(question), LACKS_SCORE);
  await requeueEvaluations(tx, allOf(isOwed, sql`e.evaluator_version_id = ${evaluatorVersionId}::uuid`, canBeJudged));
  await passToCurrentVersion(tx, isOwed, now);
}

/** One step of it. False once a step has queued nothing. */
async function passOnUntested(tx: Transaction, question: EvidenceQuestion, now: Date): Promise<boolean> {
  await lockSweeps(tx, question.orgId);
  await shareGovernance(tx, question.orgId);
  return (await passToCurrentVersion(tx, await ofRuns(tx, question, untestedRuns(question, STEP_RUNS)), now)) > 0;
}

/** A condition on `evaluations e`: the evaluator's, of the runs that this query gives now and that meet `where`. */
async function ofRuns(
  tx: Transaction,
  { evaluatorId }: EvidenceQuestion,
  runs: Sql,
  where: Sql = allOf(),
): Promise<Sql> {
  const ids = await queryColumn(tx, z.bigint())`SELECT execution_id FROM (${runs}) runs WHERE ${where}`;
  return sql`e.evaluator_id = ${evaluatorId}::uuid AND e.execution_id = ANY(${ids}::bigint[])`;
}
