import { z } from "zod";
import { type Measure, type Scores, scoreSchema } from "../evaluators/measure.ts";
import { decides, hardFailureNameOf, isAmong, passes, scaleScore, scoredMeasures } from "../evaluators/passing.ts";
import { nameSchema } from "../values/text.ts";

/** One evaluator's verdict on one run. */
export const gradeSchema = z.object({
  evaluator: nameSchema,
  /** `scored` is for an evaluator that names no passing scores, or that the case gave nothing to check. */
  verdict: z.enum(["passed", "failed", "unjudged", "scored"]),
  hard_failures: z.array(nameSchema).default([]),
  /** The hard failures that it looked for with a result, found or not. */
  checked_for: z.array(nameSchema).default([]),
  /** Those that it should have looked for, and could not. */
  unchecked_for: z.array(nameSchema).default([]),
  /** The case's expectations that it checked, such as `expected_outcome.output`. Release 0.1 did not record them. */
  expectations: z.array(z.string()).optional(),
  /** Set where all that it checked were prohibitions. Its pass then does not show that the task was done. */
  only_forbids: z.boolean().optional(),
  /** Set where a judge's score decides, and so may be wrong. */
  as_judged: z.boolean().optional(),
  failure_mode: nameSchema.optional(),
  scores: z.record(z.string(), scoreSchema.nullable()).default({}),
  /** Each score on a scale from 0, the worst, to 1, the best. */
  scaled: z.record(z.string(), z.number().min(0).max(1)).default({}),
  /** The grader's reasons, or its error. */
  rationale: z.string().nullish(),
});
export type Grade = z.output<typeof gradeSchema>;

/** `scores` is null when the grader failed. A failed measure decides, whatever the others could not tell. */
export function gradeOf(
  evaluator: string,
  measures: readonly Measure[],
  scores: Scores | null,
  rationale: string | null,
): Grade {
  const scored = scoredMeasures(measures, scores);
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
