import { z } from "zod";
import { addIssue } from "../values/issues.ts";
import { numberSchema } from "../values/numbers.ts";
import { nameSchema, textUpTo } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";
import { type Phrase, phrase, word } from "../wording/phrase.ts";

export const scoreSchema = z.union([numberSchema, z.boolean(), nameSchema], hint("issue.score"));
export type Score = z.output<typeof scoreSchema>;

/** A score as it was stored. Unlike `scoreSchema`, which is for input, it changes nothing. */
export const storedScoreSchema = z.union([z.number(), z.boolean(), z.string()]);

/** A judgment's scores by measure. `null` is an abstention. */
export const scoresSchema = z.record(z.string(), storedScoreSchema.nullable());
export type Scores = z.output<typeof scoresSchema>;

export const measureNameSchema = z
  .string()
  .regex(/^\p{L}[\p{L}\p{N}_-]{0,63}$/u, hint("issue.measure_name"))
  .refine((name) => !(name in Object.prototype), hint("issue.reserved"));

const common = {
  name: measureNameSchema,
  description: textUpTo(2000).optional(),
  /** For a boolean, `higher` means that true is good. Labels are listed worst first. */
  better: z.enum(["higher", "lower"]).default("higher"),
  may_abstain: z.boolean().default(false),
  passing: z.array(scoreSchema).optional(),
  severe: z.array(scoreSchema).optional(),
  hard_failure: z.array(scoreSchema).optional(),
  /** What a charter and a release gate call that hard failure. Left out, the measure's own name. */
  hard_failure_name: nameSchema.optional(),
  /** What kind of failure a score that does not pass is, such as `retrieval`. */
  failure_mode: nameSchema.optional(),
};

const measureShape = z.discriminatedUnion("type", [
  z.strictObject({ ...common, type: z.literal("number"), min: numberSchema, max: numberSchema }),
  z.strictObject({ ...common, type: z.literal("integer"), min: z.int(), max: z.int() }),
  z.strictObject({ ...common, type: z.literal("boolean") }),
  z.strictObject({ ...common, type: z.literal("label"), labels: z.array(nameSchema).min(2).max(100) }),
]);
export type Measure = z.output<typeof measureShape>;

export const measureSchema = measureShape.superRefine((measure, context) => {
  const refuse = (path: PropertyKey[], message: Phrase): void => addIssue(context, path, message);
  if ("min" in measure && measure.min >= measure.max) refuse(["max"], phrase("issue.max"));
  if (measure.type === "label") {
    const distinct = new Set(measure.labels.map((label) => label.toLowerCase()));
    if (distinct.size < measure.labels.length) refuse(["labels"], phrase("issue.label_case"));
    if (measure.better === "lower") refuse(["better"], phrase("issue.label_order"));
  }
  for (const key of ["passing", "severe", "hard_failure"] as const) {
    measure[key]?.forEach((value, index) => {
      if (readScore(measure, value) === undefined)
        refuse([key, index], phrase("issue.in_range", { range: rangeOf(measure) }));
    });
  }
});

/** The value as a score of this measure, or undefined if it is not one. Nothing is clamped, rounded or guessed. */
export function readScore(measure: Measure, value: unknown): Score | undefined {
  switch (measure.type) {
    case "boolean":
      return typeof value === "boolean" ? value : undefined;
    case "label":
      return typeof value === "string"
        ? measure.labels.find((label) => label.toLowerCase() === value.toLowerCase())
        : undefined;
    case "integer":
    case "number": {
      if (typeof value !== "number" || !(value >= measure.min && value <= measure.max)) return undefined;
      return measure.type === "number" || Number.isInteger(value) ? value : undefined;
    }
  }
}

/** Where a score stands on its scale: a number as it is, a label by its place in the list, true as 1. */
export function positionOf(measure: Measure, score: Score): number {
  if (measure.type !== "label") return Number(score);
  return measure.labels.findIndex((label) => label.toLowerCase() === String(score).toLowerCase());
}

/** Whether a score means the same on both, so that one version's score or label can stand for the other's. */
export function isSameScale(a: Measure, b: Measure): boolean {
  const scaleOf = (measure: Measure): string => `${measure.better} ${describeRange(measure).toLowerCase()}`;
  return scaleOf(a) === scaleOf(b);
}

export function rangeOf(measure: Measure): Phrase {
  if (measure.type === "boolean") return phrase("range.boolean");
  if (measure.type === "label") return phrase("range.label", { labels: measure.labels });
  return phrase(`range.${measure.type}`, { min: measure.min, max: measure.max });
}

/** In English, as a judge's prompt has it. */
export const describeRange = (measure: Measure): string => word(rangeOf(measure));
