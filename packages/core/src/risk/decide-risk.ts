import { isFairDraw } from "../statistics/fair-draw.ts";
import { ANYTIME, ONE_LOOK } from "../statistics/rate-bounds.ts";
import { breachesOf, type Counts, NO_LABELS, type RiskFacts, type Stretch, unknownOf } from "./facts.ts";
import { boundJudgeErrors, type JudgeErrors } from "./judge-errors.ts";

/** How a bound was reached: from the scores as they stand, or in one of the ways that allow for a judge's errors. */
export const ROUTES = ["scores", "as_flagged", "flags_reviewed", "own_labels"] as const;
export type Route = (typeof ROUTES)[number];

export type RiskVerdict = "pass" | "fail" | "inconclusive";

export type Bounds = { low: number; high: number; lowBy: Route; highBy: Route };

export type RiskDecision = Bounds & {
  verdict: RiskVerdict;
  /** What the bounds are of: the whole sample or, if `hasTurned`, a latest stretch that is worse. */
  stretch: Stretch;
  hasTurned: boolean;
  /** Null where the scores are taken as they stand. */
  errors: JudgeErrors | null;
};

export type RiskQuestion = Pick<
  RiskFacts,
  "at_most" | "confidence" | "basis" | "is_judge" | "is_cut" | "whole" | "recent" | "judge_errors"
>;

/** The chance of a wrong pass, and that of a wrong failure, are each split in these shares, which add up to 1. */
const HIGH = { flags: 0.15, uncleared: 0.2, catches: 0.2, fewestAlarms: 0.15, own: 0.3 };
const LOW = { flags: 0.2, confirmed: 0.3, mostAlarms: 0.25, own: 0.25 };

/**
 * A sample that only grows takes most of its share. One that slides, as a cut sample and the 8 stretches do, is new at
 * every score, so each takes a two-hundredth, spread over this many scores. One that is thinned grows too, but anew
 * each time that new traffic lowers its rate, so the rest is spread over 55 of those.
 */
const GROWING_SHARE = 0.9;
const MOST_SCORES = 5e6;
const SLIDING_SHARE = 0.005 / MOST_SCORES;
const THINNED_SHARE = 0.001;

/**
 * Each new trial of a case may replace the one that counts, which redraws a sample that does not grow. So a lucky pick
 * never helps to pass, nor an unlucky one to fail.
 */
function boundOn({ runs, thinned, luck }: Counts, side: "upper" | "lower", alpha: number, slides: boolean): Bound {
  const bound = (slides ? ONE_LOOK : ANYTIME)[side];
  const part = slides ? SLIDING_SHARE : thinned > 0 ? THINNED_SHARE : GROWING_SHARE;
  const shift = side === "upper" ? Math.max(0, luck) : Math.min(0, luck);
  return (events, share) => bound(Math.max(0, events + shift), runs, alpha * share * part);
}
type Bound = (events: number, share: number) => number;

export function measureJudge({ basis, is_judge, confidence, judge_errors }: RiskQuestion): JudgeErrors | null {
  if (!is_judge || basis === "judged") return null;
  const alpha = 1 - confidence;
  return boundJudgeErrors(judge_errors, {
    catches: alpha * HIGH.catches,
    fewestAlarms: alpha * HIGH.fewestAlarms,
    mostAlarms: alpha * LOW.mostAlarms,
  });
}

/** A caller that asks many times about one judge passes what `measureJudge` gave. */
export function decideRisk(risk: RiskQuestion, errors: JudgeErrors | null = measureJudge(risk)): RiskDecision {
  const { at_most, confidence, whole, recent, is_cut } = risk;
  const alpha = 1 - confidence;
  const limit = at_most ?? 1;
  const conclude = (stretch: Stretch, bounds: Bounds): RiskDecision => ({
    ...bounds,
    high: Math.max(bounds.high, bounds.low),
    verdict: bounds.low > limit ? "fail" : bounds.high <= limit ? "pass" : "inconclusive",
    stretch,
    hasTurned: stretch !== whole,
    errors,
  });
  const overall = { ...boundAbove(whole, errors, alpha, is_cut), ...boundBelow(whole, errors, alpha, is_cut) };
  if (overall.low > limit) return conclude(whole, overall);

  // The whole sample must pass too, so a stretch's upper bound can only withhold a pass, and takes no share.
  const boundsOf = (stretch: Stretch): Bounds => ({
    ...boundAbove(stretch, errors, alpha, false),
    ...boundBelow({ counts: stretch.counts }, errors, alpha, true),
  });
  const failed = recent.findLast(({ counts }) => boundBelow({ counts }, errors, alpha, true).low > limit);
  if (failed) return conclude(failed, boundsOf(failed));
  const turned = findTurn(whole.counts, recent);
  const latest = turned && boundsOf(turned);
  return turned && latest && latest.high > overall.high ? conclude(turned, latest) : conclude(whole, overall);
}

