import { isJsonObject } from "../values/json.ts";
import { asData, isBlank, textIn } from "./read-value.ts";

const CLOSING_MARKS = ".,;:!?*_";

/** The distinct web addresses in a value's text, without the punctuation that follows one in prose or Markdown. */
export function findLinks(value: unknown): string[] {
  const found = textIn(asData(value)).match(/https?:\/\/(?:[^\s<>"'`()\]]|\([^\s()]{0,200}\)){0,4000}/gi) ?? [];
  return [...new Set(found.map(trimClosingMarks))];
}

function trimClosingMarks(link: string): string {
  let end = link.length;
  while (CLOSING_MARKS.includes(link.charAt(end - 1))) end--;
  return link.slice(0, end);
}

/** Whether the value names one of the sources by its `id` in square brackets, as in [doc-7] or [doc-7, doc-9]. */
export function citesById(value: unknown, sources: readonly unknown[]): boolean {
  const markers = textIn(asData(value)).match(/(?<=\[)[^[\]]{1,200}(?=\])/g) ?? [];
  const cited = new Set(markers.flatMap((marker) => marker.split(/[,;]/)).map((id) => id.trim()));
  return sources.some((source) => isJsonObject(source) && typeof source.id === "string" && cited.has(source.id));
}

/** Links, markers such as [1] or [^2], or the entries of a `citations` or `sources` list: whichever are the most. */
export function countCitations(value: unknown): number {
  const data = asData(value);
  const lists = isJsonObject(data) ? [data.citations, data.sources].filter(Array.isArray) : [];
  const markers = textIn(data).match(/\[\^?\d{1,3}(?:, ?\d{1,3}){0,20}\]/g) ?? [];
  return Math.max(
    findLinks(data).length,
    new Set(markers.flatMap((marker) => marker.match(/\d+/g) ?? [])).size,
    ...lists.map((list) => list.filter((entry) => !isBlank(entry)).length),
  );
}
