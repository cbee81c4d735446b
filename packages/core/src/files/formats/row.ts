import { firstName, parseEmbedded } from "../../messages/fields.ts";
import { type Issue, issueAt } from "../../values/issues.ts";
import { exactToNumber, isJsonObject } from "../../values/json.ts";
import { toComparable } from "../column-path.ts";

const TIME = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d(?::\d\d)?)(\.\d+)? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?$/i;

/** Ends the reading of one record. */
export class RowError extends Error {
  readonly issue: Issue;

  constructor(issue: Issue) {
    super(issue.message);
    this.issue = issue;
  }
}

/** Another tool's record. Its API, its exports and its SDKs spell one key as `traceId` and as `trace_id`. */
export class Row {
  readonly fields: Readonly<Record<string, unknown>>;
  readonly #values: Map<string, unknown>;

  constructor(given: unknown) {
    this.fields = isJsonObject(given) ? given : {};
    this.#values = new Map(Object.entries(this.fields).map(([key, value]) => [toComparable(key), value]));
  }

  /** Whether it has every one of these keys, even with no value. */
  has(...keys: string[]): boolean {
    return keys.every((key) => this.#values.has(toComparable(key)));
  }

  hasAny(...keys: string[]): boolean {
    return keys.some((key) => this.has(key));
  }

  /** The first value under these keys. Exports write null or "" for none. */
  get(...keys: string[]): unknown {
    return keys.map((key) => this.#values.get(toComparable(key))).find((value) => value != null && value !== "");
  }

  text(...keys: string[]): string | undefined {
    return firstName({ value: this.get(...keys) }, "value");
  }

  need(...keys: string[]): string {
    const text = this.text(...keys);
    if (text === undefined) throw new RowError(issueAt(keys[0] ?? "", "format.missing"));
    return text;
  }

  number(...keys: string[]): number | undefined {
    const value = exactToNumber(this.get(...keys));
    if (value === undefined) return undefined;
    if (typeof value !== "object" && Number.isFinite(Number(value))) return Number(value);
    throw new RowError(issueAt(keys[0] ?? "", "cell.not_number", { text: String(value).slice(0, 40) }));
  }

  /** A value that may have been saved as JSON text, once or, in Langfuse's older CSV, twice. */
  data(...keys: string[]): unknown {
    const parse = (value: unknown): unknown =>
      typeof value === "string" && /^\s*[[{"]/.test(value) ? parseEmbedded(value) : value;
    const value = this.get(...keys);
    const parsed = value === "null" ? undefined : parse(parse(value));
    return parsed === "" ? undefined : parsed;
  }

  row(...keys: string[]): Row {
    return new Row(this.data(...keys));
  }

  list(...keys: string[]): unknown[] {
    const value = this.data(...keys);
    return Array.isArray(value) ? value : [];
  }

  rows(...keys: string[]): Row[] {
    return this.list(...keys).map((item) => new Row(item));
  }

  /** In milliseconds, with their fraction. These tools keep time in UTC, and often leave the zone out. */
  time(...keys: string[]): number | undefined {
    const text = this.text(...keys);
    if (text === undefined) return undefined;
    // LangSmith's SDK for JavaScript counts milliseconds.
    if (/^\d{13}(\.\d+)?$/.test(text)) return Number(text);
    const [, date, clock, fraction = "0", zone = "Z"] = TIME.exec(text.trim()) ?? [];
    const offset = /^[+-]/.test(zone) ? `${zone.slice(0, 3)}:${zone.slice(3).replace(":", "") || "00"}` : "Z";
    const whole = date ? Date.parse(`${date}T${clock}${offset}`) : Number.NaN;
    if (Number.isNaN(whole)) throw new RowError(issueAt(keys[0] ?? "", "format.not_time", { text: text.slice(0, 40) }));
    return whole + Number(fraction) * 1000;
  }
}

/** Without the fields that have no value; undefined if that leaves none. */
export function compact(fields: Readonly<Record<string, unknown>>): Record<string, unknown> | undefined {
  const given = Object.entries(fields).filter(([, value]) => value != null && !(Array.isArray(value) && !value.length));
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}
