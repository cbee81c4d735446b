import type { LabelledVerdicts } from "../risk/facts.ts";
import { boundJudgeErrors, boundMisses } from "../risk/judge-errors.ts";
import { marginVerdict } from "../statistics/running-difference.ts";
import type { Stage } from "./plan.ts";
import type { Allowance, MetricEvidence } from "./rollout.ts";
import { type Observation, type Weight, weighScores } from "./weigh-scores.ts";

export type TrueWeight = Weight & Pick<MetricEvidence, "allowance" | "judged_margin">;

/**
 * A judge that errs alike on both versions shows a true difference in a pass rate times its catch rate less its rate of
 * false alarms. If the candidate's own labels say that it errs otherwise there, no such factor exists.
 */
function allowFor(labels: LabelledVerdicts[], alpha: number): Allowance {
  const each = alpha / 4;
  const errors = boundJudgeErrors(labels, { catches: each, fewestAlarms: each, mostAlarms: each });
  const low = errors.catches - errors.false_alarms.high;
  const high = Math.max(low, 1 - boundMisses(labels, each) - errors.false_alarms.low);
  return { labels, ...errors, shows: low > 0 && errors.source !== "dropped" ? { low, high } : null };
}

/**
 * Weighs a metric on `basis: truth`, with half of `alpha` for the judge's bounds. The factor holds for the judge's own
 * scores, `judged`: clearing only the candidate's false alarms would tilt them. People outrank the judge, so `tested`,
 * which has their labels, must clear the whole margin too, and can show harm by itself.
 */
export function weighTruth(
  { tested, judged }: Record<"tested" | "judged", readonly Observation[]>,
  labels: LabelledVerdicts[],
  { stage, alpha, margin }: { stage: Stage; alpha: number; margin: number },
): TrueWeight {
  const allowance = allowFor(labels, alpha / 2);
  const { shows } = allowance;
  const labelled = { ...weighScores(tested, { stage, alpha: alpha / 2, margin }), allowance, judged_margin: null };
  if (labelled.verdict === "harm") return labelled;
  if (!shows) return { ...labelled, verdict: "undecided" };

  const own = weighScores(judged, { stage, alpha: alpha / 2, margin: margin * shows.high });
  const against = ({ interval }: Weight, share: number): Weight["verdict"] =>
    marginVerdict(interval && { low: interval.lower, high: interval.upper }, margin * share);
  if (own.verdict === "harm" && against(labelled, shows.high) === "harm")
    return { ...own, allowance, judged_margin: margin * shows.high };
  const isCleared = against(own, shows.low) === "cleared";
  if (isCleared && labelled.verdict !== "cleared") return labelled;
  return { ...own, verdict: isCleared ? "cleared" : "undecided", allowance, judged_margin: margin * shows.low };
}
