import * as fc from "fast-check";

/** A fixed seed and `runs` runs. CRIVO_PROPERTY_RUNS and CRIVO_PROPERTY_SEED replace them, to search further. */
export function seeded(runs: number): { seed: number; numRuns: number } {
  const { CRIVO_PROPERTY_SEED, CRIVO_PROPERTY_RUNS } = process.env;
  return { seed: Number(CRIVO_PROPERTY_SEED ?? 1), numRuns: Number(CRIVO_PROPERTY_RUNS ?? runs) };
}

const AWKWARD_TEXTS = [
  ...[
    "",
    " ",
    "\0",
    "a\0b",
    "\ud800",
    "\udfff😀",
    "..",
    "%",
    "\\",
    "'",
    "\n",
    "=1+1",
    "{{",
    "{% x",
    "(",
    "İ",
    "ﷺ".repeat(199),
  ],
  ...["__proto__", "constructor", "toString", "NaN", "-1", "1e999", "1e-999999", "9".repeat(400), "x".repeat(9000)],
  ...["0000-01-01T00:00:00Z", "9999-12-31T23:59:59-23:59", "2026-02-30", "0000-01-01", "[", "{}", "null", "http://"],
];
const AWKWARD_JSON = [
  ...["null", "true", "-0", "-1", "0.5", "2147483648", "9007199254740991", "9".repeat(30), "1e300", "1e999", "-1e999"],
  ...["5e-324", "1e-999999", "[]", "{}", "[null]", "[[]]", "[{}]", '{"rawJSON":"1"}', '{"__proto__":{"a":1}}'],
  ...['{"toString":1,"length":-1}', '{"\\u0000":1}', '{"\\ud800":"\\ud800"}', '["\\u0000"]'],
  ...[98, 5000].map((depth) => "[".repeat(depth) + "]".repeat(depth)),
];

export const awkwardText: fc.Arbitrary<string> = fc.constantFrom(...AWKWARD_TEXTS);

/** As JSON text, since some of it has no JavaScript value. */
const awkwardJson = fc.oneof(
  { weight: 4, arbitrary: awkwardText.map((text) => JSON.stringify(text)) },
  { weight: 4, arbitrary: fc.constantFrom(...AWKWARD_JSON) },
  { weight: 1, arbitrary: fc.json({ maxDepth: 2 }) },
);

const place = fc.noBias(fc.nat(1_000_000));

/** The JSON of `valid`, in which one or two values, at any depth, are replaced or removed, or a key is renamed. */
export function mutatedJson(valid: unknown): fc.Arbitrary<string> {
  const change = fc.tuple(
    place,
    fc.constantFrom("replace", "replace", "replace", "replace", "remove", "rename"),
    awkwardJson,
    awkwardText,
  );
  return fc.array(change, { minLength: 1, maxLength: 2 }).map((changes) => {
    const copy = structuredClone({ root: valid });
    const places = placesIn(copy);
    for (const [index, [at, how, , name]] of changes.entries()) {
      const [holder, key] = places[at % places.length] as Place;
      if (how === "rename")
        Object.defineProperty(holder, name === "toString" ? "valueOf" : name, {
          value: holder[key],
          enumerable: true,
          writable: true,
          configurable: true,
        });
      if (how === "replace") holder[key] = `@@${index}`;
      else delete holder[key];
    }
    return (JSON.stringify(copy.root) ?? "").replace(/"@@(\d)"/g, (_, index) => changes[index]?.[2] ?? "");
  });
}

type Place = [holder: Record<string, unknown>, key: string];

function placesIn(value: unknown): Place[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => [[value, key] as Place, ...placesIn(child)]);
}

/** A table as CSV, with one or two cells, of the header too, replaced. */
export function mutatedCsv(rows: string[][]): fc.Arbitrary<string> {
  const cell = fc.oneof(awkwardText, awkwardJson, fc.constantFrom("metadata.__proto__", "usage.a.b", "1.234,5", "id"));
  const changes = fc.array(fc.tuple(place, place, cell), { minLength: 1, maxLength: 2 });
  return fc.tuple(changes, fc.constantFrom(",", ";", "\t")).map(([changed, delimiter]) => {
    const copy = structuredClone(rows);
    for (const [row, column, text] of changed) {
      const cells = copy[row % copy.length] ?? [];
      cells[column % cells.length] = text;
    }
    return copy.map((cells) => cells.map((text) => `"${text.replaceAll('"', '""')}"`).join(delimiter)).join("\r\n");
  });
}

const SYNTAX = [..."\"'{}[],;:\\\n\r\t\0#&*!|>?-", "\uFEFF", "<<: ", "&a ", "*a", "!!binary ", "---\n", "sep=\n"];

/** Bytes that a transfer or an editor has spoilt: some dropped or put in, and perhaps the end cut off. */
export function damaged(valid: string | Uint8Array): fc.Arbitrary<Buffer> {
  const insertion = fc.oneof(
    fc.constantFrom(...SYNTAX).map((text) => Buffer.from(text)),
    fc.uint8Array({ maxLength: 3 }),
  );
  const edits = fc.array(fc.tuple(place, fc.nat(3), insertion), { minLength: 1, maxLength: 3 });
  return fc.tuple(edits, fc.option(place, { freq: 2 })).map(([changes, cut]) => {
    let bytes = Buffer.from(valid as Uint8Array);
    for (const [at, dropped, inserted] of changes) {
      const start = at % (bytes.length + 1);
      bytes = Buffer.concat([bytes.subarray(0, start), inserted, bytes.subarray(start + dropped)]);
    }
    return cut === null ? bytes : bytes.subarray(0, cut % (bytes.length + 1));
  });
}
