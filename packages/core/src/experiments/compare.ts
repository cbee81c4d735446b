import { z } from "zod";
import { NO_SPLIT } from "../datasets/vocabulary.ts";
import { groupByEach, mapGroups } from "../statistics/groups.ts";
import { type Differences, pairedDifference, summarizeDifferences } from "../statistics/paired-difference.ts";
import { sum } from "../statistics/sum.ts";
import { estimateSchema } from "../statistics/wilson.ts";
import type { RunResult } from "./assess-run.ts";
import { bySplit, failedBy, succeeded } from "./report.ts";

/** Candidate minus baseline, counted in cases. */
const contrastSchema = z.object({
  paired_cases: z.int(),
  difference: estimateSchema.nullable(),
  improved: z.int(),
  regressed: z.int(),
});
export type Contrast = z.output<typeof contrastSchema>;

const splitComparisonSchema = contrastSchema.extend({
  /** Those with a judged run on one side at most, and those that changed between the two. */
  unpaired_cases: z.int(),
  /** Cases whose content was not the same for both sides. They are never paired. */
  changed_cases: z.array(z.string()),
  slices: z.record(z.string(), contrastSchema),
  /** The share of runs that failed in each way; here a rise is bad. */
  failure_modes: z.record(z.string(), estimateSchema.nullable()),
  /** By `evaluator.measure`, scaled so that 0 is the worst score and 1 the best. */
  measures: z.record(z.string(), contrastSchema),
  /** The cases whose rate of success moved, the worst regression first. */
  flipped: z.array(z.object({ case_id: z.string(), baseline: z.number(), candidate: z.number() })),
});
export type SplitComparison = z.output<typeof splitComparisonSchema>;

/** The figures at the top are those of `split`. */
export const comparisonSchema = splitComparisonSchema.extend({
  split: z.string(),
  splits: z.record(z.string(), splitComparisonSchema),
});
export type Comparison = z.output<typeof comparisonSchema>;

/** One case, with each side's runs of it. Either side may have none. */
export type CasePair = {
  case_id: string;
  split: string;
  slices: string[];
  isChanged: boolean;
  baseline: RunResult[];
  candidate: RunResult[];
};

type Observe = (result: RunResult) => number | boolean | null | undefined;

export function pairCases(baseline: readonly RunResult[], candidate: readonly RunResult[]): CasePair[] {
  const before = Map.groupBy(baseline, ({ case_id }) => case_id);
  const after = Map.groupBy(candidate, ({ case_id }) => case_id);
  return [...new Set([...before.keys(), ...after.keys()])].map((case_id) => {
    const sides = { baseline: before.get(case_id) ?? [], candidate: after.get(case_id) ?? [] };
    const runs = [...sides.candidate, ...sides.baseline];
    return {
      case_id,
      split: runs.find(({ split }) => split !== NO_SPLIT)?.split ?? NO_SPLIT,
      slices: [...new Set(runs.flatMap(({ slices }) => slices))],
      isChanged: new Set(runs.flatMap(({ case_digest }) => case_digest ?? [])).size > 1,
      ...sides,
    };
  });
}

/** Each case's mean on both sides, for the cases in which both sides have something to observe. */
function pairedMeans(pairs: readonly CasePair[], observe: Observe): SplitComparison["flipped"] {
  const meanOf = (runs: RunResult[]): number | undefined => {
    const values = runs.flatMap((run) => observe(run) ?? []).map(Number);
    return values.length > 0 ? sum(values) / values.length : undefined;
  };
  return pairs.flatMap(({ case_id, isChanged, ...sides }) => {
    const [baseline, candidate] = [meanOf(sides.baseline), meanOf(sides.candidate)];
    return isChanged || baseline === undefined || candidate === undefined ? [] : [{ case_id, baseline, candidate }];
  });
}

export function differencesInSuccess(pairs: readonly CasePair[]): Differences {
  return summarizeDifferences(pairedMeans(pairs, succeeded).map(({ baseline, candidate }) => candidate - baseline));
}

export function contrastOf(pairs: readonly CasePair[], observe: Observe = succeeded): Contrast {
  const differences = pairedMeans(pairs, observe).map(({ baseline, candidate }) => candidate - baseline);
  return {
    paired_cases: differences.length,
    difference: pairedDifference(summarizeDifferences(differences)),
    improved: differences.filter((difference) => difference > 1e-12).length,
    regressed: differences.filter((difference) => difference < -1e-12).length,
  };
}

function compareSplit(pairs: readonly CasePair[]): SplitComparison {
  const contrast = contrastOf(pairs);
  const runs = pairs.flatMap(({ baseline, candidate }) => [...baseline, ...candidate]);
  const slices = groupByEach(pairs, (pair) => pair.slices);
  const modes = groupByEach(runs, ({ failure_mode }) => (failure_mode ? [failure_mode] : []));
  const measures = groupByEach(runs, ({ scaled }) => Object.keys(scaled));
  return {
    ...contrast,
    unpaired_cases: pairs.length - contrast.paired_cases,
    changed_cases: pairs.filter(({ isChanged }) => isChanged).map(({ case_id }) => case_id),
    slices: mapGroups(slices, (slice) => contrastOf(slice)),
    failure_modes: mapGroups(modes, (_, mode) => contrastOf(pairs, (run) => failedBy(run, mode)).difference),
    measures: mapGroups(measures, (_, measure) => contrastOf(pairs, ({ scaled }) => scaled[measure])),
    flipped: pairedMeans(pairs, succeeded)
      .filter(({ baseline, candidate }) => baseline !== candidate)
      .sort((a, b) => a.candidate - a.baseline - (b.candidate - b.baseline)),
  };
}

export function comparePairs(pairs: readonly CasePair[], split: string): Comparison {
  const splits = mapGroups(bySplit(pairs), compareSplit);
  return { split, ...(splits[split] ?? compareSplit([])), splits };
}
