import { isAboveShare } from "../policies/window.ts";
import { type Phrase, phrase, phraseOf, sentences } from "../wording/phrase.ts";
import { type GateReason, gateReason, type Verdict, type Waiver } from "./answer.ts";
import type { GateSettings } from "./environment.ts";
import type { BlockingAlert, GateFacts, PolicyFacts, WindowFacts } from "./facts.ts";
import { feedbackPending, isOnVolunteered, onlyVolunteered } from "./feedback.ts";
import { describeGaps, isPending } from "./gaps.ts";
import { findHarmReasons } from "./harm.ts";
import { findJudgeReasons } from "./judges.ts";
import { findReleaseReasons } from "./release.ts";
import { canHaveSample, describePlan, isRiskPolicy, type RiskReport, reportRisk } from "./risk.ts";
import { findRolloutReasons } from "./rollout.ts";
import { describeNoMatch } from "./steps.ts";
import { findUnjudgedReasons, findWaivers } from "./unjudged.ts";
import { withWaitingLabels } from "./waiting-labels.ts";

export type GateDecision = {
  verdict: Verdict;
  allowed: boolean;
  reasons: GateReason[];
  waivers: Waiver[];
  risks: RiskReport[];
};

const WORST_FIRST: Verdict[] = ["error", "fail", "inconclusive"];

/** Lists every reason to refuse. It passes only when there is none, which takes a policy with enough evidence or a passed experiment. */
export function decideGate(facts: GateFacts): GateDecision {
  if (facts.unknown) return conclude([unknownVersion(facts)]);
  const onePerEvaluator = new Map(
    facts.policies.map((one) => [JSON.stringify([one.evaluator, one.misfit, !one.feedback?.left_out]), one]),
  );
  const reports = facts.policies.map((one) => one.risk && reportRisk(one, one.risk, facts.version, isPending(one)));
  const reasons = [
    ...facts.blocking_alerts.map(blockingAlert),
    ...findHarmReasons(facts.harms),
    ...wrongOrder(facts),
    ...(facts.settings.require_release_gate
      ? findReleaseReasons(facts.release ?? { baseline: null, experiments: [] }, facts)
      : noPolicy(facts)),
    ...findRolloutReasons(facts),
    ...findJudgeReasons(facts.judges, facts.settings.calibration_standard),
    ...facts.policies.flatMap((policy) => insufficientEvidence(facts, policy)),
    ...facts.policies.flatMap((policy, index) => riskNotShown(policy, reports[index])),
    ...facts.policies.flatMap((policy) => windowAwaitsAlert(facts, policy)),
    ...[...onePerEvaluator.values()].flatMap(evaluationPending),
    ...[...onePerEvaluator.values()].flatMap(feedbackPending),
    ...findUnjudgedReasons(facts),
  ];
  const all = withWaitingLabels(reasons, facts.waiting_labels);
  const risks = reports.flatMap((report) => (report ? withVerdict(report, facts, all) : []));
  return conclude(all, findWaivers(facts), risks);
}

/** Bounds decide only a risk policy. Any other has the verdict of the reasons that name it, or its evaluator and measure. */
function withVerdict(report: RiskReport, facts: GateFacts, reasons: GateReason[]): RiskReport {
  if (report.at_most !== null) return report;
  const measure = facts.policies.find(({ name }) => name === report.policy)?.measure;
  const onOtherMeasures = facts.blocking_alerts.filter((alert) => alert.measure !== measure);
  const own = reasons
    .filter(({ policy, evaluator }) => (policy ? policy === report.policy : evaluator === report.evaluator))
    .filter(({ alert_id }) => !onOtherMeasures.some(({ id }) => id === alert_id));
  const verdict = own.some((reason) => reason.verdict === "fail") ? "fail" : own.length > 0 ? "inconclusive" : "pass";
  return { ...report, verdict };
}

/** The decision when the facts could not be read. */
export function refuseOnError(cause: Phrase): GateDecision {
  return conclude([gateReason("internal_error", "error", phrase("gate.error", { cause }), phrase("remedy.ask_again"))]);
}

