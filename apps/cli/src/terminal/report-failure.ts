import { CommanderError } from "@commander-js/extra-typings";
import { CrivoError } from "@crivo/sdk/internal/errors";
import { CliError, type PlacedIssue } from "./cli-error.ts";
import { printAside, printJson, styled } from "./print.ts";

export function reportFailure(error: unknown, asJson: boolean): void {
  const { code, message, issues } = toCliError(error);
  // The server's message for a single issue is that issue.
  const details = issues.filter((issue) => issue.file || issues.length > 1 || !message.includes(issue.message));
  printAside([styled("Error: ", "bold", "red"), message], ...details.map((issue) => `  ${describePlacedIssue(issue)}`));
  if (process.env.CRIVO_DEBUG && error instanceof Error) printAside(...(error.stack ?? "").split("\n"));
  if (asJson) printJson({ error: { code, message, errors: issues } });
}

function toCliError(error: unknown): CliError {
  if (error instanceof CliError) return error;
  if (error instanceof CrivoError) return new CliError(error.code, error.message);
  if (error instanceof CommanderError) {
    const cause = error.code === "commander.help" ? "name a command" : error.message.replace(/^error: /, "");
    return new CliError("bad_usage", `${cause} (--help shows the usage)`);
  }
  return new CliError("unexpected_error", error instanceof Error ? error.message : String(error));
}

/** `file:line: field: message`, the form that editors and CI logs turn into a link. */
function describePlacedIssue({ file, line, field, message }: PlacedIssue): string {
  const place = file && line ? `${file}:${line}` : file;
  return [place, field, message].filter(Boolean).join(": ");
}
