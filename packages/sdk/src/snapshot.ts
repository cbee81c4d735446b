export const MAX_EXECUTION_BYTES = 16 * 2 ** 20;

/** Leaves room under the server's 100 levels for the execution around the value. */
const MAX_DEPTH = 90;

/**
 * A value as JSON at one moment, which later changes to the value don't reach. Whatever JSON can't hold becomes text
 * that says what it was. A snapshot may be part of a later one.
 */
export class Snapshot {
  /** Undefined if it is larger than an execution may be. */
  readonly json: string | undefined;

  constructor(value: unknown) {
    const writer = new JsonWriter();
    const json = writer.write(() => value) ?? "null";
    this.json = writer.isFull ? undefined : json;
  }
}

class JsonWriter {
  readonly #ancestors: unknown[] = [];
  #length = 0;

  get isFull(): boolean {
    return this.#length > MAX_EXECUTION_BYTES;
  }

  /** Takes a function, since reading a value can run a getter that throws. */
  write(read: () => unknown): string | undefined {
    const depth = this.#ancestors.length;
    try {
      return this.#writeValue(read());
    } catch {
      return this.#count('"[unreadable]"');
    } finally {
      this.#ancestors.length = depth;
    }
  }

  #writeValue(value: unknown): string | undefined {
    if (value === undefined) return undefined;
    if (typeof value !== "object" || value === null) return this.#count(writePrimitive(value));
    if (value instanceof Snapshot) {
      if (value.json === undefined) this.#length = Number.POSITIVE_INFINITY;
      return this.#count(value.json ?? "");
    }
    if (this.#ancestors.includes(value)) return this.#count('"[circular]"');
    if (this.#ancestors.length >= MAX_DEPTH) return this.#count('"[too deep]"');
    this.#ancestors.push(value);

    const plain = toPlain(value);
    if (plain !== value) return this.#writeValue(plain);
    const isList = Array.isArray(value);
    const parts: string[] = [];
    for (const key of isList ? value.keys() : Object.keys(value)) {
      if (this.isFull) break;
      const json = this.write(() => Reflect.get(value, key));
      if (isList) parts.push(json ?? this.#count("null"));
      else if (json !== undefined) parts.push(`${this.#count(JSON.stringify(key))}:${json}`);
    }
    this.#length += 2;
    return isList ? `[${parts.join(",")}]` : `{${parts.join(",")}}`;
  }

  #count(json: string): string {
    this.#length += json.length;
    return json;
  }
}

function writePrimitive(value: unknown): string {
  if (typeof value === "bigint") return String(value);
  if (typeof value === "function") return '"[function]"';
  const isText = typeof value === "symbol" || (typeof value === "number" && !Number.isFinite(value));
  return JSON.stringify(isText ? String(value) : value);
}

function toPlain(value: object): unknown {
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return `[${value.byteLength} bytes]`;
  if (value instanceof Error) return { type: value.name, message: value.message };
  if (value instanceof Map) return Object.fromEntries([...value].map(([key, item]) => [String(key), item]));
  if (value instanceof Set) return [...value];
  if (value instanceof RegExp) return String(value);
  return "toJSON" in value && typeof value.toJSON === "function" ? value.toJSON() : value;
}
