import type { Case } from "@crivo/core/datasets/case";
import type { Split } from "@crivo/core/datasets/vocabulary";
import { parseJson } from "@crivo/core/values/json";
import type { Dataset, DatasetVersion, Prisma } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { lockNamed } from "#platform/database/locks";
import { notFound, serviceError } from "#platform/errors";

/** On the server a case always has its split, and `verified` is true only if a signed-in person set it. */
export type StoredCase = Case & { split: Split };

export type FoundVersion = { dataset: Dataset; version: DatasetVersion };

export async function findDataset(db: Transaction, orgId: string, name: string): Promise<Dataset> {
  const dataset = await db.dataset.findUnique({ where: { org_id_name: { org_id: orgId, name } } });
  if (!dataset) throw notFound("dataset", name);
  return dataset;
}

/** Without a number, the latest. */
export async function findDatasetVersion(
  db: Transaction,
  orgId: string,
  name: string,
  number?: number,
): Promise<FoundVersion> {
  const dataset = await findDataset(db, orgId, name);
  const version = await db.datasetVersion.findUnique({
    where: { dataset_id_number: { dataset_id: dataset.id, number: number ?? dataset.version } },
  });
  if (!version) throw serviceError("not_found.dataset_version", { name, number: number ?? null });
  return { dataset, version };
}

export function inVersion({
  dataset_id,
  number,
}: Pick<DatasetVersion, "dataset_id" | "number">): Prisma.DatasetCaseWhereInput {
  return {
    dataset_id,
    since_version: { lte: number },
    OR: [{ until_version: null }, { until_version: { gt: number } }],
  };
}

export function toCase({ content }: { content: string }): StoredCase {
  return parseJson(content) as StoredCase;
}

/**
 * In the order of their ids. Holdout cases are among them: what leaves must pass `mayReadHoldout` first. An erased case
 * is left out, or with `withErased` given as its outline.
 */
export async function loadCases(
  db: Transaction,
  version: Pick<DatasetVersion, "dataset_id" | "number">,
  only: { ids?: readonly string[]; splits?: readonly Split[]; withErased?: boolean } = {},
): Promise<StoredCase[]> {
  const rows = await db.datasetCase.findMany({
    where: {
      ...inVersion(version),
      ...(!only.withErased && { erased_at: null }),
      ...(only.ids && { case_id: { in: [...only.ids] } }),
      ...(only.splits && { split: { in: [...only.splits] } }),
    },
    select: { content: true },
    orderBy: { case_id: "asc" },
  });
  return rows.map(toCase);
}

export async function lockDataset(tx: Transaction, orgId: string, name: string): Promise<Dataset> {
  await lockNamed(tx, `dataset:${orgId}:${name}`);
  return findDataset(tx, orgId, name);
}
