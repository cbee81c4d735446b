import { z } from "zod";
import { type Measure, positionOf, type Score } from "../evaluators/measure.ts";
import { isAmong } from "../evaluators/passing.ts";
import { kappaOfTable } from "../statistics/cohens-kappa.ts";
import { toEffectiveWeights, totalWeight, wholeItems } from "../statistics/effective-size.ts";
import { groupByEach } from "../statistics/groups.ts";
import { stratifiedMean } from "../statistics/stratified-mean.ts";
import { type Estimate, estimateSchema, wilson } from "../statistics/wilson.ts";
import { categoriesOf } from "./categories.ts";

/**
 * A person's label beside the judge's score, both on the measure's scale. Null is an abstention, or an error. The weight
 * is as `weighLabels` gives it, and 1 if left out.
 */
export type Labelled = { human: Score; judge: Score | null; isError?: boolean; weight?: number };
type Counted = Labelled & { weight: number };
type Judged = Counted & { judge: Score };

const figure = estimateSchema.nullable();

export const figuresSchema = z.object({
  labels: z.int().describe("Labels on executions that the judge was asked about and is done with."),
  judged: z.int().describe("Those that it scored."),
  counted: z.int().describe("The labels whose choice is known. Every estimate rests on these alone, weighted."),
  effective_judged: z.int().describe("How many labels of equal weight the counted and scored ones are worth."),
  abstained: z.int(),
  errors: z.int(),
  agreement: figure,
  kappa: figure,
  weighted_kappa: figure.describe("With quadratic weights, for an ordered scale of three steps or more."),
  mean_absolute_error: figure.describe("For such a scale, in its own units or in steps between labels."),
  abstention_rate: figure,
  error_rate: figure,
  severe: z
    .object({
      labels: z.int().describe("Of the counted labels, unweighted; so is `caught`."),
      caught: z.int(),
      effective_labels: z.int(),
      recall: figure,
    })
    .nullable()
    .describe("Null when the measure names no severe values."),
  confusion: z.object({
    categories: z.array(z.string()),
    counts: z
      .array(z.array(z.int()))
      .describe("A row for each category that people gave, a column for the judge's. All labels, unweighted."),
    unjudged: z.array(z.int()).describe("Each row's abstentions and errors."),
  }),
});
export type Figures = z.output<typeof figuresSchema>;

export function isSevere(measure: Measure, score: Score | null): boolean {
  return score !== null && isAmong(measure, measure.severe, score);
}

/** The labels that have weight. A part of a sample is never worth more than its share of it, nor than its own size. */
export function toCounted(labels: readonly Labelled[]): Counted[] {
  const counted = labels.map((label) => ({ ...label, weight: label.weight ?? 1 })).filter(({ weight }) => weight > 0);
  return toEffectiveWeights(counted, totalWeight(counted));
}

/** A figure that is undefined on these labels is null. Only a file's labels can lack an order. */
export function computeFigures(measure: Measure, labels: readonly Labelled[], hasOrder: boolean = true): Figures {
  const { names, placeOf } = categoriesOf(measure);
  const isJudged = <One extends Labelled>(label: One): label is One & { judge: Score } => label.judge !== null;
  const tableOf = (some: readonly Judged[]): number[][] => {
    const table = names.map(() => names.map(() => 0));
    for (const { human, judge, weight } of some) {
      const [row, column] = [table[placeOf(human)], placeOf(judge)];
      if (row?.[column] === undefined) throw new RangeError("A rating is not among the categories.");
      row[column] += weight;
    }
    return table;
  };
  const shareOf = (some: Counted[], isIn: (label: Counted) => boolean): Estimate | null =>
    wilson(totalWeight(some.filter(isIn)), totalWeight(some));

  const unjudged = labels.filter(({ judge }) => judge === null);
  const errors = unjudged.filter(({ isError }) => isError).length;
  const unjudgedByRow = Map.groupBy(unjudged, ({ human }) => placeOf(human));
  const counted = toCounted(labels);
  const judged = toCounted(labels.filter(isJudged)).filter(isJudged);
  const table = tableOf(judged);
  const isOrdered = hasOrder && names.length > 2;
  // A severe case that the judge left unscored counts as missed.
  const severe = toCounted(labels.filter(({ human }) => isSevere(measure, human)));
  const isCaught = ({ judge }: Labelled): boolean => isSevere(measure, judge);

  return {
    labels: labels.length,
    judged: labels.length - unjudged.length,
    counted: counted.length,
    effective_judged: wholeItems(totalWeight(judged)),
    abstained: unjudged.length - errors,
    errors,
    agreement: shareOf(judged, ({ human, judge }) => judge !== null && placeOf(human) === placeOf(judge)),
    kappa: kappaOfTable(table, "none"),
    weighted_kappa: isOrdered ? kappaOfTable(table, "quadratic") : null,
    mean_absolute_error: isOrdered ? meanAbsoluteError(measure, judged) : null,
    abstention_rate: shareOf(counted, ({ judge, isError }) => judge === null && !isError),
    error_rate: shareOf(counted, ({ judge, isError }) => judge === null && isError === true),
    severe: measure.severe?.length
      ? {
          labels: severe.length,
          caught: severe.filter(isCaught).length,
          effective_labels: wholeItems(totalWeight(severe)),
          recall: shareOf(severe, isCaught),
        }
      : null,
    confusion: {
      categories: names,
      counts: tableOf(labels.filter(isJudged).map((label) => ({ ...label, weight: 1 }))),
      unjudged: names.map((_, row) => unjudgedByRow.get(row)?.length ?? 0),
    },
  };
}

function meanAbsoluteError(measure: Measure, judged: readonly Judged[]): Estimate | null {
  const n = totalWeight(judged);
  const sums = { n, size: n, total: 0, squares: 0 };
  for (const { human, judge, weight } of judged) {
    const distance = Math.abs(positionOf(measure, human) - positionOf(measure, judge));
    sums.total += weight * distance;
    sums.squares += weight * distance ** 2;
  }
  const span = "min" in measure ? measure.max - measure.min : categoriesOf(measure).names.length - 1;
  return stratifiedMean([sums], { min: 0, max: span });
}

/** The largest slices first. A label may be in several slices, or in none. */
export function groupBySlice<Item extends { slices: readonly string[] }>(labels: readonly Item[]): [string, Item[]][] {
  const groups = groupByEach(labels, ({ slices }) => [...new Set(slices)]);
  return [...groups].sort(([, some], [, others]) => others.length - some.length);
}
