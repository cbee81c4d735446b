import { z } from "zod";

/** Only `always` and `sampled` evaluations are evidence for the gate, or part of a traffic estimate. */
export const entryPathSchema = z.enum(["always", "sampled", "manual", "signal", "experiment"]);
export type EntryPath = z.output<typeof entryPathSchema>;

export const evaluationStatusSchema = z.enum(["queued", "scored", "abstained", "error"]);
export type EvaluationStatus = z.output<typeof evaluationStatusSchema>;
