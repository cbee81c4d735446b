import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { Dataset } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { queryColumn } from "#platform/database/sql";
import { signatureSchema } from "#platform/use-cases/actor";
import { flagSchema, pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { countHoldoutUses } from "#records/datasets/holdout";
import { findDataset } from "#records/datasets/stored-dataset";
import { knownIn, readableIn } from "./read-cases.ts";
import { countsSchema, datasetVersionSchema, numberIn } from "./views.ts";
import { countCases } from "./write-version.ts";

const MAX_SLICES = 500;

const settingsView = z.object({
  owner: z.string(),
  description: z.string().nullable(),
  refresh_by: z.iso.date().nullable(),
});

export const datasetView = z.object({
  name: z.string(),
  ...settingsView.shape,
  overdue: z.boolean(),
  version: z.int().describe("The latest; 0 before any case is saved."),
  counts: countsSchema,
  holdout_uses: z.int().describe("How many experiments have run the holdout, over all versions."),
  updated_at: z.iso.datetime(),
});

const dayOf = (time: Date): string => time.toISOString().slice(0, 10);

export function settingsOf({ owner, description, refresh_by }: Dataset): z.output<typeof settingsView> {
  return { owner, description: description || null, refresh_by: refresh_by && dayOf(refresh_by) };
}

export async function describeDataset(
  db: Transaction,
  dataset: Dataset,
  now: Date,
  number: number = dataset.version,
): Promise<z.output<typeof datasetView>> {
  const version = await db.datasetVersion.findFirst({ where: { dataset_id: dataset.id, number } });
  return {
    name: dataset.name,
    ...settingsOf(dataset),
    overdue: dataset.refresh_by !== null && dayOf(dataset.refresh_by) < dayOf(now),
    version: dataset.version,
    counts: version ? countsSchema.parse(version.counts) : countCases([]),
    holdout_uses: await countHoldoutUses(db, dataset.id),
    updated_at: (version ?? dataset).created_at.toISOString(),
  };
}

export const listDatasets = defineUseCase({
  summary: "List datasets",
  permission: "read",
  input: z.strictObject({ ...pageFields, overdue: flagSchema.optional() }),
  output: pageOf(datasetView),
  async run({ db, orgId, now }, input) {
    const today = new Date(dayOf(now()));
    const timely = { OR: [{ refresh_by: null }, { refresh_by: { gte: today } }] };
    const due = input.overdue === undefined ? {} : input.overdue ? { refresh_by: { lt: today } } : timely;
    const where = { org_id: orgId, ...due };
    const data = [];
    for (const dataset of await db.dataset.findMany({ where, orderBy: { id: "desc" }, ...rangeOf(input) })) {
      data.push(await describeDataset(db, dataset, now()));
    }
    return toPage(input, data, await db.dataset.count({ where }));
  },
});

export const getDataset = defineUseCase({
  summary: "Get a dataset",
  permission: "read",
  input: z.strictObject({
    name: nameSchema,
    version: datasetVersionSchema.optional().describe("Whose counts and slices to give. By default the latest."),
  }),
  output: datasetView.extend({
    slices: z.array(z.string()).describe("Of the cases that you may read."),
    erased_cases: z
      .array(z.string())
      .describe("The ids of its gaps. They are in the counts, and in no list, export or new experiment."),
  }),
  async run({ db, orgId, actor, now }, { name, version }) {
    const dataset = await findDataset(db, orgId, name);
    const number = numberIn(dataset, "version", version);
    const slices = await queryColumn(db, z.string())`
      SELECT DISTINCT unnest(slices) FROM dataset_cases c WHERE ${readableIn(actor, dataset, number)} ORDER BY 1 LIMIT ${MAX_SLICES}`;
    const erased_cases = await queryColumn(db, z.string())`
      SELECT case_id FROM dataset_cases c WHERE ${knownIn(actor, dataset, number)} AND erased_at IS NOT NULL ORDER BY 1`;
    return { ...(await describeDataset(db, dataset, now(), number)), slices, erased_cases };
  },
});

const versionView = z.object({
  number: z.int(),
  digest: z.string(),
  note: z.string().nullable(),
  counts: countsSchema,
  created_by: signatureSchema,
  created_at: z.iso.datetime(),
});

export const listDatasetVersions = defineUseCase({
  summary: "List a dataset's versions",
  permission: "read",
  input: z.strictObject({ name: nameSchema, ...pageFields }),
  output: pageOf(versionView),
  async run({ db, orgId }, input) {
    const dataset = await findDataset(db, orgId, input.name);
    const where = { dataset_id: dataset.id, number: { lte: dataset.version } };
    const versions = await db.datasetVersion.findMany({ where, orderBy: { number: "desc" }, ...rangeOf(input) });
    const data = versions.map((row) => versionView.parse({ ...row, created_at: row.created_at.toISOString() }));
    return toPage(input, data, dataset.version);
  },
});
