import { findRater } from "../files/formats/langsmith-feedback.ts";
import { Row } from "../files/formats/row.ts";
import { Translation } from "../files/formats/translation.ts";
import type { Layout } from "../files/layout.ts";
import { readRecords } from "../files/read-records.ts";
import { type Reading, withReading } from "../files/reading.ts";
import { type Checked, checkAgainst, type Issue, refuse } from "../values/issues.ts";
import { isJsonObject } from "../values/json.ts";
import { type NewLabel, newLabelSchema } from "./label.ts";
import { findOtherCells, type OtherCell } from "./naming-columns.ts";

export const LABEL_LAYOUT: Layout = {
  kind: "labels",
  listKey: "labels",
  keyFields: ["execution_id", "value"],
  standIns: { execution_id: "conversation_id" },
  columns: {
    execution_id: "name",
    conversation_id: "name",
    agent: "name",
    step: "name",
    turns: "name",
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

export type LabelRecord = {
  label: NewLabel;
  /** Whether the record or the defaults say how the run was chosen. */
  hasSelection: boolean;
  /** Its short texts under other headings, which may say what it is a label of. */
  others: OtherCell[];
  /** Why its `step` or its `turns` was left out. */
  partIssues: Issue[];
};

/** A file's labels, or their issues. */
export async function* readLabels(
  bytes: AsyncIterable<Uint8Array>,
  fileName: string,
  defaults: LabelDefaults,
  reading?: Reading,
): AsyncGenerator<Checked<LabelRecord> & { line?: number }> {
  const layout = withReading(LABEL_LAYOUT, { translation: new Translation(defaults), ...reading });
  for await (const record of readRecords(bytes, fileName, layout)) {
    yield record.ok ? { ...readLabel(record.value, defaults), line: record.line } : record;
  }
}

const isBlank = (value: unknown): boolean => value === null || value === undefined || value === "";

/** Other tools use these headings too, in their own sense, so only the evaluator's unit tells whether a fault matters. */
function readSubject(record: Record<string, unknown>): { cells: object; partIssues: Issue[] } {
  const { execution_id, conversation_id, agent, step, turns } = record;
  // An export has the step as an object, or spread over columns.
  const stepId = isJsonObject(step) ? step.id : (step ?? record["step.id"] ?? record.step_id);
  const parts = [
    checkAgainst(newLabelSchema.pick({ step: true }), isBlank(stepId) ? {} : { step: stepId }),
    checkAgainst(newLabelSchema.pick({ turns: true }), isBlank(turns) ? {} : { turns: Number(turns) || turns }),
  ];
  const names = isBlank(execution_id) ? { conversation_id, agent } : { conversation_id: null, agent: null };
  return {
    cells: Object.assign({ ...names, step: null, turns: null }, ...parts.map((part) => (part.ok ? part.value : {}))),
    partIssues: parts.flatMap((part) => (part.ok ? [] : part.issues)),
  };
}

function readLabel(record: unknown, defaults: LabelDefaults): Checked<LabelRecord> {
  if (!isJsonObject(record)) return refuse("", "issue.type", { expected: "object" });
  const fields = Object.keys(LABEL_LAYOUT.columns);
  const { cells: subject, partIssues } = readSubject(record);
  const cells: Record<string, unknown> = { ...record, ...subject };
  const given = fields.flatMap((field) => {
    const value = cells[field];
    if (isBlank(value)) return [];
    const isWord = typeof value === "string" && (field === "source" || field === "selection");
    return [[field, isWord ? value.trim().toLowerCase().replace(/[ -]/g, "_") : value]];
  });
  // LangSmith's feedback says who gave it even when the user maps its columns.
  const row = new Row(record);
  const rater = row.row("feedback_source").has("type") || row.has("feedback_source.type") ? findRater(row) : "person";
  const isModel = rater === "model" || (rater === "api" && defaults.source === undefined);
  const whole = { ...defaults, ...Object.fromEntries(given), ...(isModel && { source: "model" }) };
  const checked = checkAgainst(newLabelSchema, whole);
  if (!checked.ok) return checked;
  if (!checked.value.execution_id && !checked.value.conversation_id) return refuse("execution_id", "issue.no_subject");
  const others = findOtherCells(Object.entries(record).filter(([key]) => !fields.includes(key)));
  const isNamed = (field: string): boolean => given.some(([name]) => name === field);
  return {
    ok: true,
    value: {
      label: checked.value,
      partIssues,
      hasSelection: whole.selection !== undefined,
      // A record that gives both under their own headings has said what it is a label of.
      others: isNamed("measure") && isNamed("evaluator") ? [] : others.filter(({ names }) => !names || !isNamed(names)),
    },
  };
}
