const MAX_DEPTH = 40;
const TOKEN =
  /\s*(b?'[^'\\]*(?:\\.[^'\\]*)*'|b?"[^"\\]*(?:\\.[^"\\]*)*"|<[^<>]*>|-?\d[\d.]*(?:e[-+]\d+)?|[A-Za-z_][\w.]*[(=]?|[[\]{}(),:])/sy;
const CLOSERS: Record<string, string> = { "[": "]", "{": "}", "(": ")" };
const CONSTANTS = new Map<string, unknown>([
  ["None", null],
  ["True", true],
  ["False", false],
]);
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/**
 * The data that Python's `repr` printed. `Name(field=value)` gives its fields, and `<...>` stays text. Undefined for
 * anything else, such as a `repr` that was cut short.
 */
export function parseRepr(text: unknown): unknown {
  if (typeof text !== "string") return undefined;
  let at = 0;

  const next = (): string => {
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(text)?.[1];
    if (token === undefined) throw new SyntaxError("Not a repr");
    at = TOKEN.lastIndex;
    return token;
  };

  const readValue = (token: string, depth: number): unknown => {
    if (/^b?['"]/.test(token)) return unescapeRepr(token.slice(token.startsWith("b") ? 2 : 1, -1));
    if (token.startsWith("<")) return token;
    if (CONSTANTS.has(token)) return CONSTANTS.get(token);
    // An id that is too long for a double stays as it was written.
    if (/^-?\d/.test(token)) return /^-?\d{16,}$/.test(token) ? token : Number(token);
    const closer = CLOSERS[token.slice(-1)];
    if (!closer || depth > MAX_DEPTH) throw new SyntaxError("Not a repr");

    const items: unknown[] = [];
    const fields: [string, unknown][] = [];
    let mayBegin = true;
    for (let one = next(); one !== closer; one = next()) {
      if (!mayBegin && one !== "," && one !== ":") throw new SyntaxError("Not a repr");
      mayBegin = one === ",";
      if (one === ":") fields.push([String(items.pop()), readValue(next(), depth + 1)]);
      else if (one.endsWith("=")) fields.push([one.slice(0, -1), readValue(next(), depth + 1)]);
      else if (one !== ",") items.push(readValue(one, depth + 1));
    }
    return items.length > 0 || token === "[" || token === "(" ? items : Object.fromEntries(fields);
  };

  try {
    const value = readValue(next(), 0);
    return at === text.length ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The text between the quotes of a Python string. */
export function unescapeRepr(text: string): string {
  return text.replace(/\\(x[\da-f]{2}|u[\da-f]{4}|U000[\da-f]{5}|.)/gs, (_, code: string) =>
    code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
  );
}
