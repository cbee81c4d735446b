import { isJsonObject } from "@crivo/core/values/json";
import { stringify } from "csv-stringify/sync";
import { z } from "zod";
import { invalidField } from "#platform/errors";
import type { Scan } from "./scan-list.ts";

/** The path to a value in a row. */
export type Column = string[];

/** A map with more keys than this is one column of JSON. */
const MAX_KEYS = 200;

type Field = { path: Column; isMap: boolean };

/** An object's fields and a map's keys each get a column. The schema names the first, and the rows the second. */
export async function findColumns(row: z.ZodType, scan: Scan): Promise<Column[]> {
  const fields = fieldsOf(row, []);
  const maps = fields.filter(({ isMap }) => isMap).map(({ path }) => path);
  const found = maps.length > 0 ? await (scan.findKeys?.() ?? readKeys(scan, maps)) : undefined;
  const named = fields.flatMap(({ path, isMap }) => {
    const keys = (isMap && found?.get(path.join("."))) || [];
    return keys.length === 0 || keys.length > MAX_KEYS ? [path] : keys.toSorted().map((key) => [...path, key]);
  });
  return [...named, ...(await findOwnColumns(row, scan))];
}

/** Fields that users have added to a row whose schema lets them, as a case's does. */
async function findOwnColumns(row: z.ZodType, scan: Scan): Promise<Column[]> {
  if (!(row instanceof z.ZodObject && row.def.catchall instanceof z.ZodUnknown)) return [];
  const keys = (await readKeys(scan, [[]])).get("") ?? [];
  if (keys.length > MAX_KEYS) throw invalidField("format", "issue.many_fields", { most: MAX_KEYS });
  return keys.filter((key) => !Object.hasOwn(row.shape, key)).map((key) => [key]);
}

export function valueAt(row: unknown, column: Column): unknown {
  return column.reduce((value, key) => (isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : null), row);
}

function fieldsOf(schema: z.core.$ZodType, path: Column): Field[] {
  const { def } = schema._zod;
  if ("innerType" in def) return fieldsOf(def.innerType as z.ZodType, path);
  if (schema instanceof z.ZodObject) {
    const { wording: _, ...shown } = schema.shape;
    return Object.entries(shown).flatMap(([name, field]) => fieldsOf(field, [...path, name]));
  }
  if (schema instanceof z.ZodDiscriminatedUnion) {
    const ofAll = schema.options.flatMap((option) => fieldsOf(option, path));
    return [...new Map(ofAll.map((field) => [field.path.join("."), field])).values()];
  }
  return [{ path, isMap: schema instanceof z.ZodRecord }];
}

async function readKeys(scan: Scan, maps: Column[]): Promise<Map<string, string[]>> {
  const found = maps.map((path) => ({ path, keys: new Set<string>() }));
  for await (const rows of scan.batches()) {
    for (const { path, keys } of found) {
      for (const key of rows.flatMap((row) => Object.keys(valueAt(row, path) ?? {}))) {
        if (keys.size <= MAX_KEYS) keys.add(key);
      }
    }
  }
  return new Map(found.map(({ path, keys }) => [path.join("."), [...keys]]));
}

/** Without it, Excel reads a file in the system's legacy encoding. */
export const BYTE_ORDER_MARK = "\uFEFF";

/** The cells come from `writeCell` or `writeField`, which keep formulas from running. */
export function writeCsv(rows: string[][]): string {
  // Some spreadsheets split on semicolons and tabs too.
  return stringify(rows, { record_delimiter: "windows", quoted_match: /[;\t\r\n]/ });
}
