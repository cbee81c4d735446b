// Where a mapping finds a value: a heading or a key, or a path into one, as in `inputs.messages[0].content`.
import { isJsonObject } from "../values/json.ts";
import { readCell } from "./read-cell.ts";

/** "Latency (ms)", "latencyMs" and "LATENCY_MS" are one name. */
export function toComparable(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** The name that a path starts with, and the steps after it. A name may hold dots, so the longest wins. */
export function splitPath(path: string, names: readonly string[]): { name: string; rest: string } | undefined {
  const ends = [...path.matchAll(/[.[]/g)].map(({ index }) => index);
  for (const end of [path.length, ...ends.reverse()]) {
    const start = path.slice(0, end).trim();
    const alike = names.filter((name) => toComparable(start) && toComparable(name) === toComparable(start));
    const name = names.includes(start) ? start : alike.length === 1 ? alike[0] : undefined;
    if (name) return { name, rest: path.slice(end).replace(/^\./, "") };
  }
  return undefined;
}

/** Cells hold JSON as text, and so do some exports' JSON files. */
export function unfold(value: unknown): unknown {
  const cell = typeof value === "string" ? readCell(value, "text_or_json", {}) : { value };
  return "value" in cell ? cell.value : value;
}

export function valueAt(whole: unknown, path: string): unknown {
  if (!path) return whole;
  const value = unfold(whole);
  if (Array.isArray(value)) {
    const [, index, rest = ""] = /^\[?(-?\d+)\]?\.?(.*)$/s.exec(path) ?? [];
    return index === undefined ? undefined : valueAt(value.at(Number(index)), rest);
  }
  if (!isJsonObject(value)) return undefined;
  const step = splitPath(path, Object.keys(value));
  return step && valueAt(value[step.name], step.rest);
}

/** What is left once the path's value has moved; undefined if nothing is. A list stays whole, as its order matters. */
export function without(whole: unknown, path: string): unknown {
  if (!path) return undefined;
  const value = unfold(whole);
  if (!isJsonObject(value)) return value;
  const step = splitPath(path, Object.keys(value));
  const left = Object.entries(value)
    .map(([key, member]) => [key, key === step?.name ? without(member, step.rest) : member])
    .filter(([, member]) => member !== undefined);
  return left.length > 0 ? Object.fromEntries(left) : undefined;
}
