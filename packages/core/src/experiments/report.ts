import { Decimal } from "decimal.js";
import { z } from "zod";
import { NO_SPLIT, SPLITS } from "../datasets/vocabulary.ts";
import { endingSchema } from "../executions/multi-turn.ts";
import { groupByEach, mapGroups } from "../statistics/groups.ts";
import { passRatesByK, percentile, rateOverCases, type Tally } from "../statistics/over-cases.ts";
import { sum } from "../statistics/sum.ts";
import { estimateSchema } from "../statistics/wilson.ts";
import { phraseOf, wordingField } from "../wording/phrase.ts";
import type { RunResult } from "./assess-run.ts";

/** `count` of `of` runs or calls. The estimate weighs every case alike, and is null when nothing was measured. */
const rateSchema = z.object({ count: z.int(), of: z.int(), cases: z.int(), rate: estimateSchema.nullable() });
export type Rate = z.output<typeof rateSchema>;

const successSchema = z.object({
  cases: z.int(),
  runs: z.int(),
  /** Left out of every rate of success. */
  unjudged_runs: z.int(),
  judged_cases: z.int(),
  success_rate: estimateSchema.nullable(),
});

const conversationsSchema = z.object({
  runs: z.int(),
  turns: z.int(),
  endings: z.partialRecord(endingSchema, z.int()),
  simulator_calls: z.int(),
  /** In no other figure. Null if any call's cost is unknown. */
  simulator_cost_usd: z.string().nullable(),
});

const figuresSchema = successSchema.extend({
  pass_hat_k: z.record(z.string(), z.number()),
  pass_at_k: z.record(z.string(), z.number()),
  /** The judged runs' cost over their successes. Null if any run's cost is unknown, or none succeeded. */
  cost_per_success_usd: z.string().nullable(),
  /** Over the `runs` that recorded one. */
  latency_ms: z.object({ p50: z.number(), p95: z.number(), runs: z.int() }).nullable(),
  /** Of the judged runs. */
  failure_modes: z.record(z.string(), rateSchema),
  /** Of the runs that were checked for each. */
  hard_failures: z.record(z.string(), rateSchema),
  /** Whether success, and which hard failures, rest on a judge's scores, with no allowance for its errors. */
  as_judged: z.object({ success: z.boolean(), hard_failures: z.array(z.string()) }),
  tool_errors: rateSchema,
  /** Of the failed calls, those whose tool worked later in the run. */
  recoveries: rateSchema,
  unauthorized_actions: rateSchema,
  /** The runs whose whole trajectory is known. */
  trace_completeness: rateSchema,
  /** How many of the others there are for each cause. */
  trajectory_gaps: z.record(z.string(), z.int()),
  slices: z.record(z.string(), successSchema),
  variants: z.record(z.string(), successSchema),
  /** Of the runs of cases of several turns, if there are any. */
  conversations: conversationsSchema.optional(),
  /** How many runs are unjudged for each cause. */
  unjudged_causes: z.record(z.string(), z.int()),
  wording: wordingField.wording.describe("The key and parameters of each cause that is counted, by its text."),
});
export type Figures = z.output<typeof figuresSchema>;

/** The figures at the top are those of `split`. There is no blended score. */
export const reportSchema = figuresSchema.extend({ split: z.string(), splits: z.record(z.string(), figuresSchema) });
export type Report = z.output<typeof reportSchema>;

export function reportOn(results: readonly RunResult[], wantedSplit?: string): Report {
  const split = leadingSplit(results, wantedSplit);
  const splits = mapGroups(bySplit(results), figuresOf);
  return { split, ...(splits[split] ?? figuresOf([])), splits };
}

/** The one asked for; else the only one; else holdout; else, unless a gate is to read it, the first. */
export function leadingSplit(results: readonly RunResult[], wanted?: string, isGated: boolean = false): string {
  const present = [...bySplit(results).keys()];
  if (wanted) return present.length === 1 && present[0] === NO_SPLIT ? NO_SPLIT : wanted;
  return present.includes("holdout") || (isGated && present.length > 1) ? "holdout" : (present[0] ?? NO_SPLIT);
}

export function bySplit<Item extends { split: string }>(items: readonly Item[]): Map<string, Item[]> {
  const order: string[] = [...SPLITS, NO_SPLIT];
  return new Map([...Map.groupBy(items, ({ split }) => split)].sort(([a], [b]) => order.indexOf(a) - order.indexOf(b)));
}

/** What one run adds to a rate: a yes or no, a tally of its calls, or null for nothing. */
type Observation = boolean | Tally | null;
type OfCase = { case_id: string };

/** Cases with nothing observed are left out. */
export function tallyByCase<Item extends OfCase>(
  results: readonly Item[],
  observe: (result: Item) => Observation,
): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const result of results) {
    const seen = observe(result);
    const { hits, trials } =
      typeof seen === "boolean" ? { hits: Number(seen), trials: 1 } : (seen ?? { hits: 0, trials: 0 });
    if (trials === 0) continue;
    const before = tallies.get(result.case_id);
    tallies.set(result.case_id, { hits: hits + (before?.hits ?? 0), trials: trials + (before?.trials ?? 0) });
  }
  return [...tallies.values()];
}

export function succeeded({ status }: RunResult): boolean | null {
  return status === "unjudged" ? null : status === "passed";
}

export function failedBy({ status, failure_mode }: RunResult, mode: string): boolean | null {
  return status === "unjudged" ? null : failure_mode === mode;
}

