import { unitOf } from "@crivo/core/evaluators/unit";
import { Translation } from "@crivo/core/files/formats/translation";
import { findMeasureName, labelSourceSchema, selectionSchema } from "@crivo/core/labels/label";
import { findForeignRows } from "@crivo/core/labels/naming-columns";
import { previewLabels } from "@crivo/core/labels/preview-labels";
import { type LabelRecord, readLabels } from "@crivo/core/labels/read-labels";
import { issueOf } from "@crivo/core/values/issues";
import { nameSchema, textUpTo } from "@crivo/core/values/text";
import { z } from "zod";
import { transactOrRehearse } from "#platform/database/rehearse";
import { type ErrorDetail, invalidField, serviceError } from "#platform/errors";
import { MAX_ISSUES, refuseWithIssues } from "#platform/uploads/check-files";
import { previewView } from "#platform/uploads/preview";
import { readInTurn } from "#platform/uploads/read-in-turn";
import { showTranslation, translatedView } from "#platform/uploads/translated";
import { uploadFields } from "#platform/uploads/upload";
import { flagSchema } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { checkLabels, labelCountsView, storeLabels } from "./add-labels.ts";
import { type LabelScope, loadLabelScope } from "./resolve-labels.ts";

export const MAX_LABELS_PER_FILE = 20_000;

/** For any other unit, a column of that name is there for reasons of its own. */
const PART_FIELDS = { execution: undefined, conversation: "turns", step: "step" };

function findForeign({ evaluators }: LabelScope, records: LabelRecord[]): (ErrorDetail | undefined)[] {
  const measuresOf = (name: string): string[] => [...new Set(evaluators.get(name)?.measures.map((one) => one.name))];
  const rows = records.map(({ label: { evaluator, measure: given }, others }) => {
    const measure = findMeasureName(measuresOf(evaluator), given);
    // Without a measure the row is refused anyway.
    return { evaluator, measure: measure ?? "", others: measure ? others : [] };
  });
  const known = [...evaluators.keys()].flatMap((name) => [name, ...measuresOf(name)]);
  return findForeignRows(rows, known);
}

export const importLabels = defineUseCase({
  summary: "Import a file of labels, sent as the body: all of it is stored, or none",
  permission: "labels:write",
  input: z.strictObject({
    ...uploadFields,
    evaluator: nameSchema.optional().describe("For records that name none; so are the next four."),
    measure: nameSchema.optional(),
    source: labelSourceSchema.optional(),
    annotator: nameSchema.optional(),
    selection: selectionSchema.optional().describe("How the runs were chosen. Needed unless each person's label says."),
    score: textUpTo(200).optional().describe("Of Langfuse's or LangSmith's scores, take only those of this name."),
    dry_run: flagSchema.default(false).describe("Give the same answer without storing anything."),
  }),
  output: labelCountsView.extend(translatedView.shape),
  async run(ctx, { upload, file_name, dry_run, map, sheet, time_zone, score, ...defaults }) {
    const records: LabelRecord[] = [];
    const lines: (number | undefined)[] = [];
    const issues: ErrorDetail[] = [];
    const translation = await readInTurn(ctx.orgId, upload, async (wholeReads) => {
      const translation = new Translation({ ...defaults, score, wholeReads });
      for await (const read of readLabels(upload.bytes, file_name, defaults, { map, sheet, time_zone, translation })) {
        if (read.ok) {
          records.push(read.value);
          lines.push(read.line);
        } else issues.push(...read.issues.map((issue) => ({ line: read.line, ...issue })));
        if (issues.length > MAX_ISSUES) break;
        if (records.length > MAX_LABELS_PER_FILE) {
          throw serviceError("invalid_file.many_labels", { most: MAX_LABELS_PER_FILE });
        }
      }
      return translation;
    });
    const scope = await loadLabelScope(ctx);
    const labels = records.map(({ label, partIssues }, index) => {
      const meant = PART_FIELDS[unitOf(scope.evaluators.get(label.evaluator)?.definition)];
      issues.push(
        ...partIssues.filter(({ field }) => field === meant).map((issue) => ({ line: lines[index], ...issue })),
      );
      return meant === "step" ? label : { ...label, step: undefined };
    });
    return transactOrRehearse(ctx.db, dry_run, async (tx) => {
      const checked = await checkLabels(tx, ctx, scope, labels, (index) => ({ unit: "line", at: lines[index] ?? 0 }));
      const foreign = findForeign(scope, records);
      // A row of another measure gets only that error.
      const own = checked.issues.filter(({ index }) => !foreign[index]);
      issues.push(...own.map(({ index, ...issue }) => ({ line: lines[index], ...issue })));
      issues.push(...foreign.flatMap((issue, index) => (issue ? { line: lines[index], ...issue } : [])));
      issues.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
      if (issues.length > 0) throw refuseWithIssues("invalid_file", issues);
      if (labels.length === 0) {
        const notes = translation.describeNotes().map((note) => issueOf("", note));
        throw notes.length > 0 ? refuseWithIssues("invalid_file", notes) : serviceError("invalid_file.no_labels");
      }
      if (records.some(({ label, hasSelection }) => label.source === "person" && !hasSelection)) {
        throw invalidField("selection", "issue.selection");
      }
      upload.signal.throwIfAborted();
      upload.onProgress({ done: 0, total: labels.length });
      const { request_id, ...counts } = await storeLabels(tx, ctx, checked.drafts);
      // A dry run's requests are rolled back with the rest.
      return { ...counts, ...(request_id && !dry_run && { request_id }), ...showTranslation(translation) };
    });
  },
});

export const previewLabelImport = defineUseCase({
  summary: "Show a file's columns, and its first labels as they are read",
  permission: "labels:write",
  input: importLabels.input.omit({ dry_run: true }),
  output: previewView,
  run: (ctx, { upload, file_name, map, sheet, time_zone, score, ...defaults }) =>
    readInTurn(ctx.orgId, upload, (wholeReads) =>
      previewLabels(upload.bytes, file_name, defaults, {
        map,
        sheet,
        time_zone,
        translation: new Translation({ ...defaults, score, wholeReads }),
      }),
    ),
});
