import { execute, rowsOf, sql } from "#platform/database/sql";
import { lockDataset, toCase } from "#records/datasets/stored-dataset";
import type { Copy, Erasing } from "#records/privacy/copy";
import { outlineCase } from "#records/releases/outlines";
import { findMinedCases } from "./find-cases.ts";

export const MINED_CASES: Copy = {
  columns: { dataset_cases: ["content", "search_text", "summary"], dataset_versions: ["note"] },
  erase: eraseCases,
};

/**
 * Leaves a gap in every version for each case that was mined from these executions. A case keeps its digests, so its
 * versions' and experiments' hold, and its outline, by which its earlier runs are assessed. Retention leaves cases.
 */
async function eraseCases({ tx, orgId, executionIds, mark: { at, cause } }: Erasing): Promise<void> {
  if (cause === "retention") return;
  const datasets = new Set((await findMinedCases(tx, orgId, executionIds)).map(({ dataset }) => dataset));
  if (datasets.size === 0) return;
  for (const name of datasets) await lockDataset(tx, orgId, name);
  // Again, since a save may have committed while this waited.
  const ids = (await findMinedCases(tx, orgId, executionIds)).map(({ id }) => id);
  const stored = await tx.datasetCase.findMany({ where: { id: { in: ids } } });
  const rows = stored.map((row) => ({ id: String(row.id), content: JSON.stringify(outlineCase(toCase(row))) }));
  await execute(tx)`
    WITH erased AS (
      UPDATE dataset_cases c SET content = given.content, summary = '', search_text = '', erased_at = ${at}::timestamptz
      FROM ${rowsOf(rows, sql`given`, sql`id bigint, content text`)} WHERE c.id = given.id
      RETURNING dataset_id, since_version
    )
    UPDATE dataset_versions SET note = NULL WHERE (dataset_id, number) IN (SELECT * FROM erased)`;
}
