import { issueAt } from "../values/issues.ts";
import { exceedsJsonDepth, isJsonObject } from "../values/json.ts";
import { phrase } from "../wording/phrase.ts";
import { deriveIds } from "./derive-ids.ts";
import { type FileRecord, hasKeyField, invalidRecord, type Layout } from "./layout.ts";
import { findLacking, mapJson, nameColumns } from "./map-record.ts";
import { isFigure, isTotalsLabel } from "./summary-rows.ts";

type Fields = Record<string, unknown>;

/** What the first record says of the file. `unmapped` are the key fields that it seems to have under other names. */
type Shape = { line: number; unmapped: string[]; giveId?: (record: FileRecord) => FileRecord };

/** Gives JSON records what a table's rows get: the user's mapping, ids if the file has none, and no row of totals. */
export async function* fitJson(records: AsyncIterable<FileRecord>, layout: Layout): AsyncGenerator<FileRecord> {
  let shape: Shape | undefined;
  for await (const record of layout.map ? mapJson(records, layout) : records) {
    if (!record.ok || !isJsonObject(record.value) || layout.areKeyFieldsChosen) {
      yield record;
      continue;
    }
    const { line, value } = record;
    const isFirst = !shape;
    shape ??= findShape(value, line, layout);
    if (shape.unmapped.length > 0 && shape.unmapped.every((field) => !hasKeyField(value, field, layout))) {
      // Said once, and not again for each record like it.
      const params = { names: shape.unmapped, columns: nameColumns(Object.keys(value)) };
      if (isFirst) yield invalidRecord(line, phrase("file.unrecognised", params));
      continue;
    }
    if (shape.giveId && "id" in value) {
      yield { ok: false, line: shape.line, issues: [issueAt("id", "record.lacks_id", { line })] };
      shape.giveId = undefined;
    }
    const label = value[layout.keyFields[0] ?? ""];
    if (typeof label === "string" && isTotals(label, value)) {
      yield invalidRecord(line, phrase("record.totals", { text: label }));
    } else {
      yield shape.giveId && !exceedsJsonDepth(value) ? shape.giveId(record) : record;
    }
  }
}

function findShape(first: Fields, line: number, layout: Layout): Shape {
  const { ownIds, map, columns, keyFields } = layout;
  if (ownIds && ownIds.identify(first) === undefined) return { line, unmapped: [] };
  const keys = Object.keys(first);
  const lacking = findLacking(keys, layout);
  const derives = ownIds && !("id" in first) && !map?.id && !lacking.includes("id");
  const isForeign = !map && keys.some((key) => !Object.hasOwn(columns, key));
  // Unlike headings, keys must be spelled exactly. A missing agent has a message of its own.
  const unmapped = keyFields.filter(
    (field) => !hasKeyField(first, field, layout) && field !== "agent" && !(field === "id" && derives),
  );
  return { line, unmapped: isForeign ? unmapped : [], giveId: derives ? deriveIds(ownIds) : undefined };
}

function isTotals(label: string, record: Fields): boolean {
  const isFiller = (value: unknown): boolean =>
    typeof value === "string" ? !value.trim() || isFigure(value) : value === null || typeof value === "number";
  return isTotalsLabel(label) && Object.values(record).filter((value) => !isFiller(value)).length === 1;
}
