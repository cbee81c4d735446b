import { MAX_JSON_DEPTH, mapMembers, readJsonIn } from "./json.ts";

const ESCAPE_OR_QUOTE = /\\.|"/g;
const FENCE = "```";
const FENCED_JSON = /^\s*```(?:json)?\s*\n[^`]*```\s*$/;

/**
 * A value in which JSON text has its characters in place of `\u` escapes, which Python writes for all but ASCII. Text
 * stays text, and JSON means what it meant. Escapes outside JSON stay, as in code, a path or an answer about escapes.
 */
export function withoutEscapes<Value>(value: Value, depth: number = MAX_JSON_DEPTH): Value {
  if (typeof value === "object" && value !== null) return mapMembers(value, (one) => withoutEscapes(one, depth - 1));
  if (typeof value !== "string" || !value.includes("\\u")) return value;

  function rewrite(text: string): string | undefined {
    if (readJsonIn(text, depth) === undefined) return undefined;
    return mapStrings(text, (one) =>
      one.includes("\\u") ? JSON.stringify(withoutEscapes(JSON.parse(one), depth - 1)) : one,
    );
  }

  /** As in `Observation: {…}`, or between a tag and its end. */
  function rewriteInside(text: string): string | undefined {
    for (const pair of ["[]", "{}"]) {
      const [start, end] = [text.indexOf(pair.charAt(0)), text.lastIndexOf(pair.charAt(1)) + 1];
      const json = start >= 0 ? rewrite(text.slice(start, end)) : undefined;
      if (json !== undefined) return text.slice(0, start) + json + text.slice(end);
    }
    return undefined;
  }

  const whole = rewrite(value);
  if (whole !== undefined || (value.includes(FENCE) && !FENCED_JSON.test(value))) return (whole ?? value) as Value;
  const byLine = (line: string): string => (line.includes("\\u") && rewriteInside(line)) || line;
  return (rewriteInside(value) ?? value).split("\n").map(byLine).join("\n") as Value;
}

/** Changes each string of a JSON text, quotes included, and leaves its spaces and numbers as they were written. */
function mapStrings(json: string, change: (written: string) => string): string {
  let [changed, done, isInside] = ["", 0, false];
  for (const { 0: sign, index } of json.matchAll(ESCAPE_OR_QUOTE)) {
    if (sign !== '"') continue;
    const end = isInside ? index + 1 : index;
    changed += isInside ? change(json.slice(done, end)) : json.slice(done, end);
    [done, isInside] = [end, !isInside];
  }
  return changed + json.slice(done);
}
