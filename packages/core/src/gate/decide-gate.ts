import { isAboveShare } from "../policies/window.ts";
import { formatShare } from "../values/numbers.ts";
import { countOf } from "../values/text.ts";
import type { GateReason, Verdict, Waiver } from "./answer.ts";
import type { GateSettings } from "./environment.ts";
import type { BlockingAlert, GateFacts, PolicyFacts } from "./facts.ts";
import { findHarmReasons } from "./harm.ts";
import { findJudgeReasons } from "./judges.ts";
import { findReleaseReasons } from "./release.ts";
import { findRolloutReasons } from "./rollout.ts";
import { findUnjudgedReasons, findWaivers, JUDGE_WHAT_IS_MISSING } from "./unjudged.ts";
import { withWaitingLabels } from "./waiting-labels.ts";

export type GateDecision = { verdict: Verdict; allowed: boolean; reasons: GateReason[]; waivers: Waiver[] };

const WORST_FIRST: Verdict[] = ["error", "fail", "inconclusive"];

/** Lists every reason to refuse. It passes only when there is none, which takes a policy with enough evidence or a passed experiment. */
export function decideGate(facts: GateFacts): GateDecision {
  if (facts.unknown) return conclude([unknownVersion(facts)]);
  const onePerEvaluator = new Map(facts.policies.map((one) => [JSON.stringify([one.evaluator, one.misfit]), one]));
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
    ...facts.policies.flatMap((policy) => windowAwaitsAlert(facts, policy)),
    ...[...onePerEvaluator.values()].flatMap(evaluationPending),
    ...findUnjudgedReasons(facts),
  ];
  return conclude(withWaitingLabels(reasons, facts.waiting_labels), findWaivers(facts));
}

/** The decision when the facts could not be read. */
export function refuseOnError(cause: string): GateDecision {
  const remedy = "Ask again. If it persists, check the database and the server's log.";
  return conclude([
    { code: "internal_error", verdict: "error", message: `The gate could not decide: ${cause}.`, remedy },
  ]);
}

function conclude(reasons: GateReason[], waivers: Waiver[] = []): GateDecision {
  const verdict = WORST_FIRST.find((worst) => reasons.some((reason) => reason.verdict === worst)) ?? "pass";
  return { verdict, allowed: reasons.length === 0, reasons, waivers };
}

function unknownVersion({ unknown, agent, version }: GateFacts): GateReason {
  return {
    code: "unknown_version",
    verdict: "inconclusive",
    message: unknown === "agent" ? `There is no agent "${agent}".` : `"${agent}" has no version "${version}".`,
    remedy: "Check the spelling, or send executions of this version first.",
  };
}

function blockingAlert({ id, evaluator, measure, breaches, version, message }: BlockingAlert): GateReason {
  const binds = version === null ? " It could not be attributed to a version, so it binds them all." : "";
  return {
    code: "blocking_alert",
    verdict: "fail",
    message: message
      ? `A block alert is open since a rollout stopped. ${message}`
      : `A block alert is open on ${measure} of "${evaluator}", with ${countOf(breaches, "breach", "breaches")}.${binds}`,
    remedy: `${version === null ? "Have" : "Ship a fixed version, or have"} an editor resolve alert ${id} with a reason.`,
    alert_id: id,
    ...(evaluator !== null && { evaluator }),
  };
}

function wrongOrder({ skipped_environment: skipped, version, to }: GateFacts): GateReason[] {
  if (skipped === null) return [];
  const message = `"${version}" never reached ${skipped}, which comes before ${to}.`;
  return [{ code: "wrong_order", verdict: "fail", message, remedy: `Promote it to ${skipped} first.` }];
}

function noPolicy({ policies, agent, to }: GateFacts): GateReason[] {
  if (policies.length > 0) return [];
  const message = `No block policy covers "${agent}" on its way to ${to}, so nothing would be validated.`;
  const remedy = "Add a policy with the action block, for this agent or for the whole organization.";
  return [{ code: "no_policy", verdict: "inconclusive", message, remedy }];
}

/** The scores that a policy has, and those that it needs for the environment and for its window. */
export function countScores(
  { scores, window }: PolicyFacts,
  settings: GateSettings,
): { scores: number; needed: number } {
  return {
    scores: window && window.filled < window.evaluations ? Math.min(scores, window.filled) : scores,
    needed: Math.max(settings.min_evaluations, window?.evaluations ?? 0),
  };
}

