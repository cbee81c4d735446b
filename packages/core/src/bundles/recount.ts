import { CHOSEN_PATHS, TRAFFIC_PATHS } from "../evaluations/evaluation.ts";
import type { Measure } from "../evaluators/measure.ts";
import { ENOUGH, scoreCountLimit } from "../gate/count-limit.ts";
import type { Evidence as EvidenceFacts, GateFacts, PolicyFacts, WindowFacts } from "../gate/facts.ts";
import { dueCutoff, type FeedbackFacts } from "../gate/feedback.ts";
import { isBreach, type PolicyRule } from "../policies/policy.ts";
import { currentShare, type WindowEntry, weightOf } from "../policies/window.ts";
import { accountFor } from "./account-for-run.ts";
import type { Batch, BundledEvaluator, Evidence, Judgment } from "./evidence.ts";
import {
  batchesFor,
  countsFor,
  evidenceSince,
  findSpeaker,
  isFrom,
  type Judged,
  joinJudgments,
  testedScore,
  versionsAlike,
} from "./judged-executions.ts";
import { recountRisk } from "./recount-risk.ts";

export type Recount = {
  facts: GateFacts;
  /** The facts that rest on executions older than the evidence holds, each as `policy: fact`. */
  unconfirmed: string[];
};

/**
 * The facts as the evidence gives them. A promotion is decided on these, and verifying it demands that a second
 * recount changes nothing. Where the population was cut short, what is counted here is only a floor.
 */
export function recount(facts: GateFacts, evidence: Evidence): Recount {
  const unconfirmed: string[] = [];
  const policies = facts.policies.map((policy) =>
    recountPolicy(policy, facts, evidence, (fact) => unconfirmed.push(`${policy.name}: ${fact}`)),
  );
  const blocking_alerts = evidence.alerts.flatMap(({ resolution, ...alert }) => (resolution ? [] : [alert]));
  return { facts: { ...facts, policies, blocking_alerts }, unconfirmed };
}

function recountPolicy(
  policy: PolicyFacts,
  asked: GateFacts,
  evidence: Evidence,
  takeOnTrust: (fact: string) => void,
): PolicyFacts {
  if (policy.evaluator_version === null || policy.misfit) return policy;
  const rule = evidence.policies.find(({ name }) => name === policy.name)?.rule;
  const evaluator = evidence.evaluators.find(({ name }) => name === policy.evaluator);
  const measure = evaluator?.measures.find(({ name }) => name === policy.measure);
  if (!rule || !evaluator || !measure)
    throw new Error(`the rule, the evaluator or the measure of policy "${policy.name}" is missing`);

  const left_out = recountLeftOut(policy, evaluator, asked, evidence);
  const facts = left_out ? { ...asked, cutoff: left_out.after } : asked;
  const judged = joinJudgments(evidence, evaluator.name).map((run) => ({
    ...run,
    judgments: run.judgments.map((judgment) => failedIfOverdue(judgment, facts)),
  }));
  const paths = evaluator.volunteered ? ["feedback"] : TRAFFIC_PATHS;
  const traffic = judged.flatMap(({ batch, run, judgments }): Traffic[] => {
    const judgment = judgments.find(({ evaluator_version }) => evaluator_version === evaluator.version);
    return judgment && paths.includes(judgment.entry_path) ? [{ batch, run, judgment }] : [];
  });
  const window = recountWindow(rule, measure, facts, evidence, traffic);
  if (window === undefined) takeOnTrust("window");
  const recounted = { ...policy, window: window === undefined ? policy.window : window };
  if (policy.evaluator_state !== "active") return recounted;
  const feedback = policy.feedback && { ...policy.feedback, volunteered: evaluator.volunteered === true, left_out };
  if (feedback) recounted.feedback = feedback;
  if (feedback?.volunteered) return { ...recounted, scores: 0, being_applied: evaluator.being_applied };

  const { complete_after, batches } = evidence.population;
  const isWhole = complete_after === null;
  const spansEvidence = isWhole || complete_after < evidenceSince(facts);
  const settle = (fact: Count, found: number, isExact: boolean): void => {
    if (isExact || found >= policy[fact]) recounted[fact] = found;
    else takeOnTrust(fact);
  };

  const counts = countsFor(policy, facts);
  const binding = judged.filter(
    ({ batch }) => counts(batch) && isBeforeCutoff(batch, facts) && !(rule.risk && batch.attributed),
  );
  const [speakerOf, alike] = [findSpeaker(evaluator, measure), versionsAlike(evaluator, measure)];
  const accounts = Map.groupBy(binding, (run) =>
    accountFor({ ...run, speaker: speakerOf(run), measure: measure.name, alike }),
  );
  const scores = traffic.filter(
    ({ batch, judgment }) =>
      batch.attributed && counts(batch) && isBeforeCutoff(batch, facts) && testedScore(judgment, measure.name) !== null,
  );
  const sampled = binding.filter(({ judgments }) => judgments.some(({ entry_path }) => entry_path === "sampled"));
  const queued = judged
    .filter(({ batch }) => isBeforeCutoff(batch, facts))
    .flatMap(({ judgments }) => judgments)
    .filter(({ status, entry_path }) => status === "queued" && CHOSEN_PATHS.includes(entry_path));
  const executionsWhere = (holds: (turn: Batch["sampling"][number], batch: Batch) => boolean): number =>
    batches
      .filter((batch) => isBeforeCutoff(batch, facts))
      .filter((batch) => batch.sampling.some((turn) => turn.evaluator === evaluator.name && holds(turn, batch)))
      .flatMap(({ executions }) => executions).length;
  const unswept = executionsWhere(({ waiting }) => waiting);
  const missed = executionsWhere(
    ({ waiting, decisions }, batch) => !waiting && decisions.length === 0 && counts(batch),
  );

  const { settings } = facts;
  const scoreLimit = Math.max(scoreCountLimit(settings), rule.over?.evaluations ?? 0);
  settle("scores", Math.min(runsAmong(scores), scoreLimit), spansEvidence);
  settle("never_sampled", missed, spansEvidence);
  settle("untested", Math.min(accounts.get("untested")?.length ?? 0, ENOUGH), spansEvidence);
  settle("unjudged_sampled", runsAmong(accounts.get("unjudged_sampled") ?? []), spansEvidence);
  for (const account of ["retrying", "unjudged_always", "dismissed"] as const)
    settle(account, accounts.get(account)?.length ?? 0, spansEvidence);
  const sampledPerUnjudged = settings.max_unjudged_share > 0 ? 1 / settings.max_unjudged_share : 1;
  const sampledLimit = ENOUGH + Math.ceil(recounted.unjudged_sampled * sampledPerUnjudged);
  settle("sampled", Math.min(runsAmong(sampled), sampledLimit), spansEvidence);
  settle("awaiting_sweep", unswept, isWhole);
  settle("awaiting_judgment", queued.filter(({ due_at }) => !due_at).length, isWhole);
  const owed = new Set(queued.flatMap(({ due_at, execution_id }) => (due_at ? execution_id : []))).size;
  const due_at =
    queued
      .flatMap((one) => one.due_at ?? [])
      .sort()
      .at(-1) ?? null;
  if (feedback && (isWhole || owed >= feedback.owed)) recounted.feedback = { ...feedback, owed, due_at };
  if (policy.risk && spansEvidence)
    recounted.risk = recountRisk(policy.risk, { policy, rule, evaluator, measure }, facts, evidence);
  else if (policy.risk) takeOnTrust("the counts that its bounds come from");
  return { ...recounted, being_applied: evaluator.being_applied };
}

