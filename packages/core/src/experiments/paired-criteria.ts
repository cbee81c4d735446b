// The criteria that set the candidate against the baseline, on the gated split.

import { Decimal } from "decimal.js";
import { casesToSettle, pairedDifference } from "../statistics/paired-difference.ts";
import { phrase, phraseOf, sentences } from "../wording/phrase.ts";
import type { RunResult } from "./assess-run.ts";
import { type CasePair, differencesInSuccess } from "./compare.ts";
import { describeDifference, type Finding, inconclusive, passIf, tooFewCases } from "./criterion.ts";
import { costPerSuccess, latencyOf } from "./report.ts";

export const FEWEST_CASES_IN_A_SLICE = 20;
const NO_PAIRS = phrase("criterion.no_pairs");

/** A margin of 0 asks for superiority. */
export function checkDifference(pairs: readonly CasePair[], marginPoints: number): Finding {
  const seen = differencesInSuccess(pairs);
  const difference = pairedDifference(seen);
  if (!difference) return inconclusive(NO_PAIRS);
  const bound = -marginPoints / 100;
  const by = describeDifference(difference, seen.n);
  const verdict = difference.low > bound ? "pass" : difference.high < bound ? "fail" : "inconclusive";
  const message = marginPoints
    ? phrase("criterion.margin", { by, margin: marginPoints, verdict })
    : phrase("criterion.moved", { by, shows: verdict });
  if (verdict !== "inconclusive") return passIf(verdict === "pass", message);
  return tooFewCases(message, seen.n, casesToSettle(seen, bound));
}

export function checkNoMajorRegression(pairs: readonly CasePair[], majorPoints: number): Finding {
  const seen = differencesInSuccess(pairs);
  const difference = pairedDifference(seen);
  if (!difference) return inconclusive(NO_PAIRS);
  const by = describeDifference(difference, seen.n);
  if (-difference.estimate * 100 >= majorPoints - 1e-9) {
    if (difference.high < 0) return passIf(false, phrase("criterion.moved", { by, shows: "major" }));
    return tooFewCases(phrase("criterion.moved", { by, shows: "maybe_major" }), seen.n, casesToSettle(seen, 0));
  }
  if (seen.n >= FEWEST_CASES_IN_A_SLICE) return passIf(true, phrase("criterion.moved", { by, shows: "no_major" }));
  return tooFewCases(phrase("criterion.moved", { by, shows: "too_small" }), seen.n, FEWEST_CASES_IN_A_SLICE);
}

/** Only the cases that both ran, or a cheaper mix of cases would pass for a cheaper agent. */
function sharedRuns(pairs: readonly CasePair[]): [RunResult[], RunResult[]] {
  const shared = pairs.filter(
    ({ baseline, candidate, isChanged }) => baseline.length && candidate.length && !isChanged,
  );
  return [shared.flatMap(({ baseline }) => baseline), shared.flatMap(({ candidate }) => candidate)];
}

function findUnrecorded(sides: RunResult[][], field: "cost_usd" | "latency_ms"): Finding | undefined {
  const unrecorded = sides.flat().filter((run) => run[field] === null);
  const { length } = unrecorded;
  if (length > 0 && unrecorded.every(({ is_missing }) => is_missing))
    return inconclusive(phrase("criterion.runs_to_come", { runs: length }));
  return length > 0 ? inconclusive(phrase("criterion.unrecorded", { field, runs: length })) : undefined;
}

export function checkCostIncrease(pairs: readonly CasePair[], percentage: string): Finding {
  const sides = sharedRuns(pairs);
  const [before, after] = sides.map(costPerSuccess);
  const unpriced = sides.flat().filter(({ is_unpriced }) => is_unpriced).length;
  if (unpriced > 0) return inconclusive(phrase("criterion.unpriced", { runs: unpriced }));
  if (!before || !after) return findUnrecorded(sides, "cost_usd") ?? inconclusive(phrase("criterion.no_cost"));
  const dollars = (amount: Decimal): string => amount.toSignificantDigits(4).toFixed();
  return passIf(
    after
      .toSignificantDigits(15)
      .lte(before.times(new Decimal(Number.parseFloat(percentage)).div(100).plus(1)).toSignificantDigits(15)),
    phrase("criterion.cost", { after: dollars(after), before: dollars(before), limit: percentage }),
  );
}

export function checkLatencyIncrease(pairs: readonly CasePair[], limitMs: number): Finding {
  const sides = sharedRuns(pairs);
  const [before, after] = sides.map((runs) => latencyOf(runs)?.p95);
  const unrecorded = findUnrecorded(sides, "latency_ms");
  if (unrecorded || before === undefined || after === undefined) return unrecorded ?? inconclusive(NO_PAIRS);
  const message = phrase("criterion.latency", { after: Math.round(after), before: Math.round(before), limit: limitMs });
  return passIf(after - before <= limitMs, message);
}

/** Nothing that is missing may help a version through. Undefined when nothing is. */
export function findGaps(pairs: readonly CasePair[]): Finding | undefined {
  const unjudged = pairs
    .flatMap(({ baseline, candidate }) => [...baseline, ...candidate])
    .filter(({ status }) => status === "unjudged");
  const skipped = pairs.filter(({ candidate }) => candidate.length === 0);
  const changed = pairs.filter(({ isChanged }) => isChanged);
  const gaps = [
    pairs.length === 0 && phrase("criterion.empty_split"),
    unjudged[0] &&
      phrase("criterion.gap_unjudged", {
        runs: unjudged.length,
        example: unjudged[0].case_id,
        cause: unjudged[0].cause ? phraseOf({ ...unjudged[0], cause: unjudged[0].cause }, "cause") : null,
      }),
    skipped[0] && phrase("criterion.gap_skipped", { cases: skipped.length, example: skipped[0].case_id }),
    changed[0] && phrase("criterion.gap_changed", { cases: changed.length, example: changed[0].case_id }),
  ];
  return gaps.some(Boolean) ? inconclusive(sentences(...gaps)) : undefined;
}
