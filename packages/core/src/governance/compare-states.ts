import { isJsonObject } from "../values/json.ts";

/** One setting as text, before and after. Null where it is not set. */
export type ComparedField = { field: string; before: string | null; after: string | null };

/** Two states of a subject, setting by setting, for people to read. */
export function compareStates(before: object | null, after: object | null): ComparedField[] {
  const [was, is] = [new Map(flatten(before, [])), new Map(flatten(after, []))];
  return [...new Set([...is.keys(), ...was.keys()])].map((key) => ({
    field: (JSON.parse(key) as string[]).join(" › "),
    before: was.get(key) ?? null,
    after: is.get(key) ?? null,
  }));
}

function flatten(value: unknown, path: string[]): [string, string][] {
  if (value === null || value === undefined) return [];
  if (isJsonObject(value)) return Object.entries(value).flatMap(([key, child]) => flatten(child, [...path, key]));
  if (!Array.isArray(value)) return [[JSON.stringify(path), value === "" ? '""' : String(value)]];
  if (value.every(isJsonObject)) {
    return value.flatMap(({ name, ...entry }, index) => flatten(entry, [...path, String(name ?? index + 1)]));
  }
  // Quoted where it matters, so that ["a, b"] never reads the same as ["a", "b"].
  const items = value.map((item) => (/[,"]/.test(String(item)) ? JSON.stringify(item) : String(item)));
  return [[JSON.stringify(path), items.join(", ")]];
}