function conclude(reasons: GateReason[], waivers: Waiver[] = [], risks: RiskReport[] = []): GateDecision {
  const verdict = WORST_FIRST.find((worst) => reasons.some((reason) => reason.verdict === worst)) ?? "pass";
  return { verdict, allowed: reasons.length === 0, reasons, waivers, risks };
}

function unknownVersion({ unknown, agent, version }: GateFacts): GateReason {
  const message =
    unknown === "agent" ? phrase("unknown_agent", { agent }) : phrase("gate.unknown_version", { agent, version });
  return gateReason("unknown_version", "inconclusive", message, phrase("remedy.check_spelling"));
}

function blockingAlert(alert: BlockingAlert): GateReason {
  const { id, evaluator, measure, breaches, version, message: why, wording } = alert;
  const binds_all = version === null;
  const message = why
    ? phrase("gate.rollout_alert", { why: phraseOf({ message: why, wording }, "message") })
    : phrase("gate.alert", { evaluator, measure, breaches, binds_all });
  const about = { alert_id: id, ...(evaluator !== null && { evaluator }) };
  return gateReason("blocking_alert", "fail", message, phrase("remedy.resolve_alert", { id, binds_all }), about);
}

function wrongOrder({ skipped_environment: skipped, version, to }: GateFacts): GateReason[] {
  if (skipped === null) return [];
  const message = phrase("gate.wrong_order", { version, skipped, to });
  return [gateReason("wrong_order", "fail", message, phrase("remedy.promote_first", { skipped }))];
}

function noPolicy({ policies, agent, to }: GateFacts): GateReason[] {
  if (!policies.every(isOnVolunteered)) return [];
  if (policies.length > 0) return [onlyVolunteered(policies, agent, to)];
  const message = phrase("gate.no_policy", { agent, to });
  return [gateReason("no_policy", "inconclusive", message, phrase("remedy.add_policy"))];
}

/**
 * The scores that a policy has, and those that it needs for the environment and for its window. A step evaluator's
 * window counts steps and the environment counts runs, so there it is whichever is short, the runs first.
 */
export function countScores(
  { scores, window, steps }: Pick<PolicyFacts, "scores"> & { window: Filling | null; steps?: unknown },
  settings: GateSettings,
): { scores: number; needed: number } {
  if (steps && window && scores >= settings.min_evaluations)
    return { scores: window.filled, needed: window.evaluations };
  if (steps) return { scores, needed: settings.min_evaluations };
  return {
    scores: window && window.filled < window.evaluations ? Math.min(scores, window.filled) : scores,
    needed: Math.max(settings.min_evaluations, window?.evaluations ?? 0),
  };
}

type Filling = Pick<WindowFacts, "filled" | "evaluations">;

function insufficientEvidence({ settings, version }: GateFacts, facts: PolicyFacts): GateReason[] {
  const { name: policy, evaluator, evaluator_state: state, misfit, evidence_from: from } = facts;
  const reason = (message: Phrase, remedy: Phrase): GateReason[] => [
    gateReason("insufficient_evidence", "inconclusive", message, remedy, { policy, evaluator }),
  ];
  if (state !== "active")
    return reason(phrase("gate.idle_evaluator", { policy, evaluator, state }), phrase(`remedy.${state}`));
  const why = misfit && phraseOf({ ...facts, misfit }, "misfit");
  if (why) return reason(phrase("gate.misfit", { policy, misfit: why }), phrase("remedy.misfit"));
  if (isOnVolunteered(facts)) return [];
  if (from?.length === 0) return reason(phrase("gate.no_environment", { policy }), phrase("remedy.overlap"));
  const { scores, needed } = countScores(facts, settings);
  if (scores >= needed || isRiskPolicy(facts)) return [];
  const missing = needed - scores;
  const isAlreadySent = facts.retrying + facts.unjudged_always + facts.unjudged_sampled >= missing;
  const counted = { version, evaluator, number: facts.evaluator_version, from, days: settings.max_evidence_days };
  if (facts.steps && facts.scores < settings.min_evaluations) {
    const more = isAlreadySent ? phrase("remedy.score_sampled") : phrase("remedy.judge_steps", { missing, from });
    return reason(phrase("gate.few_runs", { policy, scores, needed, ...counted }), describeNoMatch(facts) ?? more);
  }
  const isOfConversations = facts.crossed_conversations !== undefined;
  const judgeMore =
    (facts.feedback?.owed ?? 0) >= missing
      ? phrase("remedy.await_feedback")
      : phrase(isOfConversations ? "remedy.judge_conversations" : "remedy.judge_more", { missing, from });
  return reason(
    phrase("gate.few_scores", { policy, scores, needed, for_window: needed === facts.window?.evaluations, ...counted }),
    afterCrossed(facts, isAlreadySent ? phrase("remedy.score_sampled") : judgeMore),
  );
}

