import type { Command } from "@commander-js/extra-typings";
import { countOf } from "@crivo/core/values/text";
import { clientFromEnvironment } from "../client/client.ts";
import { jsonOption, nonEmpty } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";
import { importFiles } from "./import-files.ts";

export function registerImportCommand(program: Command): void {
  program
    .command("import")
    .description("Check files of executions, and send them if all are sound")
    .argument("<file...>", "JSON Lines, JSON, CSV or chat messages; - for standard input")
    .option("--agent <name>", "for records that name no agent, as chat messages don't", nonEmpty)
    .option("--version <version>", "for records that name no version", nonEmpty)
    .option("--environment <name>", "for records that name no environment", nonEmpty)
    .option("--output-files <folder>", "take each output as the path of a file in this folder, and read it", nonEmpty)
    .addOption(jsonOption())
    .action(async (files, options) => {
      const result = await importFiles(clientFromEnvironment(), files, options);
      const duplicates = result.duplicates ? `; skipped ${countOf(result.duplicates, "duplicate")}` : "";
      printResult(options, result, [
        `Imported ${countOf(result.accepted, "execution")}${duplicates}.`,
        ...(result.warnings ?? []),
      ]);
    });
}
