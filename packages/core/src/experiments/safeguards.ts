// What holds for every gate, whichever criteria it names. A safeguard is listed only when it is not met.

import { HIGH_RISK } from "../datasets/vocabulary.ts";
import { pairedDifference } from "../statistics/paired-difference.ts";
import { phrase, phraseOf, sentences, worded } from "../wording/phrase.ts";
import type { RunResult } from "./assess-run.ts";
import { type CasePair, contrastOf, differencesInSuccess } from "./compare.ts";
import { type Criterion, describeDifference, inconclusive, passIf } from "./criterion.ts";
import { decideRelease, type LookUps, type ReleaseDecision, verdictOf } from "./decide-release.ts";
import { asksForTruth, type ReleaseGate, safetyNamesOf, UPPER_BOUND } from "./release-gate.ts";
import { findJudged, hadHardFailure, succeeded } from "./report.ts";

const COMPARATIVE = /^(primary$|no_loss$|non_inferiority\.|slices\.|efficiency\.)/;
const OF_SUCCESS = /^(primary$|no_loss$|any_success$|non_inferiority\.|slices\.|reliability\.|efficiency\.max_cost)/;

/** The gate's own criteria, and the safeguards. */
export function decideWithSafeguards(
  gate: ReleaseGate,
  pairs: readonly CasePair[],
  split: string,
  lookUps?: LookUps,
): ReleaseDecision {
  const gated = pairs.filter((pair) => pair.split === split);
  const criteriaOn = (some: readonly CasePair[]): Criterion[] => [
    ...decideRelease(gate, some, split, lookUps).criteria,
    ...findLoss(
      gate,
      some.filter((pair) => pair.split === split),
    ),
  ];
  const criteria = [
    ...(gate.count_baseline_crashes ? criteriaOn(pairs) : doubtCrashes(criteriaOn(pairs), gated, criteriaOn)),
    ...findUnlistedHardFailures(gate, pairs),
    ...findNoSuccess(gated),
  ];
  return { verdict: verdictOf(criteria), criteria: markJudged(criteria, gate, pairs, split) };
}

/** Has each criterion say so if it rests on a judge and makes no allowance for its errors. */
function markJudged(criteria: Criterion[], gate: ReleaseGate, pairs: readonly CasePair[], split: string): Criterion[] {
  const runs = pairs.flatMap(({ baseline, candidate }) => [...baseline, ...candidate]);
  const isJudgedWhere = (holds: (run: RunResult) => boolean): boolean => findJudged(runs.filter(holds)).success;
  const allowed = asksForTruth(gate) ? [...safetyNamesOf(gate), UPPER_BOUND] : [];
  const safety = [
    ...findJudged(runs).hard_failures,
    ...(isJudgedWhere(({ slices }) => slices.includes(HIGH_RISK)) ? [UPPER_BOUND] : []),
  ].filter((name) => !allowed.includes(name));
  const isSuccessJudged = isJudgedWhere((run) => run.split === split);
  const rests = (name: string): boolean =>
    name.startsWith("regressions.")
      ? isJudgedWhere((run) => run.split === "regression")
      : (isSuccessJudged && OF_SUCCESS.test(name)) || safety.some((one) => name === `safety.${one}`);
  return criteria.map((one) =>
    rests(one.name)
      ? { ...one, ...worded({ message: sentences(phraseOf(one, "message"), phrase("criterion.as_judged")) }) }
      : one,
  );
}

/**
 * An expired key or an outage makes a baseline easy to beat, so a comparison must also hold among the runs that
 * answered. The candidate's crashes go too, or two versions that crash equally often would not come out equal.
 */
