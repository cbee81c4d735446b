import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { type Command, Option } from "@commander-js/extra-typings";
import { Translation } from "@crivo/core/files/formats/translation";
import { labelSourceSchema, selectionSchema } from "@crivo/core/labels/label";
import { previewLabels } from "@crivo/core/labels/preview-labels";
import type { LabelDefaults } from "@crivo/core/labels/read-labels";
import { countOf } from "@crivo/core/values/text";
import { z } from "zod";
import { clientFromEnvironment, ProblemError } from "../client/client.ts";
import { printPreviews } from "../import/print-previews.ts";
import { mapOption, previewOption, type ReadingOptions, sheetOption } from "../import/reading-options.ts";
import { CliError, describeFileError } from "../terminal/cli-error.ts";
import { type JsonOption, jsonOption, nonEmpty } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";

type Options = LabelDefaults & ReadingOptions & JsonOption & { score?: string; dryRun?: boolean; preview?: boolean };

const countsSchema = z.looseObject({
  accepted: z.int(),
  duplicates: z.int(),
  waiting: z.int().optional(),
  format: z.string().optional(),
  warnings: z.array(z.string()).optional(),
});

async function importLabels(file: string, options: Options): Promise<void> {
  const { json: _, dryRun = false, preview, map, sheet, score, ...defaults } = options;
  if (preview) {
    const sources = [{ file, reading: { map, sheet, translation: new Translation({ ...defaults, score }) } }];
    return printPreviews(sources, (bytes, name, reading) => previewLabels(bytes, name, defaults, reading), options);
  }
  const client = clientFromEnvironment();
  const body = await readFile(file).catch((error: unknown) => {
    throw new CliError("bad_usage", `${file}: ${describeFileError(error)}.`);
  });
  const query = new URLSearchParams({ ...defaults, file_name: basename(file), dry_run: String(dryRun) });
  if (map) query.set("map", JSON.stringify(map));
  if (score) query.set("score", score);
  if (sheet) query.set("sheet", sheet);
  const counts = await client
    .post(`labels/import?${query}`, body, countsSchema, { timeoutMs: 300_000 })
    .catch((error: unknown) => {
      if (!(error instanceof ProblemError)) throw error;
      if (error.code !== "invalid_file") {
        const question = error.issues.find(({ field }) => field === "selection");
        throw question ? new CliError("bad_usage", `--selection ${question.message}.`) : error;
      }
      const issues = error.issues.map((issue) => ({ file, ...issue }));
      throw new CliError(error.code, error.message, issues);
    });
  const skipped = counts.duplicates ? `; ${countOf(counts.duplicates, "duplicate")} skipped` : "";
  printResult(options, counts, [
    `${dryRun ? "Would import" : "Imported"} ${countOf(counts.accepted, "label")}${counts.format ? ` (${counts.format})` : ""}${skipped}.`,
    ...(counts.warnings ?? []),
    ...(counts.waiting ? [`Waiting for a second person: ${counts.waiting}. See crivo approvals list.`] : []),
  ]);
}

export function registerLabelCommands(program: Command): void {
  program
    .command("labels")
    .description("Give Crivo labels that were made elsewhere")
    .command("import")
    .description("Import a file of labels: all of it is stored, or none")
    .argument(
      "<file>",
      "Excel, CSV, JSON or JSON Lines, with execution_id and value, or Langfuse's or LangSmith's scores",
      nonEmpty,
    )
    .option("--evaluator <name>", "for records that name none, as are the next four", nonEmpty)
    .option("--measure <name>", "needed if the evaluator has several", nonEmpty)
    .addOption(new Option("--source <source>", "person unless given").choices(labelSourceSchema.options))
    .option("--annotator <name>", "the person or model that gave the labels", nonEmpty)
    .addOption(
      new Option("--selection <how>", "how the runs were chosen; needed unless each record says").choices(
        selectionSchema.options,
      ),
    )
    .option("--score <name>", "of Langfuse's or LangSmith's scores, take only those of this name", nonEmpty)
    .addOption(mapOption())
    .addOption(sheetOption())
    .addOption(previewOption())
    .option("--dry-run", "check the file, and store nothing")
    .addOption(jsonOption())
    .action(importLabels);
}
