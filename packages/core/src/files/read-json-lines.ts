import { UnreadableFileError } from "./decode-text.ts";
import { describeOversize, type FileRecord, type Layout } from "./layout.ts";
import { parseJsonRecord } from "./parse-json-record.ts";

export async function* readJsonLines(text: AsyncIterable<string>, layout: Layout): AsyncGenerator<FileRecord> {
  let line = 1;
  let pending = "";
  for await (const chunk of text) {
    for (const [index, piece] of chunk.split("\n").entries()) {
      if (index > 0) {
        yield* parseLine(pending, line++);
        pending = "";
      }
      pending += piece;
      if (pending.length > layout.maxRecordBytes) throw new UnreadableFileError(describeOversize(layout), line);
    }
  }
  yield* parseLine(pending, line);
}

function parseLine(text: string, line: number): FileRecord[] {
  // This also drops the byte-order marks inside files that were joined end to end.
  const trimmed = text.trim();
  return trimmed ? [parseJsonRecord(trimmed, line)] : [];
}
