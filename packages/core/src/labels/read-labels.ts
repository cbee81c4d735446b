import type { Layout } from "../files/layout.ts";
import { readRecords } from "../files/read-records.ts";
import { type Checked, checkAgainst } from "../values/faults.ts";
import { isJsonObject } from "../values/json.ts";
import { type NewLabel, newLabelSchema } from "./label.ts";

const LABEL_LAYOUT: Layout = {
  listKey: "labels",
  keyFields: ["execution_id", "value"],
  columns: {
    execution_id: "name",
    evaluator: "name",
    measure: "name",
    value: "name",
    rationale: "text",
    source: "name",
    annotator: "name",
    selection: "name",
    probability: "number",
  },
  maxRecordBytes: 2 ** 20,
};

/** For records that don't name their own. */
export type LabelDefaults = Partial<Pick<NewLabel, "evaluator" | "measure" | "source" | "annotator" | "selection">>;

/** A file's labels, or their faults. Other columns, such as the text that was labelled, are passed over. */
export async function* readLabels(
  bytes: AsyncIterable<Uint8Array>,
  fileName: string,
  defaults: LabelDefaults,
): AsyncGenerator<Checked<NewLabel> & { line?: number }> {
  for await (const record of readRecords(bytes, fileName, LABEL_LAYOUT)) {
    yield record.ok ? { ...checkAgainst(newLabelSchema, tidy(record.value, defaults)), line: record.line } : record;
  }
}

function tidy(record: unknown, defaults: LabelDefaults): unknown {
  if (!isJsonObject(record)) return record;
  const given = Object.keys(LABEL_LAYOUT.columns).flatMap((field) => {
    const value = record[field];
    if (value === null || value === undefined || value === "") return [];
    const isWord = typeof value === "string" && (field === "source" || field === "selection");
    return [[field, isWord ? value.trim().toLowerCase().replace(/[ -]/g, "_") : value]];
  });
  return { ...defaults, ...Object.fromEntries(given) };
}
