import { z } from "zod";
import type { Winner } from "../evaluators/winner.ts";
import { describeDifference } from "../experiments/criterion.ts";
import { bySplit, rateOf } from "../experiments/report.ts";
import { mapGroups } from "../statistics/groups.ts";
import { pairedDifference, summarizeDifferences } from "../statistics/paired-difference.ts";
import { sum } from "../statistics/sum.ts";
import { estimateSchema } from "../statistics/wilson.ts";
import { type Phrase, phrase, sentences, worded, wordingField } from "../wording/phrase.ts";
import { type Contender, canBeJudged, isSameModel, modelsNamedBy } from "./contender.ts";
import { ORDERS, type OrderWinners, SHOWN_AS, winnerOfBoth } from "./orders.ts";

/** One trial of one case. A side is undefined while its run has not come. */
export type PairResult = {
  case_id: string;
  split: string;
  baseline: Contender | undefined;
  candidate: Contender | undefined;
  winners: OrderWinners;
  /** Whether the judge gave up on an order. */
  has_failed: boolean;
};

export type PairwiseSetting = {
  evaluator: string;
  /** The model that was asked for, and those that answered. */
  judge_models: readonly string[];
  /** Each version's manifest, `system_under_test` or both. */
  manifests: Record<"baseline" | "candidate", readonly unknown[]>;
};

/** `rate` weighs each case alike, so with several trials it need not be `count / of`. */
const shareSchema = z.object({ count: z.int(), of: z.int(), rate: estimateSchema.nullable() });
export type Share = z.output<typeof shareSchema>;

const tallySchema = z.object({
  /** Counted in pairs, for the candidate. */
  wins: z.int(),
  ties: z.int(),
  losses: z.int(),
  judged_cases: z.int(),
  /** Wins less losses as a share of pairs, averaged over cases: from -1 (the baseline always) to 1. */
  preference: estimateSchema.nullable(),
});
export type Tally = z.output<typeof tallySchema>;

export const pairwiseReportSchema = tallySchema.extend({
  evaluator: z.string(),
  conclusion: z.string(),
  pairs: z.int(),
  /** With wins, ties and losses, these add up to `pairs`. */
  unjudged: z.object({
    missing_run: z.int(),
    baseline_no_output: z.int(),
    candidate_no_output: z.int(),
    both_no_output: z.int(),
    waiting: z.int(),
    error: z.int(),
  }),
  /** Pairs on which both orders agreed. */
  position_consistency: shareSchema,
  /** Of the calls that picked a side, those that picked A. */
  first_position_won: shareSchema,
  /** Of the pairs with a winner and outputs of unequal length. */
  longer_output_won: shareSchema,
  shared_models: z.array(z.object({ version: z.enum(["baseline", "candidate"]), model: z.string() })),
  splits: z.record(z.string(), tallySchema),
  warnings: z.array(z.string()),
  ...wordingField,
});
export type PairwiseReport = z.output<typeof pairwiseReportSchema>;

type JudgedPair = PairResult & { winner: Winner };
type Figures = Omit<PairwiseReport, "conclusion" | "warnings">;

const POINTS: Record<Winner, number> = { baseline: -1, tie: 0, candidate: 1 };

/** Files and experiments both get their pairwise figures here. */
export function reportOnPairs(pairs: readonly PairResult[], setting: PairwiseSetting): PairwiseReport {
  const judged = pairs.flatMap((pair): JudgedPair[] => {
    const winner = winnerOfBoth(pair.winners);
    return winner ? [{ ...pair, winner }] : [];
  });
  const figures: Figures = {
    evaluator: setting.evaluator,
    pairs: pairs.length,
    ...tally(judged),
    unjudged: countUnjudged(pairs.filter(({ winners }) => !winnerOfBoth(winners))),
    position_consistency: shareOf(judged, ({ winners }) => [winners.baseline_first === winners.candidate_first]),
    first_position_won: shareOf(judged, ({ winners }) =>
      ORDERS.filter((order) => winners[order] !== "tie").map((order) => winners[order] === SHOWN_AS[order].A),
    ),
    longer_output_won: shareOf(judged, ({ winner, baseline, candidate }) => {
      const excess = (candidate?.output_chars ?? 0) - (baseline?.output_chars ?? 0);
      return winner === "tie" || excess === 0 ? [] : [Math.sign(excess) === POINTS[winner]];
    }),
    shared_models: findSharedModels(pairs, setting),
    splits: mapGroups(bySplit(judged), tally),
  };
  return { ...figures, ...worded({ conclusion: conclude(figures), warnings: warn(figures) }) };
}

