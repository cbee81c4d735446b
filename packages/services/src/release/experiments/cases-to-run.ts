import type { Case } from "@crivo/core/datasets/case";
import type { Transaction } from "#platform/database/connect";
import { serviceError } from "#platform/errors";
import { loadCases } from "#records/datasets/stored-dataset";
import { datasetVersionOf, type StoredExperiment } from "#records/releases/stored-experiment";

/** By id. A run of an erased case can't be made, and one that was under way would bring its words back. */
export async function loadCasesToRun(
  db: Transaction,
  experiment: StoredExperiment,
  runs: readonly { case_id: string }[],
): Promise<Map<string, Case>> {
  const ids = [...new Set(runs.map(({ case_id }) => case_id))];
  const cases = await loadCases(db, datasetVersionOf(experiment), { ids });
  if (cases.length < ids.length) throw serviceError("content_erased.experiment");
  return new Map(cases.map((one) => [one.id, one]));
}
