import { withoutEscapes } from "./escapes.ts";
import {
  canonicalJson,
  exceedsJsonDepth,
  isExactNumber,
  isJsonObject,
  MAX_JSON_DEPTH,
  ownValue,
  tryParseJson,
} from "./json.ts";

/** Agents often give JSON as text, bare or in a code fence. Other text stays text. */
export function asData(value: unknown): unknown {
  if (typeof value !== "string") return value;
  const text = value.trim();
  const body = text.startsWith("```") && text.endsWith("```") ? text.slice(text.indexOf("\n"), -3).trim() : text;
  if (!/^[[{]/.test(body)) return value;
  const parsed = tryParseJson(body);
  return parsed === undefined || exceedsJsonDepth(parsed) ? value : parsed;
}

/** Open models begin a reply with their reasoning, in which they weigh answers that they then don't give. */
export function withoutReasoning(value: unknown): unknown {
  return typeof value === "string" ? value.replace(/^\s*<(think|thinking|reasoning)>.*?(<\/\1>\s*|$)/is, "") : value;
}

/** What a path such as `output.items.0.name` leads to, or undefined. */
export function valueAt(root: unknown, path: string): unknown {
  return path.split(".").reduce((value, key) => {
    const data = asData(value);
    if (Array.isArray(data)) return /^\d+$/.test(key) ? data[Number(key)] : undefined;
    return isJsonObject(data) ? ownValue(data, key) : undefined;
  }, root);
}

/** The text that a person would read in a value: its leaves, without keys, quotes or escapes. */
export function textIn(value: unknown): string {
  if (isExactNumber(value)) return value.rawJSON;
  if (typeof value !== "object") return String(value ?? "");
  return value === null ? "" : Object.values(value).map(textIn).join("\n");
}

/** As `textIn`, with JSON text read as its values at any depth, as a tool's result inside a message is. */
export function deepTextIn(value: unknown, depth: number = MAX_JSON_DEPTH): string {
  const data = depth > 0 ? asData(value) : value;
  if (typeof data !== "object" || data === null || isExactNumber(data)) return textIn(withoutEscapes(data));
  return Object.values(data)
    .map((member) => deepTextIn(member, depth - 1))
    .join("\n");
}

export function isBlank(value: unknown): boolean {
  return textIn(value).trim() === "";
}

/** The paths at which `actual` lacks or contradicts `expected`. Objects may hold more keys; lists must match in full. */
export function findDifferences(
  expected: unknown,
  actual: unknown,
  path: string,
  excuses?: (expected: unknown, actual: unknown) => boolean,
): string[] {
  if (isJsonObject(expected) && isJsonObject(actual)) {
    return Object.entries(expected).flatMap(([key, value]) =>
      Object.hasOwn(actual, key) ? findDifferences(value, actual[key], `${path}.${key}`, excuses) : `${path}.${key}`,
    );
  }
  if (Array.isArray(expected) && Array.isArray(actual) && expected.length === actual.length) {
    return expected.flatMap((value, index) => findDifferences(value, actual[index], `${path}.${index}`, excuses));
  }
  return canonicalJson(expected) === canonicalJson(actual) || excuses?.(expected, actual) ? [] : [path];
}
