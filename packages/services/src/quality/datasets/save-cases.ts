import { CASE_LAYOUT } from "@crivo/core/datasets/case-layout";
import { mentionsHoldout, splitNamedBy } from "@crivo/core/datasets/file-names";
import { previewCases } from "@crivo/core/datasets/preview-cases";
import { SPLITS, splitSchema } from "@crivo/core/datasets/vocabulary";
import { Translation } from "@crivo/core/files/formats/translation";
import { readRecords } from "@crivo/core/files/read-records";
import { type Reading, withReading } from "@crivo/core/files/reading";
import { idSchema, nameSchema, textUpTo } from "@crivo/core/values/text";
import { z } from "zod";
import { transactOrRehearse } from "#platform/database/rehearse";
import { invalidField, serviceError } from "#platform/errors";
import { previewView } from "#platform/uploads/preview";
import { readInTurn } from "#platform/uploads/read-in-turn";
import { showTranslation, translatedView } from "#platform/uploads/translated";
import { uploadFields } from "#platform/uploads/upload";
import type { Context } from "#platform/use-cases/context";
import { flagSchema } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { findMovedCases, mayReadHoldout } from "#records/datasets/holdout";
import { findDataset, lockDataset } from "#records/datasets/stored-dataset";
import { type CaseRecord, checkCases, type GivenCase, MAX_CASES } from "./check-cases.ts";
import { type Changes, type Heads, planChanges } from "./plan-changes.ts";
import { datasetVersionSchema, numberIn } from "./views.ts";
import { loadHeads, savedView, writeVersion } from "./write-version.ts";

const placementsView = z
  .array(
    z.object({ from: z.enum(SPLITS).nullable().describe("Null for new cases."), to: z.enum(SPLITS), cases: z.int() }),
  )
  .describe("How many of the given cases go from which split to which.");

function countPlacements(cases: GivenCase[], latest: Heads, { put }: Changes): z.output<typeof placementsView> {
  const saved = new Map(put.map(({ content, split }) => [content.id, split]));
  const moves = cases.map(({ given: { id } }) => {
    const from = latest.get(id)?.split ?? null;
    return { from, to: saved.get(id) ?? from };
  });
  return SPLITS.flatMap((to) =>
    [null, ...SPLITS].map((from) => ({
      from,
      to,
      cases: moves.filter((move) => move.from === from && move.to === to).length,
    })),
  ).filter(({ cases }) => cases > 0);
}

const saveSchema = z.strictObject({
  name: nameSchema,
  mode: z
    .enum(["merge", "add", "replace"])
    .default("merge")
    .describe("`merge` adds and updates, `add` refuses an id that exists, `replace` also removes the cases not given."),
  split: splitSchema
    .optional()
    .describe("For cases that name none. Without it they stay where they are, or go to dev."),
  base_version: datasetVersionSchema
    .optional()
    .describe(
      "The version that you read. What others have saved since is kept, and a case that both changed is refused.",
    ),
  note: textUpTo(2000).trim().optional(),
  dry_run: flagSchema.default(false).describe("Give the same answer without saving anything."),
});

const placedView = savedView.extend({ placements: placementsView });

export const saveCases = defineUseCase({
  summary: "Add, change and remove cases, as one new version of a dataset",
  permission: "configure",
  input: saveSchema.extend({
    cases: z.array(z.unknown()).max(MAX_CASES).default([]),
    remove: z.array(idSchema).max(MAX_CASES).default([]).describe("The ids of the cases to remove."),
  }),
  output: placedView,
  async run(ctx, { cases, remove, ...options }) {
    if (options.mode === "replace" && cases.length === 0) throw invalidField("cases", "issue.replace_nothing");
    const given = await checkCases(cases.map((value, index) => ({ read: { ok: true, value }, place: { index } })));
    return save(ctx, options, given, remove);
  },
});

export const importCases = defineUseCase({
  summary: "Save a file of cases, sent as the body, as one new version of a dataset",
  permission: "configure",
  input: saveSchema.extend(uploadFields),
  output: placedView.extend(translatedView.shape),
  async run(ctx, { upload, file_name, map, sheet, time_zone, ...options }) {
    // As in a directory of cases. Otherwise holdout.csv would land in dev, for everyone to read.
    const fileSplit = splitNamedBy(file_name);
    if (fileSplit && (options.split ?? fileSplit) !== fileSplit)
      throw invalidField("split", "issue.file_split", { split: fileSplit });
    await findDataset(ctx.db, ctx.orgId, options.name);
    const { given, translation } = await readInTurn(ctx.orgId, upload, async (wholeReads) => {
      const translation = new Translation({ wholeReads });
      const records = readFile(upload.bytes, file_name, { map, sheet, time_zone, translation });
      return { given: await checkCases(records, fileSplit), translation };
    });
    if (given.length === 0) throw serviceError("invalid_cases.none");
    const split = options.split ?? fileSplit;
    if (!split && mentionsHoldout(file_name) && given.some((one) => !one.given.split))
      throw invalidField("split", "issue.file_holdout");
    upload.signal.throwIfAborted();
    return { ...(await save(ctx, { ...options, split }, given, [])), ...showTranslation(translation) };
  },
});

export const previewCaseImport = defineUseCase({
  summary: "Show a file's columns, and its first cases as they would be saved",
  permission: "configure",
  input: z.strictObject({ name: nameSchema, ...uploadFields }),
  output: previewView,
  async run(ctx, { name, upload, file_name, ...reading }) {
    await findDataset(ctx.db, ctx.orgId, name);
    return readInTurn(ctx.orgId, upload, (wholeReads) =>
      previewCases(upload.bytes, file_name, { ...reading, translation: new Translation({ wholeReads }) }),
    );
  },
});

async function* readFile(
  bytes: AsyncIterable<Uint8Array>,
  fileName: string,
  reading: Reading,
): AsyncGenerator<CaseRecord> {
  const layout = withReading(CASE_LAYOUT, reading);
  for await (const read of readRecords(bytes, fileName, layout)) yield { read, place: { line: read.line } };
}

function save(
  ctx: Context,
  { name, mode, split, base_version, note, dry_run }: z.output<typeof saveSchema>,
  cases: GivenCase[],
  remove: string[],
): Promise<z.output<typeof placedView>> {
  return transactOrRehearse(ctx.db, dry_run, async (tx) => {
    const dataset = await lockDataset(tx, ctx.orgId, name);
    const baseNumber = numberIn(dataset, "base_version", base_version);
    const latest = await loadHeads(tx, dataset.id, dataset.version);
    const base = baseNumber === dataset.version ? latest : await loadHeads(tx, dataset.id, baseNumber);
    const copies = await findMovedCases(tx, { dataset_id: dataset.id, number: dataset.version });
    const changes = planChanges(
      { cases, remove, mode, split, copies, mayReadHoldout: mayReadHoldout(ctx.actor) },
      base,
      latest,
    );
    const saved = await writeVersion(tx, ctx, dataset, latest, {
      ...changes,
      note: note || null,
      action: "version_saved",
    });
    return { ...saved, placements: countPlacements(cases, latest, changes) };
  });
}
