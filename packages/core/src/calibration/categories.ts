import { type Measure, positionOf, type Score } from "../evaluators/measure.ts";
import { scaleScore } from "../evaluators/passing.ts";

const BANDS = 5;
const MOST_STEPS = 10;

/** The rows and columns of a measure's confusion matrix, in the order of its scale. */
export type Categories = { names: string[]; placeOf(score: Score): number };

/** Two raters seldom give the very same number on a fine scale, so such a scale is cut into equal bands. */
export function categoriesOf(measure: Measure): Categories {
  if (measure.type === "boolean") return { names: ["false", "true"], placeOf: Number };
  if (measure.type === "label") return { names: measure.labels, placeOf: (score) => positionOf(measure, score) };
  const { min, max } = measure;
  if (measure.type === "integer" && max - min <= MOST_STEPS) {
    const names = Array.from({ length: max - min + 1 }, (_, step) => String(min + step));
    return { names, placeOf: (score) => Number(score) - min };
  }
  // Rounded, so that 0.6 starts a band where the arithmetic says 0.6000000000000001.
  const edge = (band: number): number => Number((min + ((max - min) * band) / BANDS).toPrecision(12));
  const starts = Array.from({ length: BANDS }, (_, band) => edge(band));
  return {
    names: starts.map((start, band) => `${start} to ${band < BANDS - 1 ? "<" : ""}${edge(band + 1)}`),
    placeOf: (score) => starts.slice(1).filter((start) => start <= Number(score)).length,
  };
}

/** Above 0 if `a` rates the run better than `b`, and 0 if both fall in one category. */
export function compareScores(measure: Measure, a: Score, b: Score): number {
  const { placeOf } = categoriesOf(measure);
  return placeOf(a) === placeOf(b) ? 0 : scaleScore(measure, a) - scaleScore(measure, b);
}