/** Conversation ids that are used again for the next version leave it without evidence, and nothing else would say so. */
function afterCrossed({ crossed_conversations: count }: PolicyFacts, remedy: Phrase): Phrase {
  return count ? sentences(phrase("remedy.crossed", { count }), remedy) : remedy;
}

function riskNotShown(policy: PolicyFacts, report: RiskReport | undefined): GateReason[] {
  if (!report || report.at_most === null || report.verdict === "pass" || !canHaveSample(policy)) return [];
  const about = { policy: policy.name, evaluator: policy.evaluator };
  const message = phrase("gate.risk", { policy: policy.name, finding: phraseOf(report, "message") });
  if (report.verdict === "fail")
    return [gateReason("risk_exceeded", "fail", message, phrase("remedy.risk.exceeded"), about)];
  const plan = policy.feedback?.owed ? phrase("remedy.await_feedback") : describePlan(report.plan, isPending(policy));
  const remedy = describeNoMatch(policy) ?? afterCrossed(policy, sentences(...describeGaps(policy), plan));
  return [gateReason("risk_unproven", "inconclusive", message, remedy, about)];
}

/** A window raises its alert only once all its judgments are in. Until then, the lack of an alert must not be a pass. */
function windowAwaitsAlert({ blocking_alerts }: GateFacts, policy: PolicyFacts): GateReason[] {
  const { name, evaluator, measure, window } = policy;
  if (window?.breach_share == null || window.unresolved_breaches === 0) return [];
  if (!isAboveShare(window.breach_share, window)) return [];
  if (blocking_alerts.some((alert) => alert.evaluator === evaluator && alert.measure === measure)) return [];
  const message = phrase("gate.window_pending", { policy: name, share: window.breach_share, limit: window.share });
  const remedy = phrase("remedy.await_window");
  return [gateReason("evaluation_pending", "inconclusive", message, remedy, { policy: name, evaluator })];
}

function evaluationPending(policy: PolicyFacts): GateReason[] {
  const { evaluator, awaiting_sweep, awaiting_judgment, being_applied, scorer } = policy;
  const { awaiting_spans = 0, awaiting_conversations = 0 } = policy;
  const unattached = policy.feedback?.unattached ?? 0;
  const waits = [
    awaiting_spans > 0 && phrase("gate.pending.traces", { count: awaiting_spans }),
    awaiting_conversations > 0 && phrase("gate.pending.conversations", { count: awaiting_conversations }),
    awaiting_sweep > 0 && phrase("gate.pending.sweep", { count: awaiting_sweep }),
    awaiting_judgment > 0 && !scorer && phrase("gate.pending.judge", { count: awaiting_judgment }),
    awaiting_judgment > 0 && scorer && phrase("gate.pending.scorer", { count: awaiting_judgment, ...scorer }),
    unattached > 0 && phrase("gate.pending.feedback", { count: unattached }),
    being_applied && phrase("gate.pending.apply"),
  ].filter((wait) => !!wait);
  if (waits.length === 0) return [];
  const message = phrase("gate.pending", { evaluator, waits });
  const remedy = phrase(scorer && awaiting_judgment > 0 ? "remedy.run_scorer" : "remedy.evaluate_now");
  return [gateReason("evaluation_pending", "inconclusive", message, remedy, { evaluator })];
}
