import { join } from "node:path";
import type { Command } from "@commander-js/extra-typings";
import { previewCases } from "@crivo/core/datasets/preview-cases";
import { countOf } from "@crivo/core/values/text";
import { clientFromEnvironment } from "../client/client.ts";
import { printPreviews } from "../import/print-previews.ts";
import { listSources, MAPPING_FILE } from "../project/list-sources.ts";
import { directoryOption, PATHS } from "../project/paths.ts";
import { jsonOption, nonEmpty } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";
import { pullDataset, pushDataset } from "./sync-dataset.ts";

export function registerDatasetCommands(program: Command): void {
  const datasets = program.command("datasets").description("Move cases between a directory and the server");

  datasets
    .command("preview")
    .description(`Show each file's columns and its first cases, as ${MAPPING_FILE} has them read, with no server`)
    .addOption(directoryOption())
    .addOption(jsonOption())
    .action(async (options) => {
      const sources = await listSources(join(options.dir, PATHS.datasets), true);
      await printPreviews(sources, previewCases, options, (map) => `map: ${JSON.stringify(map)}`);
    });

  datasets
    .command("push")
    .description("Save the directory's cases as the dataset's next version")
    .argument("<name>", "the dataset's name", nonEmpty)
    .addOption(directoryOption())
    .option("--owner <name>", "who answers for the dataset, if it is new", nonEmpty)
    .option("--note <text>", "what changed, for the record", nonEmpty)
    .option("--prune", "remove the cases that the directory lacks")
    .option("--dry-run", "print what would change, and change nothing")
    .addOption(jsonOption())
    .action(async (name, options) => {
      const saved = await pushDataset(clientFromEnvironment(), name, options);
      const { version, changed, added, updated, removed } = saved;
      const lead = `${options.dryRun ? "Dry run: would save" : "Saved"} version ${version} of ${name}`;
      printResult(options, saved, [
        changed
          ? `${lead}: ${countOf(added, "case")} added, ${updated} updated, ${removed} removed.`
          : `Nothing to change: ${name} stays at version ${version}.`,
      ]);
    });

  datasets
    .command("pull")
    .description("Write the dataset's latest version to the directory, a file for each split")
    .argument("<name>", "the dataset's name", nonEmpty)
    .addOption(directoryOption())
    .option("--holdout", "write holdout too")
    .option("--force", "replace the files that are there")
    .addOption(jsonOption())
    .action(async (name, options) => {
      const pulled = await pullDataset(clientFromEnvironment(), name, options);
      printResult(options, pulled, [
        `Wrote version ${pulled.version} of ${name}${options.holdout ? "" : ", without holdout"}:`,
        ...pulled.files.map(({ file, cases }) => `  ${file}: ${countOf(cases, "case")}`),
      ]);
    });
}
