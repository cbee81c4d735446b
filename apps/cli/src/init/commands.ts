import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Command } from "@commander-js/extra-typings";
import { CliError } from "../terminal/cli-error.ts";
import { jsonOption, nonEmpty } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";
import { makeStarterFiles, NEXT_COMMANDS } from "./starter-files.ts";

export function registerInitCommand(program: Command): void {
  program
    .command("init")
    .description("Start an evaluation: a charter, cases, graders, a gate and a sample agent")
    .argument("[dir]", "where to write it", nonEmpty, "agent-eval")
    .addOption(jsonOption())
    .action((directory, options) => {
      const files = writeStarterFiles(directory);
      const quoted = /^[\w./-]+$/.test(directory) ? directory : `'${directory.replaceAll("'", "'\\''")}'`;
      const next = [...(directory === "." ? [] : [`cd ${quoted}`]), ...NEXT_COMMANDS];
      printResult(options, { directory, files, next }, [
        `Wrote an evaluation to ${directory}. It is sample data, and needs no key or server:`,
        ...files.map((file) => `  ${file}`),
        "",
        "Next:",
        ...next.map((command) => `  ${command}`),
      ]);
    });
}

/** Writes nothing if any of the files exists, so that sample cases never get mixed with real ones. */
function writeStarterFiles(directory: string): string[] {
  const files = makeStarterFiles();
  const taken = Object.keys(files)
    .map((name) => ({ file: join(directory, name), message: "is there already" }))
    .filter(({ file }) => existsSync(file));
  if (taken.length > 0) throw new CliError("already_exists", "Nothing was written. Name another directory.", taken);
  try {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(directory, name)), { recursive: true });
      writeFileSync(join(directory, name), content, { flag: "wx" });
    }
  } catch (error) {
    throw new CliError("bad_usage", `${directory} can't be written to (${(error as NodeJS.ErrnoException).code}).`);
  }
  return Object.keys(files);
}
