import { z } from "zod";
import type { Measure } from "../evaluators/measure.ts";
import { weightOf } from "../policies/window.ts";
import { type Scale, type Stratum, type Sums, stratifiedMean } from "../statistics/stratified-mean.ts";
import { type Estimate, estimateSchema } from "../statistics/wilson.ts";

/** Some counts of one stratum. Tallies add up, so any number may describe the same stratum. */
export type Tally = Sums & {
  entry_path: "always" | "sampled" | "feedback";
  rate: number;
  /** The label that its `n` scores have. */
  label: string | null;
  executions: number;
  evaluations: number;
  queued: number;
  /** Only of steps: how many the run of a typical one has, Σk²/Σk. They are taken to be wholly alike (Kish's design effect). */
  cluster?: number;
};

const populationSchema = z.object({
  executions: z.int().describe("The runs or conversations that it stands for, judged or not."),
  n: z.int().describe("Scores, of which a step evaluator may have several to a run."),
  unjudged: z.int().describe("Errors and abstentions, dismissed or not."),
  queued: z.int(),
  mean: estimateSchema.nullable().describe("For a boolean, the share of true. Null for labels, and when unknown."),
  labels: z.array(z.object({ label: z.string(), count: z.int(), share: estimateSchema.nullable() })).nullable(),
});
export type Population = z.output<typeof populationSchema>;

const gapSchema = z.enum(["rate_zero", "stratum_without_score", "traffic_counted_elsewhere", "volunteered"]);
export type Gap = z.output<typeof gapSchema>;

export const populationsSchema = z.object({
  sampled: populationSchema,
  always: populationSchema,
  all_traffic: populationSchema.extend({ unknown_because: gapSchema.nullable() }),
  answered: populationSchema
    .extend({
      volunteered: z.boolean(),
      share: z
        .number()
        .nullable()
        .describe("Of the runs that sweeps have counted. Null until they have counted these."),
    })
    .optional()
    .describe("Of a feedback evaluator: the runs that got some. If it is volunteered, they stand for no others."),
});
export type Populations = z.output<typeof populationsSchema>;

const SHARE: Scale = { min: 0, max: 1 };

const sum = (tallies: Tally[], field: Exclude<keyof Tally, "entry_path" | "label" | "cluster">): number =>
  tallies.reduce((total, tally) => total + tally[field], 0);

/** A stratum is the executions that had the same chance of being judged. */
function stratify(tallies: Tally[]): Tally[][] {
  const strata = Map.groupBy(tallies, ({ entry_path, rate }) => (entry_path === "always" ? "always" : rate));
  return [...strata.values()];
}

const isOfSteps = (tallies: Tally[]): boolean => tallies.some(({ cluster }) => cluster !== undefined);

/** Runs that were all read and took no step are known to add none. */
function strataWithWork(tallies: Tally[]): Tally[][] {
  const isWhole = ({ entry_path, rate }: Tally): boolean => entry_path === "always" || rate === 1;
  return stratify(tallies).filter((one) => !isOfSteps(one) || !one.every(isWhole) || sum(one, "evaluations") > 0);
}

/** How many independent scores those of the stratum are worth. */
function independentIn(stratum: Tally[]): number {
  const n = sum(stratum, "n");
  const spread = stratum.reduce((total, one) => total + one.n * (one.cluster ?? 1), 0);
  return spread > 0 ? (n * n) / spread : 0;
}

/** A stratum of steps weighs by the steps that its traffic took, which its rate tells from those that were found. */
function toStratum(tallies: Tally[], sums: Omit<Sums, "n">, perRun: number): Stratum {
  const n = sum(tallies, "n");
  if (!isOfSteps(tallies)) return { n, size: Math.max(n, sum(tallies, "executions")), ...sums };
  const steps = tallies.reduce((total, one) => total + one.evaluations * weightOf(one), 0);
  const worth = independentIn(tallies) / n;
  return { n: n * worth, size: Math.max(n, steps) / perRun, total: sums.total * worth, squares: sums.squares * worth };
}

export function describePopulations(measure: Measure, tallies: Tally[]): Populations {
  const onPath = (path: Tally["entry_path"]): Population => {
    const own = tallies.filter(({ entry_path }) => entry_path === path);
    const scored = stratify(own).filter((stratum) => sum(stratum, "n") > 0);
    return describe(measure, own, scored);
  };
  const gap = findGap(tallies);
  return {
    sampled: onPath("sampled"),
    always: onPath("always"),
    all_traffic: { ...describe(measure, tallies, gap ? [] : strataWithWork(tallies)), unknown_because: gap },
  };
}

/** Owed feedback is a sample like any other, once a sweep has reached its run. */
export function describeFeedback(measure: Measure, tallies: Tally[], volunteered: boolean): Populations {
  const traffic = tallies.filter(({ entry_path }) => entry_path !== "feedback");
  const populations = describePopulations(measure, traffic);
  const given = tallies.filter(({ entry_path }) => entry_path === "feedback");
  const own = volunteered ? describe(measure, given, sum(given, "n") > 0 ? [given] : []) : populations.sampled;
  const { executions } = populations.all_traffic;
  const share = executions > 0 && own.n <= executions ? own.n / executions : null;
  return {
    ...populations,
    ...(volunteered && { all_traffic: { ...populations.all_traffic, unknown_because: "volunteered" } }),
    answered: { ...own, executions, unjudged: volunteered ? 0 : own.unjudged, volunteered, share },
  };
}

function findGap(tallies: Tally[]): Gap | null {
  if (tallies.some(({ rate }) => rate === 0)) return "rate_zero";
  const strata = strataWithWork(tallies);
  if (strata.some((stratum) => sum(stratum, "n") === 0)) return "stratum_without_score";
  // A backfill under a new revision judges more of the executions that an earlier revision decided.
  return strata.some((stratum) => sum(stratum, "executions") < Math.floor(independentIn(stratum)))
    ? "traffic_counted_elsewhere"
    : null;
}

function describe(measure: Measure, tallies: Tally[], strata: Tally[][]): Population {
  const estimate = (scale: Scale, sumsOf: (stratum: Tally[]) => Omit<Sums, "n">): Estimate | null =>
    stratifiedMean(
      strata.map((stratum) => toStratum(stratum, sumsOf(stratum), sum(tallies, "n") / independentIn(tallies))),
      scale,
    );
  const [n, queued] = [sum(tallies, "n"), sum(tallies, "queued")];
  const counts = {
    executions: sum(tallies, "executions"),
    n,
    unjudged: sum(tallies, "evaluations") - queued - n,
    queued,
  };

  if (measure.type !== "label") {
    const scale = measure.type === "boolean" ? SHARE : measure;
    const mean = estimate(scale, (stratum) => ({ total: sum(stratum, "total"), squares: sum(stratum, "squares") }));
    return { ...counts, mean, labels: null };
  }
  const labels = measure.labels.map((label) => {
    const countIn = (some: Tally[]): number => some.reduce((all, one) => all + (one.label === label ? one.n : 0), 0);
    const share = estimate(SHARE, (stratum) => ({ total: countIn(stratum), squares: countIn(stratum) }));
    return { label, count: countIn(tallies), share };
  });
  return { ...counts, mean: null, labels };
}