function tally(pairs: readonly JudgedPair[]): Tally {
  const count = (wanted: Winner): number => pairs.filter(({ winner }) => winner === wanted).length;
  const cases = [...Map.groupBy(pairs, ({ case_id }) => case_id).values()];
  const means = cases.map((trials) => sum(trials.map(({ winner }) => POINTS[winner])) / trials.length);
  return {
    wins: count("candidate"),
    ties: count("tie"),
    losses: count("baseline"),
    judged_cases: means.length,
    preference: pairedDifference(summarizeDifferences(means)),
  };
}

function shareOf(pairs: readonly JudgedPair[], observe: (pair: JudgedPair) => boolean[]): Share {
  const { count, of, rate } = rateOf(pairs, (pair) => {
    const seen = observe(pair);
    return { hits: seen.filter(Boolean).length, trials: seen.length };
  });
  return { count, of, rate };
}

function countUnjudged(pairs: readonly PairResult[]): Figures["unjudged"] {
  const counts = {
    missing_run: 0,
    baseline_no_output: 0,
    candidate_no_output: 0,
    both_no_output: 0,
    waiting: 0,
    error: 0,
  };
  for (const { baseline, candidate, has_failed } of pairs) {
    if (!baseline || !candidate) counts.missing_run++;
    else if (canBeJudged(baseline, candidate)) counts[has_failed ? "error" : "waiting"]++;
    else if (baseline.output_chars !== null) counts.candidate_no_output++;
    else counts[candidate.output_chars === null ? "both_no_output" : "baseline_no_output"]++;
  }
  return counts;
}

function findSharedModels(
  pairs: readonly PairResult[],
  { judge_models, manifests }: PairwiseSetting,
): Figures["shared_models"] {
  return (["baseline", "candidate"] as const).flatMap((version) => {
    const used = new Set([
      ...manifests[version].flatMap(modelsNamedBy),
      ...pairs.flatMap((pair) => pair[version]?.models ?? []),
    ]);
    const model = judge_models.find((judge) => [...used].some((one) => isSameModel(judge, one)));
    return model ? [{ version, model }] : [];
  });
}

function conclude({ preference, judged_cases }: Figures): Phrase {
  if (!preference) return phrase("pairs.none");
  const favoured = preference.low > 0 ? "candidate" : preference.high < 0 ? "baseline" : undefined;
  const lead = favoured ? phrase("pairs.prefers", { side: favoured }) : phrase("pairs.no_preference");
  return sentences(lead, phrase("pairs.net_wins", { by: describeDifference(preference, judged_cases) }));
}

function warn({ shared_models, first_position_won: first, longer_output_won: longer, unjudged }: Figures): Phrase[] {
  const [shared] = shared_models;
  const lean = first.rate && (first.rate.low > 0.5 ? "first" : first.rate.high < 0.5 && "second");
  const { baseline_no_output, candidate_no_output, error } = unjudged;
  return [
    shared &&
      phrase("pairs.shared_model", { model: shared.model, both: shared_models.length > 1, side: shared.version }),
    lean && phrase("pairs.position", { position: lean }),
    longer.rate && longer.rate.low > 0.5 && phrase("pairs.length"),
    candidate_no_output > baseline_no_output && phrase("pairs.candidate_silent", { pairs: candidate_no_output }),
    baseline_no_output > candidate_no_output && phrase("pairs.baseline_silent", { pairs: baseline_no_output }),
    error > 0 && phrase("pairs.errors", { pairs: error }),
  ].filter((warning) => !!warning);
}