function insufficientEvidence({ settings, version }: GateFacts, policy: PolicyFacts): GateReason[] {
  const reason = (lack: string, remedy: string): GateReason[] => [
    {
      code: "insufficient_evidence",
      verdict: "inconclusive",
      message: `Policy "${policy.name}" ${lack}.`,
      remedy,
      policy: policy.name,
      evaluator: policy.evaluator,
    },
  ];
  const idle = (state: string, remedy: string): GateReason[] =>
    reason(`has no evidence, because its evaluator "${policy.evaluator}" ${state}`, remedy);

  switch (policy.evaluator_state) {
    case "unapproved":
      return idle("has no approved version", "Approve a version of the evaluator.");
    case "not_sampling":
      return idle("samples nothing", "Give the evaluator sampling settings.");
    case "paused":
      return idle("is paused", "Resume the evaluator.");
    case "retired":
      return idle("is retired", "Bring the evaluator back, or retire the policy.");
    case "active":
  }
  if (policy.misfit) {
    const remedy = "Approve the evaluator version that the policy was written for, or edit the policy.";
    return reason(`can't be tested on the current version of its evaluator (${policy.misfit})`, remedy);
  }
  const { scores, needed } = countScores(policy, settings);
  if (scores >= needed) return [];
  if (policy.evidence_from?.length === 0) {
    const remedy = "Make the policy's environments and this environment's evidence_from overlap.";
    return reason("tests no environment whose scores count here", remedy);
  }
  const from = policy.evidence_from ? ` from ${policy.evidence_from.join(" or ")}` : "";
  const missing = needed - scores;
  const purpose = needed === policy.window?.evaluations ? " to fill its window" : "";
  const isAlreadySent = policy.retrying + policy.unjudged_always + policy.unjudged_sampled >= missing;
  return reason(
    `has ${scores} of the ${countOf(needed, "score")} it needs${purpose} for "${version}", ` +
      `by version ${policy.evaluator_version} of "${policy.evaluator}"${from} in the last ${countOf(settings.max_evidence_days, "day")}`,
    isAlreadySent
      ? `Enough executions were sampled, but have no score. Fix the cause of any errors, and label any abstentions. ${JUDGE_WHAT_IS_MISSING} retries errors, and takes more stored runs in place of dismissed ones.`
      : `Have ${countOf(missing, "more execution")} of this version${from} judged. ${JUDGE_WHAT_IS_MISSING} takes them from those that are stored; past that, send more.`,
  );
}

/** A window fires only once the judgments within it are in. Until then it must not pass for lack of an alert. */
function windowAwaitsAlert({ blocking_alerts }: GateFacts, policy: PolicyFacts): GateReason[] {
  const { name, evaluator, measure, window } = policy;
  if (window?.breach_share == null || window.unresolved_breaches === 0) return [];
  if (!isAboveShare(window.breach_share, window)) return [];
  if (blocking_alerts.some((alert) => alert.evaluator === evaluator && alert.measure === measure)) return [];
  const message =
    `Policy "${name}" finds breaches in ${formatShare(window.breach_share)} of its window so far ` +
    `(the limit is ${formatShare(window.share)}), and has yet to fire.`;
  const remedy =
    "Wait for the judgments within the window, or dismiss those that keep failing. It then opens an alert or clears.";
  return [{ code: "evaluation_pending", verdict: "inconclusive", message, remedy, policy: name, evaluator }];
}

function evaluationPending(policy: PolicyFacts): GateReason[] {
  const { evaluator, awaiting_spans = 0, awaiting_sweep, awaiting_judgment, being_applied } = policy;
  const waits = [
    awaiting_spans > 0 && `${countOf(awaiting_spans, "unfinished trace")} to wait for`,
    awaiting_sweep > 0 && `${countOf(awaiting_sweep, "execution")} to sweep`,
    awaiting_judgment > 0 && `${countOf(awaiting_judgment, "execution")} to judge`,
    being_applied && "earlier scores to test against its policies",
  ].filter(Boolean);
  if (waits.length === 0) return [];
  const message = `"${evaluator}" still has ${waits.join(" and ")}.`;
  const remedy =
    "Evaluate now and ask again when that sweep is done, as --wait does. If it never ends, check the worker.";
  return [{ code: "evaluation_pending", verdict: "inconclusive", message, remedy, evaluator }];
}
