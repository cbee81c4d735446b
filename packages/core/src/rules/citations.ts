import { isJsonObject } from "../values/json.ts";
import { asData, deepTextIn, isBlank, textIn } from "../values/read-value.ts";

const CLOSING_MARKS = ".,;:!?*_";

/** The distinct web addresses in a value's text, without the punctuation that follows one in prose or Markdown. */
export function findLinks(value: unknown): string[] {
  const found = deepTextIn(value).match(/https?:\/\/(?:[^\s<>"'`()\]]|\([^\s()]{0,200}\)){0,4000}/gi) ?? [];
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

const CODE = /```.*?```|`[^`\n]*`/gs;
/** A run of markers, and the end of a word that it is attached to. */
const MARKERS = /(\w?)((?:\[\^?\d{1,3}(?:, ?\d{1,3}){0,20}\]){1,50})/g;
/** A line of the text's own list of references. */
const REFERENCE = /^[ \t*-]{0,8}\[\^?(\d{1,3})\]:? +\S/gm;

/**
 * Links, markers such as [1] or [^2], or the entries of a `citations` or `sources` list: whichever are the most. Where
 * `sources` were recorded, a marker must point to one. Where not, one that is attached to a word is only `possible`.
 */
export function countCitations(value: unknown, sources?: readonly unknown[]): { sure: number; possible: number } {
  const data = asData(value);
  const lists = isJsonObject(data) ? [data.citations, data.sources].filter(Array.isArray) : [];
  const others = [findLinks(data).length, ...lists.map((list) => list.filter((entry) => !isBlank(entry)).length)];

  const prose = textIn(data).replace(CODE, " ");
  const ids = (sources ?? []).map((source) => (isJsonObject(source) ? textIn(source.id) : ""));
  const known = new Set([...ids, ...Array.from(prose.matchAll(REFERENCE), ([, number]) => number)]);
  const [sure, possible] = [new Set<string>(), new Set<string>()];
  for (const [, word, run = ""] of prose.matchAll(MARKERS)) {
    for (const number of run.match(/\d+/g) ?? []) {
      const isCited = known.has(number) || (sources ? sources.length > 0 && Number(number) <= sources.length : !word);
      if (isCited) sure.add(number);
      if (isCited || !sources) possible.add(number);
    }
  }
  return { sure: Math.max(sure.size, ...others), possible: Math.max(possible.size, ...others) };
}
