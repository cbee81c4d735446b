import { z } from "zod";
import { type Measure, positionOf, readScore, type Score, type Scores, scoreSchema } from "../evaluators/measure.ts";
import { nameSchema } from "../values/text.ts";

/** One evaluator's word on one run. */
export const gradeSchema = z.object({
  evaluator: nameSchema,
  /** `scored` is for an evaluator none of whose measures says which scores pass. */
  verdict: z.enum(["passed", "failed", "unjudged", "scored"]),
  hard_failures: z.array(nameSchema).default([]),
  /** The hard failures that it looked for with a result, found or not. */
  checked_for: z.array(nameSchema).default([]),
  /** Those that it should have looked for, and could not. */
  unchecked_for: z.array(nameSchema).default([]),
  failure_mode: nameSchema.optional(),
  scores: z.record(z.string(), scoreSchema.nullable()).default({}),
  /** Each score on a scale from 0, the worst, to 1, the best. */
  scaled: z.record(z.string(), z.number().min(0).max(1)).default({}),
  /** The grader's reasons, or its error. */
  rationale: z.string().nullish(),
});
export type Grade = z.output<typeof gradeSchema>;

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

export function scaleScore(measure: Measure, score: Score): number {
  const [low, high] =
    "min" in measure ? [measure.min, measure.max] : [0, "labels" in measure ? measure.labels.length - 1 : 1];
  const share = (positionOf(measure, score) - low) / (high - low);
  return measure.better === "higher" ? share : 1 - share;
}

/** `scores` is null when the grader failed. A failed measure decides, whatever the others could not tell. */
export function gradeOf(
  evaluator: string,
  measures: readonly Measure[],
  scores: Scores | null,
  rationale: string | null,
): Grade {
  const scored = measures.flatMap((measure) => {
    const score = scores?.[measure.name] ?? null;
    return score === null ? [] : [{ measure, score }];
  });
  const failed = scored.filter(({ measure, score }) => !passes(measure, score));
  const hard = failed.filter(({ measure, score }) => isAmong(measure, measure.hard_failure, score));
  const blind = measures.filter((measure) => decides(measure) && !scored.some((one) => one.measure === measure));
  const namesOf = (some: readonly Measure[]): Set<string> =>
    new Set(some.flatMap((measure) => hardFailureNameOf(measure) ?? []));

  const isUnjudged = scores === null || blind.length > 0;
  const failure_mode = [...hard, ...failed].find(({ measure }) => measure.failure_mode)?.measure.failure_mode;
  return {
    evaluator,
    verdict: failed.length > 0 ? "failed" : isUnjudged ? "unjudged" : measures.some(decides) ? "passed" : "scored",
    hard_failures: [...namesOf(hard.map(({ measure }) => measure))],
    checked_for: [...namesOf(measures).difference(namesOf(blind))],
    unchecked_for: [...namesOf(blind)],
    ...(failure_mode && { failure_mode }),
    scores: scores ?? {},
    scaled: Object.fromEntries(scored.map(({ measure, score }) => [measure.name, scaleScore(measure, score)])),
    rationale,
  };
}
