import { countOf, formatShare } from "./english.ts";
import { IDLE } from "./gate.ts";
import { count, t, when, words } from "./template.ts";

type Metric = { evaluator: string; measure: string };
type LeftOut = Metric & { runs: number; weight: number };
const metric = (p: Metric): string => `${p.measure} of "${p.evaluator}"`;
const points = (difference: number): string => String(Number((difference * 100).toFixed(1)));
const risk = (p: LeftOut): string =>
  `They could hide a drop of ${points(p.weight)} points on ${metric(p)}, which could take the candidate past its margin.`;

/** What holds a rollout, each with its remedy, and what stops it. */
export const ROLLOUTS = {
  "metric.idle": (p: { state: keyof typeof IDLE }) => IDLE[p.state],
  "metric.carried_harm": (p: Metric & { margin: number }) =>
    `With the scores from before its interval started again, the candidate is worse on ${metric(p)} by more than the margin of ${points(p.margin)} points.`,
  "metric.interval": (p: Metric & { margin: number; bounds: [number, number] | null }) =>
    `The candidate's difference on ${metric(p)} ${p.bounds ? `lies between ${p.bounds.map(points).join(" and ")} points` : "is not known yet"}; the margin is ${points(-p.margin)}.`,
  "metric.judged_margin": (p: { margin: number }) =>
    `Allowing for the judge's mistakes, that is ${points(-p.margin)} in its scores.`,
  "metric.no_pass_rate": t`names no passing scores for "${"measure"}", and basis: truth needs a pass rate. Name them, or leave the basis out`,
  "hold.judge_unmeasured": t`The labels don't show that ${metric} tells bad runs from good ones, so its scores can't bound the true difference.`,
  "hold.judge_differs": t`The labels show that ${metric} errs otherwise on the candidate than on other versions, so its scores can't bound the true difference.`,
  "remedy.measure_judge":
    "Label more of this agent's runs, drawn at random or by class and bad ones among them. If the judge misses those, improve it.",
  "remedy.mend_judge": "Improve the judge until it errs alike on both versions, or stop the rollout and guard a rule.",
  "remedy.widen_margin": "More labels measure the judge more closely, which can widen the margin in its scores.",
  "hold.unjudged": (p: Metric & { arm: string; unjudged: number; sampled: number; limit: number }) =>
    `"${p.evaluator}" failed or abstained on ${p.measure} for ${p.unjudged} of the ${p.arm === "stable" ? "stable version" : "candidate"}'s ${countOf(p.sampled, "sampled run or conversation", "sampled runs or conversations")} (the limit is ${formatShare(p.limit)}).`,
  "hold.undecided": (p: { shadow: boolean; candidate: number; stable: number; waiting: number }) =>
    `This step has ${p.shadow ? countOf(p.candidate, "pair") : `${countOf(p.candidate, "score")} of the candidate and ${p.stable.toLocaleString("en-US")} of the stable version`}${p.waiting > 0 ? `, and ${p.waiting.toLocaleString("en-US")} more waiting for a judgment or for a conversation to end` : ""}.`,
  "remedy.more_scores": t`Wait for more scores, or sample more. If none come, check the runs' environment and slices, and ${when("shadow", "that shadow runs carry shadow_of, and that both runs are sampled", "that runs name their version")}.`,
  "hold.shadows_missing": t`${count("runs", "sampled live run has", "sampled live runs have")} no shadow. ${risk}`,
  "remedy.shadows_missing":
    "Record every shadow with its version, and one that gave no answer as a timeout. If you shadow only some requests on purpose, start a rollout that gives their share.",
  "hold.versions_missing": t`${count("runs", "sampled run names", "sampled runs name")} no version, and may be the candidate's. ${risk}`,
  "remedy.versions_missing":
    "Name the version on every run, also on one that crashes. Those without weigh less as others come.",
  "hold.plan_pending": "Its plan waits for a second person.",
  "hold.plan_refused": "Its plan was not approved.",
  "remedy.start_another": "Stop it, and start another.",
  "stop.manual": (p: { by: string; reason: string | null }) => `${p.by} stopped it${p.reason ? `: ${p.reason}` : "."}`,
  "stop.block": (p: { id: string; measure: string | null; evaluator: string | null }) =>
    `A block ${p.measure ? `on ${p.measure} of "${p.evaluator}"` : "from another rollout"} binds the candidate (alert ${p.id}).`,
  "remedy.sample_again": "Have it sample this traffic again, or stop the rollout and start one with other metrics.",
  "hold.unavailable": t`"${"evaluator"}" ${words("why")}.`,
  "hold.judge_behind": t`"${"evaluator"}" has failed on a sampled run or is late with it, and no later score counts before it.`,
  "remedy.check_provider": "Check its provider. Crivo tries again by itself.",
  "remedy.settle_unjudged":
    "Fix the cause and retry those evaluations, give their runs a gold label, or dismiss them with a reason.",
  "stop.rolled_back": t`"${"version"}" was rolled back out of ${"environment"}.`,
  "stop.moved": t`"${"version"}" was moved into ${"environment"}.`,
  "stop.reported": (p: { run: string; failure: string | undefined }) =>
    `The candidate's run "${p.run}" reported the hard failure ${p.failure}.`,
  "stop.scored": t`"${"evaluator"}" scored a hard failure on ${"measure"} for the candidate's run "${"run"}".`,
  "metric.no_measure": t`has no measure "${"measure"}" in its current version`,
  "metric.shadowed_conversations":
    "scores conversations, and nobody talks to a shadow. Give the rollout only canary steps, or leave this measure out",
  "metric.no_sample": t`takes no random sample of "${"agent"}" in ${"environment"}`,
  "hold.worker_stalled": "No worker is running, so the latest traffic has not been looked at.",
  "remedy.start_worker": "Start the worker.",
  "remedy.await_stop": "The worker stops it at its next look. Stop it yourself if the worker is down.",
  "stop.retired": t`${"environment"} was retired.`,
};
