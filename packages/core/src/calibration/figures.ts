import { z } from "zod";
import { type Measure, positionOf, type Score } from "../evaluators/measure.ts";
import { isAmong } from "../evaluators/passing.ts";
import { kappaOfTable, tabulate } from "../statistics/cohens-kappa.ts";
import { groupByEach } from "../statistics/groups.ts";
import { stratifiedMean } from "../statistics/stratified-mean.ts";
import { type Estimate, estimateSchema, wilson } from "../statistics/wilson.ts";
import { categoriesOf } from "./categories.ts";

/** A person's label beside the judge's score, both on the measure's scale. Null is an abstention, or an error. */
export type Labelled = { human: Score; judge: Score | null; isError?: boolean };
type Judged = { human: Score; judge: Score };

const figure = estimateSchema.nullable();

export const figuresSchema = z.object({
  labels: z.int().describe("Labels on executions that the judge was asked about and is done with."),
  judged: z.int().describe("Those that it scored. Agreement, kappa and mean absolute error are over these."),
  abstained: z.int(),
  errors: z.int(),
  agreement: figure,
  kappa: figure,
  weighted_kappa: figure.describe("With quadratic weights, for an ordered scale of three steps or more."),
  mean_absolute_error: figure.describe("For such a scale, in its own units or in steps between labels."),
  abstention_rate: figure,
  error_rate: figure,
  severe: z
    .object({ labels: z.int(), caught: z.int(), recall: figure })
    .nullable()
    .describe("Null when the measure names no severe values."),
  confusion: z.object({
    categories: z.array(z.string()),
    counts: z.array(z.array(z.int())).describe("A row for each category that people gave, a column for the judge's."),
    unjudged: z.array(z.int()).describe("Each row's abstentions and errors."),
  }),
});
export type Figures = z.output<typeof figuresSchema>;

export function isSevere(measure: Measure, score: Score | null): boolean {
  return score !== null && isAmong(measure, measure.severe, score);
}

/** A figure that is undefined on these labels is null. Only a file's labels can lack an order. */
export function computeFigures(measure: Measure, labels: readonly Labelled[], hasOrder: boolean = true): Figures {
  const { names, placeOf } = categoriesOf(measure);
  const judged = labels.flatMap(({ human, judge }) => (judge === null ? [] : [{ human, judge }]));
  const unjudged = labels.filter(({ judge }) => judge === null);
  const errors = unjudged.filter(({ isError }) => isError).length;
  const places = judged.map(({ human, judge }) => [placeOf(human), placeOf(judge)] as const);
  const counts = tabulate(places, [...names.keys()]);
  const isOrdered = hasOrder && names.length > 2;
  // One that the judge left unscored got past it too.
  const severe = labels.filter(({ human }) => isSevere(measure, human));
  const caught = severe.filter(({ judge }) => isSevere(measure, judge)).length;
  const unjudgedByRow = Map.groupBy(unjudged, ({ human }) => placeOf(human));

  return {
    labels: labels.length,
    judged: judged.length,
    abstained: unjudged.length - errors,
    errors,
    agreement: wilson(places.filter(([human, judge]) => human === judge).length, judged.length),
    kappa: kappaOfTable(counts, "none"),
    weighted_kappa: isOrdered ? kappaOfTable(counts, "quadratic") : null,
    mean_absolute_error: isOrdered ? meanAbsoluteError(measure, judged) : null,
    abstention_rate: wilson(unjudged.length - errors, labels.length),
    error_rate: wilson(errors, labels.length),
    severe: measure.severe?.length ? { labels: severe.length, caught, recall: wilson(caught, severe.length) } : null,
    confusion: { categories: names, counts, unjudged: names.map((_, row) => unjudgedByRow.get(row)?.length ?? 0) },
  };
}

function meanAbsoluteError(measure: Measure, judged: readonly Judged[]): Estimate | null {
  const sums = { n: judged.length, size: judged.length, total: 0, squares: 0 };
  for (const { human, judge } of judged) {
    const distance = Math.abs(positionOf(measure, human) - positionOf(measure, judge));
    sums.total += distance;
    sums.squares += distance ** 2;
  }
  const span = "min" in measure ? measure.max - measure.min : categoriesOf(measure).names.length - 1;
  return stratifiedMean([sums], { min: 0, max: span });
}

/** The largest slices first. A label may be in several slices, or in none. */
export function groupBySlice<Item extends { slices: readonly string[] }>(labels: readonly Item[]): [string, Item[]][] {
  const groups = groupByEach(labels, ({ slices }) => [...new Set(slices)]);
  return [...groups].sort(([, some], [, others]) => others.length - some.length);
}
