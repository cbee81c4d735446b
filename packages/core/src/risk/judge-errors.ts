import { ANYTIME, leastRuledOut } from "../statistics/rate-bounds.ts";
import { sum } from "../statistics/sum.ts";
import { type Phrase, phrase } from "../wording/phrase.ts";
import type { LabelledVerdicts } from "./facts.ts";

/** What the labels establish of a judge. Each bound is wrong with the chance that it was given. */
export type JudgeErrors = {
  /** The least share of bad runs that it flags. */
  catches: number;
  /** The share of good runs that it flags. */
  false_alarms: { low: number; high: number };
  /** The labels behind those, to the nearest whole one. */
  bad_labels: number;
  good_labels: number;
  /** `carried` includes labels on other versions; `dropped` leaves those out, since the version's own disagree. */
  source: "own" | "carried" | "dropped";
};

export type ErrorAlphas = { catches: number; fewestAlarms: number; mostAlarms: number };

/** Of the labelled runs of one class, those with the verdict in question and the rest, whose chance was `odds` times theirs. */
type Tally = { hits: number; others: number; odds: number };

const GRID = 400;

/** Agreement is tested loosely, since dropping carried labels only ever asks for more evidence. */
const DISAGREEMENT_ALPHA = 0.1;

/** The least share that has the verdict. The tallies' likelihoods multiply, so draws with any odds can be pooled. */
function leastShare(tallies: readonly Tally[], alpha: number): number {
  const [hits, others] = [sum(tallies.map((one) => one.hits)), sum(tallies.map((one) => one.others))];
  if (hits === 0) return 0;
  if (tallies.every(({ odds }) => odds === 1)) return ANYTIME.lower(hits, hits + others, alpha);
  const logLikelihood = (share: number): number => {
    let total = 0;
    for (const one of tallies) {
      const seen = share / (share + (1 - share) * one.odds);
      total += one.hits * Math.log(seen) + one.others * Math.log1p(-seen);
    }
    return total;
  };
  const isRuledOut = (rest: number): boolean => {
    const base = logLikelihood(1 - rest);
    let mixture = 0;
    for (let step = 0.5; step < GRID; step++) mixture += Math.exp(logLikelihood(1 - (rest * step) / GRID) - base);
    return mixture / GRID >= 1 / alpha;
  };
  return 1 - leastRuledOut(0, isRuledOut);
}

/** A draw without an answer counts wherever it lowers the share. */
function leastOf(
  labels: readonly LabelledVerdicts[],
  truth: "bad" | "good",
  verdict: "flagged" | "passed",
  alpha: number,
): number {
  const tallies = labels.map((one): Tally => {
    const other = verdict === "flagged" ? one.passed : one.flagged;
    const odds = verdict === "flagged" ? one.odds : 1 / one.odds;
    // Odds above 1 may only mean that no run with the least chance has had the other verdict yet, so they are thinned away.
    const others = (other[truth] + other.unanswered) / Math.max(1, odds);
    return { hits: one[verdict][truth], others, odds: Math.min(1, odds) };
  });
  return leastShare(tallies, alpha);
}

function measure(labels: readonly LabelledVerdicts[], alphas: ErrorAlphas): Omit<JudgeErrors, "source"> {
  const count = (truth: "bad" | "good"): number =>
    Math.round(sum(labels.map(({ flagged, passed }) => flagged[truth] + passed[truth])));
  return {
    catches: leastOf(labels, "bad", "flagged", alphas.catches),
    false_alarms: {
      low: leastOf(labels, "good", "flagged", alphas.fewestAlarms),
      high: 1 - leastOf(labels, "good", "passed", alphas.mostAlarms),
    },
    bad_labels: count("bad"),
    good_labels: count("good"),
  };
}

/** Labels on other versions are carried over, unless the version's own rule out what they say. */
export function boundJudgeErrors(labels: readonly LabelledVerdicts[], alphas: ErrorAlphas): JudgeErrors {
  const own = labels.filter((one) => one.own);
  if (own.length === labels.length) return { ...measure(labels, alphas), source: "own" };
  const carried = measure(
    labels.filter((one) => !one.own),
    alphas,
  );
  if (own.length === 0) return { ...carried, source: "carried" };
  const disagrees =
    1 - leastOf(own, "bad", "passed", DISAGREEMENT_ALPHA) < carried.catches ||
    1 - leastOf(own, "good", "passed", DISAGREEMENT_ALPHA) < carried.false_alarms.low ||
    leastOf(own, "good", "flagged", DISAGREEMENT_ALPHA) > carried.false_alarms.high;
  return disagrees ? { ...measure(own, alphas), source: "dropped" } : { ...measure(labels, alphas), source: "carried" };
}

/** The least share of bad runs that the judge passes. */
export function boundMisses(labels: readonly LabelledVerdicts[], alpha: number): number {
  return leastOf(labels, "bad", "passed", alpha);
}

type Measured = Omit<JudgeErrors, "source">;

export function describeJudgeErrors({ bad_labels: bad, good_labels: good, catches, false_alarms }: Measured): Phrase {
  return bad + good === 0 ? phrase("risk.unmeasured") : phrase("risk.judge", { bad, good, catches, ...false_alarms });
}