/** The runs that anything speaks against. Reviews don't lower it, or the newest flags would always look like a turn. */
const suspectsOf = (counts: Counts): number => counts.flagged + counts.missed + counts.filled + unknownOf(counts);

/** Of the stretches with more suspect runs than a fair draw from the whole would have, the one that stands out most. */
function findTurn(whole: Counts, recent: readonly Stretch[]): Stretch | undefined {
  // A thin sample of a long past may lack the latest runs, so the share is never quite 0.
  const share = (suspectsOf(whole) - whole.unsampled + 0.5) / (whole.runs - whole.unsampled + 1);
  const excess = ({ counts }: Stretch): number => (suspectsOf(counts) - counts.runs * share) / Math.sqrt(counts.runs);
  return recent
    .filter((one) => excess(one) > 0 && !isFairDraw(suspectsOf(one.counts), one.counts.runs, share))
    .sort((a, b) => excess(b) - excess(a))[0];
}

/** Random labels that hold far fewer flags than the sample were drawn before the version changed, or not at random. */
function representativeLabels({ counts, labels = NO_LABELS }: Stretch): typeof labels {
  const scored = counts.runs - counts.filled - unknownOf(counts);
  const share = scored > 0 ? counts.flagged / scored : 0;
  const lacksFlags = labels.flagged < labels.judged * share && !isFairDraw(labels.flagged, labels.judged, share);
  return lacksFlags ? NO_LABELS : labels;
}

export function boundAbove(
  stretch: Stretch,
  errors: JudgeErrors | null,
  alpha: number,
  slides: boolean,
): Pick<Bounds, "high" | "highBy"> {
  const { counts } = stretch;
  const upper = boundOn(counts, "upper", alpha, slides);
  const uncleared = breachesOf(counts) + unknownOf(counts);
  if (!errors) return { high: upper(uncleared, 1), highBy: "scores" };

  const labels = representativeLabels(stretch);
  // A queue draws from the judged runs, so its labels say nothing of traffic that was never sampled.
  const unseen = counts.unsampled / Math.max(1, counts.runs);
  const own = ANYTIME.upper(labels.bad + labels.unanswered, labels.runs, alpha * HIGH.own);
  let [high, highBy]: [number, Route] = [unseen + (1 - unseen) * own, "own_labels"];
  const { catches, false_alarms } = errors;
  if (catches === 0) return { high, highBy };
  // Whatever the order of review, every bad run that the judge flagged stays uncleared.
  const reviewed = upper(uncleared, HIGH.uncleared) / catches;
  if (reviewed < high) [high, highBy] = [reviewed, "flags_reviewed"];

  // False alarms are taken off here, so flags that people cleared must stay in. Fewer flags than the judge's false
  // alarms, or more confirmed ones than this leaves, would mean that it errs otherwise on this version.
  const real = upper(suspectsOf(counts), HIGH.flags) - false_alarms.low;
  if (real <= 0 || catches <= false_alarms.low) return { high, highBy };
  const known = upper(counts.confirmed + counts.missed, HIGH.uncleared) / catches;
  const asFlagged = Math.max(real / (catches - false_alarms.low), known);
  return asFlagged < high ? { high: asFlagged, highBy: "as_flagged" } : { high, highBy };
}

export function boundBelow(
  { counts, labels = NO_LABELS }: Stretch,
  errors: JudgeErrors | null,
  alpha: number,
  slides: boolean,
): Pick<Bounds, "low" | "lowBy"> {
  const lower = boundOn(counts, "lower", alpha, slides);
  if (!errors) return { low: lower(breachesOf(counts), 1), lowBy: "scores" };

  let [low, lowBy]: [number, Route] = [lower(counts.confirmed + counts.missed, LOW.confirmed), "flags_reviewed"];
  const seen = 1 - counts.unsampled / Math.max(1, counts.runs);
  // Until an unflagged run is labelled, nothing shows by how much the draw favoured flags.
  const isOfFlags = labels.judged > 0 && labels.flagged >= labels.judged;
  const own = isOfFlags ? 0 : seen * ANYTIME.lower(labels.bad, labels.runs, alpha * LOW.own);
  if (own > low) [low, lowBy] = [own, "own_labels"];
  const mostAlarms = errors.false_alarms.high;
  if (mostAlarms >= 1) return { low, lowBy };
  // People outrank the judge, so it can't show more bad runs than they have left uncleared.
  const real = (lower(counts.flagged, LOW.flags) - mostAlarms) / (1 - mostAlarms);
  const asFlagged = real > low ? Math.min(real, lower(breachesOf(counts), LOW.flags)) : 0;
  return asFlagged > low ? { low: asFlagged, lowBy: "as_flagged" } : { low, lowBy };
}
