import { mkdir, writeFile } from "node:fs/promises";
import { dirname, extname } from "node:path";
import { type Command, InvalidArgumentError, Option, type OptionValues } from "@commander-js/extra-typings";
import { CliError } from "../terminal/cli-error.ts";
import { EXIT, EXIT_BY_VERDICT } from "../terminal/exit.ts";
import { type JsonOption, jsonOption } from "../terminal/options.ts";
import { printAside, printResult, styled } from "../terminal/print.ts";
import type { Document } from "./document.ts";
import { renderHtml } from "./render-html.ts";
import { renderJunit } from "./render-junit.ts";
import { renderMarkdown } from "./render-markdown.ts";
import { renderText } from "./render-text.ts";

const RENDERERS = { markdown: renderMarkdown, junit: renderJunit, html: renderHtml };
type FileFormat = keyof typeof RENDERERS | "json";

const FORMAT_BY_EXTENSION: Record<string, FileFormat> = {
  ".html": "html",
  ".md": "markdown",
  ".xml": "junit",
  ".json": "json",
};

type OutFile = { file: string; format: FileFormat };
export type FormatOptions = JsonOption & { format: FileFormat | "text"; out?: OutFile[] };

function addOutFile(file: string, earlier: OutFile[] = []): OutFile[] {
  const format = FORMAT_BY_EXTENSION[extname(file).toLowerCase()];
  if (!format) throw new InvalidArgumentError(`It must end in ${Object.keys(FORMAT_BY_EXTENSION).join(", ")}.`);
  return [...earlier, { file, format }];
}

export function addFormatOptions<Args extends unknown[], Options extends OptionValues>(
  command: Command<Args, Options>,
): Command<Args, Options & FormatOptions> {
  const formats = ["text", "json", ...Object.keys(RENDERERS)];
  command
    .addOption(new Option("--format <format>", "what to print").choices(formats).default("text").conflicts("json"))
    .option("--out <file>", "also write a .html, .md, .xml (JUnit) or .json file; may be repeated", addOutFile)
    .addOption(jsonOption());
  return command as Command<Args, Options & FormatOptions>;
}

/** Writes the files, prints the result, and sets the exit code by its verdict. */
export async function deliver(
  value: unknown,
  document: Document,
  { json, format, out = [] }: FormatOptions,
): Promise<void> {
  for (const { file, format: kind } of out) {
    try {
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, kind === "json" ? `${JSON.stringify(value, null, 2)}\n` : RENDERERS[kind](document));
    } catch (error) {
      throw new CliError("bad_usage", `--out: ${file} can't be written (${(error as NodeJS.ErrnoException).code}).`);
    }
  }
  if (format === "text" || format === "json")
    printResult({ json: json || format === "json" }, value, renderText(document));
  else process.stdout.write(RENDERERS[format](document));
  printAside(...out.map(({ file }) => styled(`Wrote ${file}.`, "dim")));
  process.exitCode = document.verdict ? EXIT_BY_VERDICT[document.verdict] : EXIT.done;
}
