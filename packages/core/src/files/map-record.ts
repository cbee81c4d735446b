import { type Checked, type Issue, issueOf } from "../values/issues.ts";
import { isJsonObject, ownValue } from "../values/json.ts";
import { phrase } from "../wording/phrase.ts";
import { splitPath, toComparable, valueAt, without } from "./column-path.ts";
import { UnreadableFileError } from "./decode-text.ts";
import type { CellType, FileRecord, Layout } from "./layout.ts";
import { type Cell, readCell } from "./read-cell.ts";

type Fields = Record<string, unknown>;

/** `member` is set for a field such as `metadata.region`. */
export type Target = { name: string; field: string; member?: string; type: CellType; path: string };

const MAX_NAMED_COLUMNS = 50;
export const nameColumns = (names: Iterable<string>): string[] =>
  [...names].flatMap((name) => name.trim().slice(0, 100) || []).slice(0, MAX_NAMED_COLUMNS);

/** The layout's mapping, checked. A misspelt field would otherwise be kept as one that nothing reads. */
export function targetsOf({ map = {}, columns, spreadFields = [] }: Layout): Target[] {
  const groups = [...spreadFields, ...Object.keys(columns).filter((field) => columns[field] === "object")];
  return Object.entries(map).map(([name, path]) => {
    const [, field = name, member] = /^([^.]+)\.(.+)$/.exec(name) ?? [];
    const type = ownValue(columns, name);
    if (member ? !groups.includes(field) : !type && path !== "") {
      const known = [...Object.keys(columns), ...groups.map((group) => `${group}.NAME`)];
      throw new UnreadableFileError(phrase("map.unknown_field", { name, known }));
    }
    if (member && map[field]) throw new UnreadableFileError(phrase("map.whole_and_member", { field, name }));
    return { name, field, member, type: type ?? (spreadFields.includes(field) ? "text_or_json" : "text"), path };
  });
}

/**
 * Moves the mapped values of `source` to their fields, beside what `others` holds. `read` gives a whole column's value,
 * for a table, whose cells are text until their field is known.
 */
export function mapRecord(
  source: Fields,
  others: Fields | undefined,
  targets: readonly Target[],
  { timeZone }: Layout,
  read?: (column: string, type: CellType) => Cell,
): Checked<Fields> {
  const left = targets.reduce<unknown>((rest, { path }) => (path ? without(rest, path) : rest), source);
  const fields = new Map<string, unknown>();
  const isTaken = (key: string, value: unknown): boolean =>
    targets.some(({ field, member }) => field === key && !(member && isJsonObject(value)));
  for (const [key, value] of Object.entries({ ...others, ...(left as Fields | undefined) }))
    fields.set(isTaken(key, value) ? `original_${key}` : key, value);

  const issues: Issue[] = [];
  for (const { name, field, member, type, path } of targets) {
    const step = path ? splitPath(path, Object.keys(source)) : undefined;
    if (!step) continue;
    const found = valueAt(source[step.name], step.rest);
    const isTyped = typeof found === "string" && type !== "text" && type !== "text_or_json";
    const cell =
      read && !step.rest ? read(step.name, type) : isTyped ? readCell(found, type, { timeZone }) : { value: found };
    if ("issue" in cell) issues.push(issueOf(name, cell.issue));
    else if (cell.value === undefined || cell.value === null) continue;
    else fields.set(field, member ? { ...(fields.get(field) as Fields), [member]: cell.value } : cell.value);
  }
  return issues.length > 0 ? { ok: false, issues } : { ok: true, value: Object.fromEntries(fields) };
}

/** A path that no record has is a slip of the pen, and would leave its field empty throughout. */
export class UnusedPaths {
  readonly #paths: Set<string>;
  readonly #columns = new Set<string>();
  #hasRecords = false;

  constructor(targets: readonly Target[]) {
    this.#paths = new Set(targets.flatMap(({ path }) => path || []));
  }

  note(record: Fields): void {
    this.#hasRecords = true;
    for (const path of this.#paths) if (valueAt(record, path) !== undefined) this.#paths.delete(path);
    if (this.#columns.size < MAX_NAMED_COLUMNS) for (const key of Object.keys(record)) this.#columns.add(key);
  }

  refuse(): void {
    if (!this.#hasRecords || this.#paths.size === 0) return;
    const params = { names: [...this.#paths], columns: nameColumns(this.#columns) };
    throw new UnreadableFileError(phrase("map.nothing_at", params));
  }
}

/** JSON records under the layout's mapping. With paths such as `data[].question`, each item of `data` is a record. */
export async function* mapJson(records: AsyncIterable<FileRecord>, layout: Layout): AsyncGenerator<FileRecord> {
  const given = targetsOf(layout);
  const list = given.map(({ path }) => /^(.+?)\[\]\./.exec(path)?.[1]).find(Boolean);
  const targets = given.map((target) => ({ ...target, path: target.path.replace(`${list}[].`, "") }));
  const unused = new UnusedPaths(targets);
  for await (const record of records) {
    if (!record.ok || !isJsonObject(record.value)) {
      yield record;
      continue;
    }
    const items = list ? valueAt(record.value, list) : [record.value];
    if (!Array.isArray(items) || !items.every(isJsonObject)) {
      const params = { names: [`${list}[]`], columns: nameColumns(Object.keys(record.value)) };
      throw new UnreadableFileError(phrase("map.nothing_at", params), record.line);
    }
    for (const item of items) {
      unused.note(item);
      yield { ...mapRecord(item, undefined, targets, layout), line: record.line };
    }
  }
  unused.refuse();
}

/** The key fields that a file with these columns can't fill. */
export function findLacking(columns: readonly string[], layout: Layout): string[] {
  const { keyFields, defaultedFields = [], standIns = {}, map, ownIds } = layout;
  const names = columns.map(toComparable);
  const has = (field: string): boolean =>
    map && field in map
      ? map[field] !== ""
      : names.includes(toComparable(field)) ||
        [...columns, ...Object.keys(map ?? {})].some((name) => name.toLowerCase().startsWith(`${field}.`));
  // A column such as `run_id` is more likely meant as the id than not.
  const mayHoldIds = (column: string): boolean =>
    /(^|[\s_.-])(id|uuid|guid|identifier)$/i.test(column.trim().replace(/(?<=[a-z])I[dD]$/, "_id")) &&
    !Object.keys(layout.columns).some((field) => toComparable(field) === toComparable(column));
  const derivesIds = ownIds?.contentFields.some(has) && (map !== undefined || !columns.some(mayHoldIds));
  return keyFields.filter(
    (field) =>
      !has(field) &&
      !has(standIns[field] ?? field) &&
      !defaultedFields.includes(field) &&
      !(field === "id" && derivesIds),
  );
}
