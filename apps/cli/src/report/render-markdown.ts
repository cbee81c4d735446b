import { toMarkdownText } from "../terminal/markdown.ts";
import type { Document, Table } from "./document.ts";

/** Figures, and names whose underscores stand between letters, mean nothing to Markdown and read better bare. */
const HARMLESS = /^\(?([+-]?\d[\d.,]*%?|pass\^\d+|[a-z\d]+(_[a-z\d]+)+)[),.;:]*$/i;

function toInline(text: string): string {
  const words = text.split(/\s+/).filter(Boolean);
  return words
    .map((word) => (HARMLESS.test(word.replace(/^\$(?=\d)/, "")) ? word.replace("$", "\\$") : toMarkdownText(word)))
    .join(" ");
}

function renderTable({ headings, rows }: Table): string {
  // A bar ends a cell even inside a code span.
  const toRow = (cells: string[]): string =>
    `| ${cells.map((cell) => toInline(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  return [toRow(headings), `|${" --- |".repeat(headings.length)}`, ...rows.map(toRow)].join("\n");
}

export function renderMarkdown({ title, verdict, lead, criteria, warnings, sections }: Document): string {
  const rows = criteria.map((one) => [one.verdict, one.name, one.message]);
  const blocks = [
    `## ${verdict ? `${verdict.toUpperCase()}: ` : ""}${toInline(title)}`,
    ...lead.map(toInline),
    ...(rows.length > 0 ? [renderTable({ headings: ["Verdict", "Criterion", "Finding"], rows })] : []),
    ...warnings.map((warning) => `> **Note:** ${toInline(warning)}`),
    ...sections.flatMap((section) => [
      `### ${toInline(section.title)}`,
      ...(section.note ? [toInline(section.note)] : []),
      renderTable(section.table),
    ]),
  ];
  return `${blocks.join("\n\n")}\n`;
}
