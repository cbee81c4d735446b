import { CASE_LAYOUT } from "../datasets/case-layout.ts";
import { type ExecutionDefaults, readExecutions } from "../files/read-executions.ts";
import { readRecords } from "../files/read-records.ts";
import { type Reading, withReading } from "../files/reading.ts";
import { readLabels } from "../labels/read-labels.ts";
import { type Checked, describeIssue } from "../values/issues.ts";

type Content = string | Uint8Array<ArrayBuffer>;

export const bytesOf = (content: Content): AsyncIterable<Uint8Array> => new Blob([content]).stream();

/** Each record's value, or its line and its issues as one text. */
async function outcomesOf(records: AsyncIterable<Checked<unknown> & { line?: number }>): Promise<unknown[]> {
  return (await Array.fromAsync(records)).map((record) =>
    record.ok ? record.value : `${record.line ?? "file"}: ${record.issues.map(describeIssue).join("; ")}`,
  );
}

export const casesIn = (content: Content, reading?: Reading): Promise<unknown[]> =>
  outcomesOf(readRecords(bytesOf(content), "", withReading(CASE_LAYOUT, reading)));

export const labelsIn = (content: Content, reading?: Reading): Promise<unknown[]> =>
  outcomesOf(readLabels(bytesOf(content), "", { evaluator: "quality" }, reading));

export const executionsIn = (
  content: Content,
  reading?: Reading,
  defaults: ExecutionDefaults = { agent: "support" },
): Promise<unknown[]> => outcomesOf(readExecutions(bytesOf(content), "", defaults, reading));
