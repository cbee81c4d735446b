import { z } from "zod";

export const labelSourceSchema = z.enum(["person", "model"]);
export type LabelSource = z.output<typeof labelSourceSchema>;

/**
 * How the labelled execution was chosen, which decides what may be estimated from the label. `random`: without regard
 * to the judge's verdict and the outcome, or with a known probability. `by_class`: for its true value.
 */
export const selectionSchema = z.enum(["random", "by_class", "targeted"]);
export type Selection = z.output<typeof selectionSchema>;

export const labelKindSchema = z.enum(["direct", "review", "adjudication", "retraction"]);
export type LabelKind = z.output<typeof labelKindSchema>;
