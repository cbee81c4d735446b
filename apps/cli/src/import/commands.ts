import type { Command } from "@commander-js/extra-typings";
import { Translation } from "@crivo/core/files/formats/translation";
import { previewExecutions } from "@crivo/core/files/preview-executions";
import { countOf } from "@crivo/core/values/text";
import { assembleSaved } from "@crivo/services/pipeline/imports/assemble-saved";
import { savedOtlp } from "@crivo/services/pipeline/imports/saved-otlp";
import { clientFromEnvironment } from "../client/client.ts";
import { jsonOption, nonEmpty } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";
import { importFiles } from "./import-files.ts";
import { printPreviews } from "./print-previews.ts";
import { mapOption, previewOption, readingOf, sheetOption, timeZoneOption } from "./reading-options.ts";

export function registerImportCommand(program: Command): void {
  program
    .command("import")
    .description("Check files of executions, and send them if all are sound")
    .argument("<file...>", "JSON Lines, JSON, CSV, Excel, chat messages or another tool's export; - for standard input")
    .option("--agent <name>", "for records that name no agent, as chat messages don't", nonEmpty)
    .option("--version <version>", "for records that name no version", nonEmpty)
    .option("--environment <name>", "for records that name no environment", nonEmpty)
    .option("--output-files <folder>", "take each output as the path of a file in this folder, and read it", nonEmpty)
    .addOption(mapOption())
    .addOption(sheetOption())
    .addOption(timeZoneOption())
    .addOption(previewOption())
    .addOption(jsonOption())
    .action(async (files, options) => {
      if (options.preview) {
        // Without a server there are no prices and no mappings of attributes.
        const otlp = savedOtlp((requests, found) =>
          assembleSaved(requests, found, { price: () => undefined, mask: null, map: (spans) => spans }),
        );
        const sources = files.map((file) => ({
          file,
          reading: { ...readingOf(options), translation: new Translation({ ...options, formats: [otlp] }) },
        }));
        return printPreviews(
          sources,
          (bytes, file, reading) => previewExecutions(bytes, file, options, reading),
          options,
        );
      }
      const result = await importFiles(clientFromEnvironment(), files, options);
      const duplicates = result.duplicates ? `; skipped ${countOf(result.duplicates, "duplicate")}` : "";
      printResult(options, result, [
        `Imported ${countOf(result.accepted, "execution")}${result.format ? ` (${result.format})` : ""}${duplicates}.`,
        ...(result.warnings ?? []),
      ]);
    });
}