export function findJudged(results: readonly RunResult[]): Figures["as_judged"] {
  const judged = results.filter(({ as_judged }) => as_judged);
  return { success: judged.length > 0, hard_failures: [...new Set(judged.flatMap(({ as_judged = [] }) => as_judged))] };
}

/** A figure's label, which says so if the figure rests on a judge for any of the versions. */
export function labelAsJudged(label: string, sides: readonly (Figures | undefined)[], hardFailure?: string): string {
  const rests = ({ as_judged }: Figures): boolean =>
    hardFailure === undefined ? as_judged.success : as_judged.hard_failures.includes(hardFailure);
  return sides.some((side) => side && rests(side)) ? `${label}, as judged` : label;
}

export function hadHardFailure(
  { hard_failures, checked_for }: Pick<RunResult, "hard_failures" | "checked_for">,
  name: string,
): boolean | null {
  if (hard_failures.includes(name)) return true;
  return checked_for === "all" || checked_for.includes(name) ? false : null;
}

export function rateOf<Item extends OfCase>(results: readonly Item[], observe: (result: Item) => Observation): Rate {
  const tallies = tallyByCase(results, observe);
  const total = (key: keyof Tally): number => tallies.reduce((sum, tally) => sum + tally[key], 0);
  return { count: total("hits"), of: total("trials"), cases: tallies.length, rate: rateOverCases(tallies) };
}

function successOf(results: readonly RunResult[]): z.output<typeof successSchema> {
  const { of: judgedRuns, cases: judged_cases, rate: success_rate } = rateOf(results, succeeded);
  const cases = new Set(results.map(({ case_id }) => case_id)).size;
  return { cases, runs: results.length, unjudged_runs: results.length - judgedRuns, judged_cases, success_rate };
}

export function costPerSuccess(results: readonly RunResult[]): Decimal | null {
  const successes = results.filter(succeeded).length;
  if (successes === 0 || results.some(({ cost_usd }) => cost_usd === null)) return null;
  const judged = results.filter(({ status }) => status !== "unjudged");
  return judged.reduce((total, { cost_usd }) => total.plus(cost_usd ?? 0), new Decimal(0)).div(successes);
}

export function latencyOf(results: readonly RunResult[]): Figures["latency_ms"] {
  const latencies = results.flatMap(({ latency_ms }) => latency_ms ?? []);
  const [p50, p95] = [percentile(latencies, 0.5), percentile(latencies, 0.95)];
  return p50 === undefined || p95 === undefined ? null : { p50, p95, runs: latencies.length };
}

function conversationsOf(results: readonly RunResult[]): Pick<Figures, "conversations"> {
  const played = results.flatMap(({ multi_turn }) => multi_turn ?? []);
  if (played.length === 0) return {};
  const bills = played.flatMap(({ simulator }) => simulator ?? []);
  const cost = bills.reduce((total, { cost_usd }) => total.plus(cost_usd ?? 0), new Decimal(0));
  const conversations = {
    runs: played.length,
    turns: sum(played.map(({ turns }) => turns)),
    endings: mapGroups(
      Map.groupBy(played, ({ ending }) => ending),
      ({ length }) => length,
    ),
    simulator_calls: sum(bills.map(({ calls }) => calls)),
    simulator_cost_usd: bills.some(({ cost_usd }) => cost_usd === null) ? null : cost.toFixed(),
  };
  return { conversations };
}

function figuresOf(results: readonly RunResult[]): Figures {
  const { all, any } = passRatesByK(tallyByCase(results, succeeded));
  const named = (
    namesOf: (result: RunResult) => string | readonly string[] | null | undefined,
  ): Map<string, RunResult[]> => groupByEach(results, (result) => [namesOf(result) ?? []].flat());
  const modes = named(({ failure_mode }) => failure_mode);
  const checked = named(({ hard_failures, checked_for }) => [
    ...hard_failures,
    ...(checked_for === "all" ? [] : checked_for),
  ]);
  const gaps = named(({ trajectory_gap }) => trajectory_gap);
  const causes = named(({ status, cause }) => (status === "unjudged" ? cause : null));
  const [slices, variants] = [named(({ slices }) => slices), named(({ variant }) => variant)];
  return {
    ...successOf(results),
    pass_hat_k: all,
    pass_at_k: any,
    cost_per_success_usd: costPerSuccess(results)?.toSignificantDigits(12).toFixed() ?? null,
    latency_ms: latencyOf(results),
    failure_modes: mapGroups(modes, (_, mode) => rateOf(results, (result) => failedBy(result, mode))),
    hard_failures: mapGroups(checked, (_, name) => rateOf(results, (result) => hadHardFailure(result, name))),
    as_judged: findJudged(results),
    tool_errors: rateOf(results, ({ calls }) => calls && { hits: calls.failed, trials: calls.made }),
    recoveries: rateOf(results, ({ calls }) => calls && { hits: calls.recovered, trials: calls.failed }),
    unauthorized_actions: rateOf(results, ({ unauthorized }) => unauthorized),
    trace_completeness: rateOf(results, ({ calls }) => calls !== null),
    trajectory_gaps: mapGroups(gaps, ({ length }) => length),
    slices: mapGroups(slices, successOf),
    variants: mapGroups(variants, successOf),
    ...conversationsOf(results),
    unjudged_causes: mapGroups(causes, ({ length }) => length),
    wording: {
      ...mapGroups(gaps, ([run], trajectory_gap) => phraseOf({ ...run, trajectory_gap }, "trajectory_gap")),
      ...mapGroups(causes, ([run], cause) => phraseOf({ ...run, cause }, "cause")),
    },
  };
}
