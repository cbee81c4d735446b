import { type Line, styled, toTable } from "../terminal/print.ts";
import { VERDICT_COLOURS } from "../terminal/verdict-colours.ts";
import type { Document } from "./document.ts";

export function renderText({ title, verdict, lead, criteria, warnings, sections }: Document): Line[] {
  const width = Math.max(0, ...criteria.map((criterion) => criterion.verdict.length));
  return [
    [
      ...(verdict ? [styled(`${verdict.toUpperCase()}: `, "bold", VERDICT_COLOURS[verdict])] : []),
      styled(title, "bold"),
    ],
    ...lead,
    ...(criteria.length > 0 ? [""] : []),
    ...criteria.map(
      (one): Line => [styled(one.verdict.padEnd(width), VERDICT_COLOURS[one.verdict]), `  ${one.name}: ${one.message}`],
    ),
    ...(warnings.length > 0 ? [""] : []),
    ...warnings.map((warning): Line => [styled("Note: ", "yellow"), warning]),
    ...sections.flatMap((section) => [
      "",
      styled(section.title, "bold"),
      ...(section.note ? [styled(section.note, "dim")] : []),
      ...toTable(section.table.headings, section.table.rows).map((line): Line => ["  ", ...[line].flat()]),
    ]),
  ];
}
