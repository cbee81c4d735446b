import { countOf } from "@crivo/core/values/text";
import type { Command } from "commander";
import { clientFromEnvironment } from "../client/client.ts";
import { type JsonOption, jsonOption, nonEmpty } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";
import { importFiles } from "./import-files.ts";

export function registerImportCommand(program: Command): void {
  program
    .command("import")
    .description("Check files of executions, and send them if all are sound")
    .argument("<file...>", "JSON Lines, JSON or CSV; - for standard input")
    .option("--output-files <folder>", "take each output as the path of a file in this folder, and read it", nonEmpty)
    .addOption(jsonOption())
    .action(async (files: string[], options: { outputFiles?: string } & JsonOption) => {
      const result = await importFiles(clientFromEnvironment(), files, options.outputFiles);
      const duplicates = result.duplicates ? `; skipped ${countOf(result.duplicates, "duplicate")}` : "";
      printResult(options, result, [`Imported ${countOf(result.accepted, "execution")}${duplicates}.`]);
    });
}