/** Only a sweep's cutoff and the evaluator's own delay say which runs a decision may leave out. */
function recountLeftOut(
  { feedback }: PolicyFacts,
  evaluator: BundledEvaluator,
  facts: GateFacts,
  evidence: Evidence,
): FeedbackFacts["left_out"] {
  if (!feedback?.left_out || !facts.cutoff || !evaluator.due_ms) return undefined;
  const after = dueCutoff(new Date(facts.cutoff), evaluator.due_ms).toISOString();
  const { complete_after } = evidence.population;
  if (complete_after !== null && complete_after > after) return { ...feedback.left_out, after };
  const young = batchesFor(evidence, evaluator).filter((one) => one.received_at > after && isBeforeCutoff(one, facts));
  return { after, runs: young.flatMap(({ executions }) => executions).length };
}

type Count = Exclude<
  keyof EvidenceFacts,
  "awaiting_spans" | "awaiting_conversations" | "being_applied" | "feedback" | "unjudged_cause"
>;

/** A judgment by the current version that entered as `always` or `sampled`, or was volunteered. */
type Traffic = Omit<Judged, "judgments"> & { judgment: Judgment };

/** The steps of one run are not independent, so they count once. */
const runsAmong = (judged: Pick<Judged, "run">[]): number => new Set(judged.map(({ run }) => run)).size;

/** A sweep makes it an error, but the gate does not wait for one. */
function failedIfOverdue(judgment: Judgment, { checked_at }: GateFacts): Judgment {
  return judgment.due_at && judgment.due_at <= checked_at ? { ...judgment, status: "error" } : judgment;
}

function isBeforeCutoff({ received_at }: Batch, { cutoff }: GateFacts): boolean {
  return cutoff === null || received_at <= cutoff;
}

/** Null for a policy without a window; undefined if the window reaches back further than the evidence. */
function recountWindow(
  rule: PolicyRule,
  measure: Measure,
  facts: GateFacts,
  { population: { complete_after }, alerts }: Evidence,
  traffic: Traffic[],
): WindowFacts | null | undefined {
  const { over } = rule;
  if (!over) return null;
  const last = traffic
    .filter(({ batch }) => batch.attributed && isFrom(batch, rule.environments) && isBeforeCutoff(batch, facts))
    .filter(({ batch }) => complete_after === null || batch.received_at > complete_after)
    .flatMap(({ judgment }) => {
      const score = testedScore(judgment, measure.name);
      if (score === null) return [];
      const state: WindowEntry["state"] = isBreach(rule, measure, score) ? "breach" : "good";
      return [{ judgment, state, weight: weightOf(judgment) }];
    })
    .slice(-over.evaluations);
  if (complete_after !== null && last.length < over.evaluations) return undefined;

  const resolved = new Set(alerts.filter(({ resolution }) => resolution).map(({ id }) => id));
  const unresolved = last.filter(
    ({ state, judgment }) =>
      state === "breach" &&
      !judgment.breaches.some((one) => one.measure === measure.name && resolved.has(one.alert_id)),
  );
  return {
    ...over,
    filled: last.length,
    breach_share: currentShare(last, over),
    unresolved_breaches: unresolved.length,
  };
}
