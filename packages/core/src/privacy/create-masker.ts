import { placeholderOf } from "../detection/placeholder.ts";
import { isSecretField, isSecretHeader, SECRET_SIGN } from "../detection/secrets.ts";
import { isExactNumber, isJsonObject, MAX_JSON_DEPTH, readJsonIn } from "../values/json.ts";
import { maskPrinted } from "./mask-printed.ts";
import { createTextMasker, FIELD_RULE } from "./mask-text.ts";
import { isDefaultMasking, type MaskingRules } from "./settings.ts";

/** Masks the value of a field, whose name may be dotted. What no rule touches comes back as the very same value. */
export type Masker = (name: string, value: unknown) => unknown;

/** What is left of each field path, and the rule that hides all from here down, once one does. */
type Place = { paths: string[][]; hiddenBy: string | undefined; depth: number };

/** A conversation and its tool calls are read by these, so they stay whatever a rule says. */
const FRAME_KEYS = new Set([
  ...["role", "type", "content", "text", "parts", "id", "name", "function", "arguments", "input", "result", "error"],
  ...["tool_calls", "tool_call_id", "tool_use_id", "is_error"],
]);
const FRAME_VALUES = new Set([
  ...["system", "developer", "user", "assistant", "tool", "function", "text"],
  ...["tool_use", "tool_result", "tool_call", "tool_call_response", "tool-call", "tool-result"],
  ...[
    "human",
    "ai",
    "gpt",
    "model",
    "observation",
    "function_call",
    "function_call_output",
    "input_text",
    "output_text",
  ],
  ...["error", "error-text", "error-json", "output-error", "output-available", "json"],
]);

export function createMasker(rules: MaskingRules): Masker {
  const maskMatches = createTextMasker(rules);
  const findsSecrets = rules.kinds.includes("secret");
  // The default rules run on all that anyone sends, so they skip what can't hold a secret without parsing it.
  const isDefault = isDefaultMasking(rules);
  const isClear = (text: string): boolean => isDefault && !SECRET_SIGN.test(text);
  const maskText = (text: string): string => (isClear(text) ? text : maskMatches(text));

  function enter(place: Place, key: string, value: unknown, label = key): Place {
    let { paths, hiddenBy } = place;
    if (paths.length > 0) {
      paths = follow(paths, key);
      if (paths.some(({ length }) => length === 0)) hiddenBy ??= FIELD_RULE;
    }
    if (findsSecrets && !FRAME_KEYS.has(label) && isSecretField(label, value)) hiddenBy ??= "secret";
    return { paths, hiddenBy, depth: place.depth + 1 };
  }

  function mask(value: unknown, place: Place): unknown {
    if (Array.isArray(value)) {
      const inside = { ...place, depth: place.depth + 1 };
      // A header as a pair of name and value.
      const [name, held] = value;
      const isPair = findsSecrets && value.length === 2 && typeof name === "string" && isSecretHeader(name, held);
      const items = value.map((item, at) =>
        mask(item, isPair && at === 1 ? { ...inside, hiddenBy: "secret" } : inside),
      );
      return items.some((item, at) => item !== value[at]) ? items : value;
    }
    if (isJsonObject(value)) return maskObject(value, place);
    if (typeof value === "string") return maskString(value, place);
    if (typeof value !== "number" && !isExactNumber(value)) return value;
    const digits = JSON.stringify(value);
    const masked = maskString(digits, place);
    return masked === digits ? value : masked;
  }

  function maskObject(object: Record<string, unknown>, place: Place): Record<string, unknown> {
    const keys = Object.keys(object);
    // Copied only from the first change on.
    let members: Map<string, unknown> | undefined;
    for (const key of keys) {
      const value = object[key];
      const shown = FRAME_KEYS.has(key) ? key : maskText(key);
      const masked = mask(value, enter(place, key, value, labelOf(object, key)));
      if (shown !== key || masked !== value)
        members ??= new Map(keys.slice(0, keys.indexOf(key)).map((earlier) => [earlier, object[earlier]]));
      members?.set(members.has(shown) ? `${shown} ${members.size + 1}` : shown, masked);
    }
    return members ? Object.fromEntries(members) : object;
  }

  /** Tool arguments and span attributes are JSON in a string. Masked as text, an escape could hide a match or break. */
  function maskString(text: string, place: Place): string {
    if (text === "" || FRAME_VALUES.has(text) || (!place.hiddenBy && isClear(text))) return text;
    const data = readJsonIn(text, MAX_JSON_DEPTH - place.depth);
    if (data === undefined)
      return place.hiddenBy ? placeholderOf(place.hiddenBy) : maskMatches(maskFieldsIn(text, place));
    const masked = mask(data, place);
    return masked === data ? text : JSON.stringify(masked);
  }

  const top: Place = {
    paths: rules.fields.map((path) => path.toLowerCase().split(".")),
    hiddenBy: undefined,
    depth: 0,
  };
  return (name, value) => mask(value, enter(top, name, value));
}

function follow(paths: string[][], key: string): string[][] {
  const names = key.toLowerCase().split(".");
  return names.reduce((left, name) => left.map((path) => (path[0] === name ? path.slice(1) : path)), paths);
}

/** Such a text may not show what is inside what, so a name counts as above all those that follow it. */
function maskFieldsIn(text: string, { paths }: Place): string {
  if (paths.length === 0) return text;
  const isHidden = (key: string): boolean => {
    const next = follow(paths, key);
    paths = paths.map((path, at) => (next[at]?.length ? next[at] : path));
    return next.some(({ length }) => length === 0);
  };
  return maskPrinted(text, isHidden, (leaf) =>
    leaf === "" || FRAME_VALUES.has(leaf) ? leaf : placeholderOf(FIELD_RULE),
  );
}

/** Headers and variables often come as a list of `{name, value}`. */
function labelOf(object: Record<string, unknown>, key: string): string {
  const label = key === "value" ? (object.name ?? object.key) : key;
  return typeof label === "string" ? label : key;
}
