import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRow } from "#platform/database/sql";
import type { StoredExperiment } from "#records/releases/stored-experiment";

/** `registered` has no run yet, `running` lacks some, and `grading` has them all. */
export const experimentStatusSchema = z.enum(["registered", "running", "grading", "done", "cancelled"]);
export type ExperimentStatus = z.output<typeof experimentStatusSchema>;

/** Counted in runs, of both versions together. */
export const progressView = z.object({
  planned: z.int(),
  received: z.int(),
  /** Received, and waiting for no grader. */
  graded: z.int(),
  /** Those on which a grader failed, and no labels stand in. Retrying their evaluations may change the result. */
  grader_errors: z.int(),
});
export type Progress = z.output<typeof progressView>;

export function readProgress(db: Transaction, experimentId: string): Promise<Progress> {
  return queryRow(db, progressView)`
    SELECT count(*)::int AS planned, count(run.execution_id)::int AS received,
           count(run.execution_id) FILTER (WHERE grades.waits IS NOT TRUE)::int AS graded,
           count(*) FILTER (WHERE grades.failed)::int AS grader_errors
    FROM experiment_runs run, LATERAL (
      SELECT bool_or(status = 'queued') AS waits, bool_or(status = 'error' AND NOT labelled) AS failed
      FROM evaluations WHERE execution_id = run.execution_id AND entry_path = 'experiment'
    ) grades
    WHERE run.experiment_id = ${experimentId}::uuid`;
}

export function statusOf(
  { cancellation }: Pick<StoredExperiment, "cancellation">,
  progress: Progress,
): ExperimentStatus {
  const { planned, received, graded } = progress;
  if (cancellation) return "cancelled";
  if (received < planned) return received === 0 ? "registered" : "running";
  return graded < planned ? "grading" : "done";
}