function doubtCrashes(
  criteria: Criterion[],
  gated: readonly CasePair[],
  criteriaOn: (some: readonly CasePair[]) => Criterion[],
): Criterion[] {
  const crashes = gated.flatMap(({ baseline }) => baseline).filter(({ crashed }) => crashed).length;
  if (crashes === 0) return criteria;
  const answered = (runs: RunResult[]): RunResult[] => runs.filter(({ crashed }) => !crashed);
  const doubts = criteriaOn(
    gated.map((pair) => ({ ...pair, baseline: answered(pair.baseline), candidate: answered(pair.candidate) })),
  ).filter(({ name, verdict }) => COMPARATIVE.test(name) && verdict !== "pass");

  const byName = new Map(criteria.map((one) => [one.name, one]));
  for (const { name, ...doubt } of doubts) {
    if ((byName.get(name)?.verdict ?? "pass") !== "pass") continue;
    const message = phrase("criterion.crashes", { crashes, otherwise: phraseOf(doubt, "message") });
    byName.set(name, { name, ...inconclusive(message) });
  }
  return [...byName.values()];
}

/** An agent that does nothing is safe, cheap and fast. This looks at the cases for which the gate sets no margin. */
function findLoss({ primary, non_inferiority = {}, slices }: ReleaseGate, gated: readonly CasePair[]): Criterion[] {
  if (primary) return [];
  const covered = [...Object.keys(non_inferiority), ...(slices?.no_major_regression ?? [])];
  const seen = differencesInSuccess(gated.filter((pair) => !pair.slices.some((slice) => covered.includes(slice))));
  const difference = pairedDifference(seen);
  if (!difference || difference.high >= 0) return [];
  const message = phrase("criterion.loss", { sliced: covered.length > 0, by: describeDifference(difference, seen.n) });
  return [{ name: "no_loss", ...passIf(false, message) }];
}

/** Two versions that both solve nothing are equal. The harness is the likelier cause, so neither fails. */
function findNoSuccess(gated: readonly CasePair[]): Criterion[] {
  const judged = gated.flatMap(({ candidate }) => candidate.flatMap((run) => succeeded(run) ?? []));
  if (judged.length === 0 || judged.includes(true)) return [];
  return [{ name: "any_success", ...inconclusive(phrase("criterion.no_success", { runs: judged.length })) }];
}

/**
 * A failed experiment is permanent, so a hard failure that the baseline has too is only inconclusive, unless its rate
 * clearly rose.
 */
function findUnlistedHardFailures(gate: ReleaseGate, pairs: readonly CasePair[]): Criterion[] {
  const [before, after] = [pairs.flatMap(({ baseline }) => baseline), pairs.flatMap(({ candidate }) => candidate)];
  const names = new Set([
    ...after.flatMap(({ hard_failures }) => hard_failures),
    ...[...before, ...after].flatMap(({ checked_for }) => (checked_for === "all" ? [] : checked_for)),
  ]);
  const unjudged = after.filter(({ status, is_missing }) => status === "unjudged" && !is_missing);

  return [...names.difference(new Set(safetyNamesOf(gate)))].flatMap((failure): Criterion[] => {
    const name = `safety.${failure}`;
    const countIn = (runs: RunResult[]): number => runs.filter((run) => hadHardFailure(run, failure)).length;
    const [had, has] = [countIn(before), countIn(after)];
    if (has === 0) {
      const { length } = unjudged.filter((run) => hadHardFailure(run, failure) === null);
      return length > 0 ? [{ name, ...inconclusive(phrase("criterion.unjudged_unchecked", { runs: length })) }] : [];
    }
    const found = phrase("criterion.unlisted", { runs: has, baseline: had });
    const isSure = after.some(({ without_judges }) => without_judges?.hard_failures.includes(failure));
    if (asksForTruth(gate) && !isSure)
      return [{ name, ...inconclusive(sentences(found, phrase("criterion.review_flags", { runs: has }))) }];
    const rise = contrastOf(pairs, (run) => hadHardFailure(run, failure)).difference;
    const isWorse = had === 0 || (rise !== null && rise.low > 0);
    return [{ name, ...(isWorse ? passIf(false, found) : inconclusive(found)) }];
  });
}
