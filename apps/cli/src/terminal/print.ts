import { styleText } from "node:util";

export type Style = "bold" | "dim" | "green" | "red" | "yellow";
export type Part = string | { text: string; styles: Style[] };
export type Line = Part | Part[];

/** Control characters, line separators and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text from a server or a file can't move the cursor, colour the log or start a line of its own. */
export function toPrintable(text: string): string {
  return text.replace(/[\t\n\r]+/g, " ").replace(UNPRINTABLE, escapeCharacter);
}

export function styled(text: string, ...styles: Style[]): Part {
  return { text, styles };
}

function write(stream: NodeJS.WriteStream, lines: readonly Line[]): void {
  const render = (part: Part): string =>
    typeof part === "string" ? toPrintable(part) : styleText(part.styles, toPrintable(part.text), { stream });
  stream.write(lines.map((line) => `${[line].flat().map(render).join("")}\n`).join(""));
}

/** Results go to standard output. */
export function print(...lines: Line[]): void {
  write(process.stdout, lines);
}

/** Progress and errors go to standard error. */
export function printAside(...lines: Line[]): void {
  write(process.stderr, lines);
}

export function printJson(value: unknown): void {
  const lines = JSON.stringify(value, null, 2).split("\n");
  process.stdout.write(`${lines.map((line) => line.replace(UNPRINTABLE, escapeCharacter)).join("\n")}\n`);
}

export function printResult(options: { json?: boolean }, value: unknown, lines: readonly Line[]): void {
  if (options.json) printJson(value);
  else write(process.stdout, lines);
}

export function toTable(headings: readonly string[], rows: readonly (readonly string[])[]): Line[] {
  const cells = [headings, ...rows].map((row) => row.map(toPrintable));
  const widths = headings.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const [head = "", ...body] = cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
  return [styled(head, "bold"), ...body];
}
