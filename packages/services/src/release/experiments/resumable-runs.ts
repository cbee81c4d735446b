import type { Transaction } from "#platform/database/connect";
import type { StoredExperiment } from "#records/releases/stored-experiment";
import { assessRuns } from "./assess-runs.ts";

/**
 * The positions of the runs that the simulator cut short, and that may go on. One that has failed by then is final, or
 * a second grading could undo its hard failure. An erased one has nothing to go on from.
 */
export async function findResumable(db: Transaction, experiment: StoredExperiment, caseId?: string): Promise<number[]> {
  const stopped = await db.experimentRun.findMany({
    where: { experiment_id: experiment.id, case_id: caseId, is_interrupted: true },
    select: { position: true, execution_id: true },
  });
  if (stopped.length === 0) return [];
  const erased = await db.execution.findMany({
    where: { id: { in: stopped.flatMap(({ execution_id }) => execution_id ?? []) }, erased_at: { not: null } },
    select: { id: true },
  });
  const gone = new Set<bigint | null>(erased.map(({ id }) => id));
  const { runs } = await assessRuns(db, experiment, caseId);
  const failed = new Set(runs.flatMap(({ position, result }) => (result.status === "failed" ? position : [])));
  return stopped.flatMap(({ position, execution_id }) =>
    failed.has(position) || gone.has(execution_id) ? [] : position,
  );
}
