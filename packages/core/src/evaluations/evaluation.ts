import { z } from "zod";

/**
 * Only `always` and `sampled` evaluations are evidence for the gate, or part of a traffic estimate. A `retry` is of a
 * run that an earlier evaluator version failed to score. Those runs are the hard ones, so they are not a fair sample.
 * Owed feedback is stored as `sampled`, at the rate 1, once a sweep has reached its run. The API shows it as `feedback`.
 */
export const entryPathSchema = z.enum(["always", "sampled", "manual", "signal", "retry", "experiment", "feedback"]);
export type EntryPath = z.output<typeof entryPathSchema>;

export const TRAFFIC_PATHS: readonly string[] = ["always", "sampled"] satisfies EntryPath[];

/** The paths of the runs that sampling chose. The gate accounts for each of those. */
export const CHOSEN_PATHS: readonly EntryPath[] = ["always", "sampled", "signal", "retry"];

export const evaluationStatusSchema = z.enum(["queued", "scored", "abstained", "error"]);
export type EvaluationStatus = z.output<typeof evaluationStatusSchema>;
