import { type Measure, positionOf, readScore, type Score, type Scores } from "./measure.ts";

/** The name under which a charter and a release gate know the measure's hard failure, if it has one. */
export function hardFailureNameOf(measure: Measure): string | undefined {
  return measure.hard_failure?.length ? (measure.hard_failure_name ?? measure.name) : undefined;
}

/** Whether the measure tells passing from failing. A boolean does by itself; others must name the values. */
export function decides(measure: Measure): boolean {
  return measure.type === "boolean" || Boolean(measure.passing?.length || measure.hard_failure?.length);
}

export function isAmong(measure: Measure, values: readonly Score[] | undefined, score: Score): boolean {
  return values?.some((value) => readScore(measure, value) === score) ?? false;
}

export function passes(measure: Measure, score: Score): boolean {
  if (isAmong(measure, measure.hard_failure, score)) return false;
  if (measure.passing?.length) return isAmong(measure, measure.passing, score);
  return measure.type !== "boolean" || score === (measure.better === "higher");
}

/** From 0 at the scale's low end to 1 at its high end. */
export function shareOfScale(measure: Measure, score: Score): number {
  const [low, high] =
    "min" in measure ? [measure.min, measure.max] : [0, "labels" in measure ? measure.labels.length - 1 : 1];
  return (positionOf(measure, score) - low) / (high - low);
}

export function scaleScore(measure: Measure, score: Score): number {
  return measure.better === "higher" ? shareOfScale(measure, score) : 1 - shareOfScale(measure, score);
}

/** The measures that have a score, each with it. */
export function scoredMeasures(
  measures: readonly Measure[],
  scores: Scores | null,
): { measure: Measure; score: Score }[] {
  return measures.flatMap((measure) => {
    const score = scores?.[measure.name] ?? null;
    return score === null ? [] : [{ measure, score }];
  });
}
