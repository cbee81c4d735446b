import { type Preview, previewFile } from "../files/preview-file.ts";
import { readRecords } from "../files/read-records.ts";
import { forPreview, type Reading, withReading } from "../files/reading.ts";
import { findConversationIssues, readCase } from "./case.ts";
import { CASE_LAYOUT } from "./case-layout.ts";
import { splitNamedBy } from "./file-names.ts";

export function previewCases(source: AsyncIterable<Uint8Array>, fileName: string, reading: Reading): Promise<Preview> {
  const layout = withReading(CASE_LAYOUT, forPreview(reading));
  const split = splitNamedBy(fileName);
  return previewFile(source, fileName, layout, async function* (bytes) {
    for await (const record of readRecords(bytes, fileName, layout)) {
      const { line } = record;
      const checked = record.ok ? readCase(record.value) : record;
      const issues = checked.ok ? findConversationIssues(checked.value) : checked.issues;
      if (!checked.ok || issues.length > 0) yield { ok: false, line, issues };
      else yield { ok: true, line, value: split ? { split, ...checked.value } : checked.value };
    }
  });
}
