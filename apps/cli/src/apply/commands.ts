import type { Command } from "@commander-js/extra-typings";
import { countOf } from "@crivo/core/values/text";
import { clientFromEnvironment, ProblemError } from "../client/client.ts";
import { readGovernanceFile } from "../project/read-governance-file.ts";
import { CliError } from "../terminal/cli-error.ts";
import { jsonOption, nonEmpty } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";
import { applyConfig, describeApplied } from "./apply-config.ts";

export function registerApplyCommand(program: Command): void {
  program
    .command("apply")
    .description("Apply a governance file, whole or not at all, and print what changed")
    .argument("<file>", "YAML or JSON; - for standard input", nonEmpty)
    .option("--approve", "make new evaluator versions current rather than leaving them as drafts")
    .option("--dry-run", "print what would change, and change nothing")
    .option("--prune", "retire what the file lacks")
    .addOption(jsonOption())
    .action(async (file, options) => {
      const { config, place } = await readGovernanceFile(file);
      const result = await applyConfig(clientFromEnvironment(), config, options).catch((error: unknown) => {
        if (!(error instanceof ProblemError && error.issues.length)) throw error;
        const issues = error.issues.map(place).sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
        throw new CliError(error.code, `${file} has ${countOf(issues.length, "fault")}. Nothing was applied.`, issues);
      });
      printResult(options, result, describeApplied(result, options));
    });
}
