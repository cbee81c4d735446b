import { labelSourceSchema, type NewLabel, selectionSchema } from "@crivo/core/labels/label";
import { readLabels } from "@crivo/core/labels/read-labels";
import { countOf, nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { type ErrorDetail, ServiceError } from "../errors.ts";
import { describeRefusal, MAX_FAULTS } from "../imports/check-files.ts";
import { uploadFields } from "../imports/upload.ts";
import { flagSchema } from "../lists/page.ts";
import { defineUseCase } from "../use-case.ts";
import { checkLabels, labelCountsView, storeLabels } from "./add-labels.ts";

export const MAX_LABELS_PER_FILE = 20_000;

export const importLabels = defineUseCase({
  summary: "Import a file of labels, sent as the body: all of it is stored, or none",
  permission: "labels:write",
  input: z.strictObject({
    ...uploadFields,
    evaluator: nameSchema.optional().describe("For records that name none; so are the next four."),
    measure: nameSchema.optional(),
    source: labelSourceSchema.optional(),
    annotator: nameSchema.optional(),
    selection: selectionSchema.optional(),
    dry_run: flagSchema.default(false).describe("Give the same answer without storing anything."),
  }),
  output: labelCountsView,
  async run(ctx, { upload, file_name, dry_run, ...defaults }) {
    const labels: NewLabel[] = [];
    const lines: (number | undefined)[] = [];
    const faults: ErrorDetail[] = [];
    for await (const read of readLabels(upload.bytes, file_name, defaults)) {
      if (read.ok) {
        labels.push(read.value);
        lines.push(read.line);
      } else faults.push(...read.faults.map((fault) => ({ line: read.line, ...fault })));
      if (faults.length > MAX_FAULTS) break;
      if (labels.length > MAX_LABELS_PER_FILE) {
        const message = `The file holds more than ${countOf(MAX_LABELS_PER_FILE, "label")}. Split it.`;
        throw new ServiceError("invalid", "invalid_file", message);
      }
    }
    const checked = await checkLabels(ctx, labels, (index) => `at line ${lines[index]}`);
    faults.push(...checked.faults.map(({ index, ...fault }) => ({ line: lines[index], ...fault })));
    if (faults.length > 0) {
      const listed = faults.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)).slice(0, MAX_FAULTS);
      throw new ServiceError("invalid", "invalid_file", describeRefusal(faults.length), listed);
    }
    if (labels.length === 0) throw new ServiceError("invalid", "invalid_file", "There are no labels in the file.");
    upload.signal.throwIfAborted();
    upload.onProgress({ done: 0, total: labels.length });
    return storeLabels(ctx, checked.drafts, dry_run);
  },
});
