/** A number that a double would round, kept as it was written. `JSON.stringify` prints it unchanged. */
export type ExactNumber = { readonly rawJSON: string };

// Node 22 and current browsers have these; TypeScript's library does not describe them yet.
const exactJson = JSON as unknown as {
  rawJSON(source: string): ExactNumber;
  isRawJSON(value: unknown): value is ExactNumber;
  parse(text: string, reviver: (key: string, value: unknown, context: { source: string }) => unknown): unknown;
};

export const MAX_JSON_DEPTH = 100;

/** Only where a number can begin: ids in hex often hold the like of `3e123`. */
const MAY_ROUND = /(?:^|[:,[])\s*-?(?:[\d.]{16}|[\d.]{1,15}[eE][+-]?\d{3})/;

export function isExactNumber(value: unknown): value is ExactNumber {
  return typeof value === "object" && value !== null && "rawJSON" in value && exactJson.isRawJSON(value);
}

export const exactToNumber = (value: unknown): unknown => (isExactNumber(value) ? Number(value.rawJSON) : value);
export const exactToDigits = (value: unknown): unknown => (isExactNumber(value) ? value.rawJSON : value);

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !isExactNumber(value);
}

/** `JSON.parse` that keeps every digit: a number that would change comes back as an `ExactNumber`. */
export function parseJson(text: string): unknown {
  // A reviver makes parsing several times slower, and most texts hold no number that needs one.
  if (!MAY_ROUND.test(text)) return JSON.parse(text);
  return exactJson.parse(text, (_key, value, context) =>
    typeof value === "number" && MAY_ROUND.test(context.source) && String(value) !== context.source
      ? exactJson.rawJSON(context.source)
      : value,
  );
}

/** Undefined if the text is not JSON. `JSON.parse` is quicker where digits need not be kept. */
export function tryParseJson(text: string, parse: (text: string) => unknown = parseJson): unknown {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

/** A string unchanged, anything else as JSON. */
export const toText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

/** For keys that users chose, so that `constructor` finds nothing. */
export function ownValue<Value>(record: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

export function exceedsJsonDepth(value: unknown, allowed: number = MAX_JSON_DEPTH): boolean {
  if (typeof value !== "object" || value === null) return false;
  return allowed === 0 || Object.values(value).some((child) => exceedsJsonDepth(child, allowed - 1));
}

/** JSON with sorted keys and no spaces, so that equal content has one text and one digest. */
export function canonicalJson(value: unknown): string {
  if (typeof value !== "object" || value === null || isExactNumber(value)) return JSON.stringify(value) ?? "null";
  // Added up, not joined, which would copy the text again at each level.
  let members = "";
  if (Array.isArray(value)) {
    for (const item of value) members += `${members && ","}${canonicalJson(item)}`;
    return `[${members}]`;
  }
  for (const key of Object.keys(value).sort()) {
    const member = (value as Record<string, unknown>)[key];
    if (member !== undefined) members += `${members && ","}${JSON.stringify(key)}:${canonicalJson(member)}`;
  }
  return `{${members}}`;
}

/** The list, object or string that a text is the JSON of, if it is nested no deeper than `depth`. */
export function readJsonIn(text: string, depth: number): unknown {
  if (!/^\s*[[{"]/.test(text) || !/[\]}"]/.test(text.trimEnd().slice(-1))) return undefined;
  const data = tryParseJson(text);
  return exceedsJsonDepth(data, Math.max(0, depth)) ? undefined : data;
}

/** A list or an object with each member changed. It is copied only if one does change. */
export function mapMembers<Parent extends object>(
  parent: Parent,
  change: (member: unknown, key: string) => unknown,
): Parent {
  let copy: Record<string, unknown> | undefined;
  for (const key of isExactNumber(parent) ? [] : Object.keys(parent)) {
    const member = (parent as Record<string, unknown>)[key];
    const changed = change(member, key);
    if (Object.is(changed, member)) continue;
    copy ??= (Array.isArray(parent) ? [...parent] : { ...parent }) as Record<string, unknown>;
    copy[key] = changed;
  }
  return (copy ?? parent) as Parent;
}
