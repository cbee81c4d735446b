import { UnreadableFileError } from "../decode-text.ts";
import type { RecordKind } from "../layout.ts";
import type { OpenFile } from "../open-file.ts";
import { isSpreadsheet } from "../open-workbook.ts";
import { isCsv, readPlain } from "../read-plain.ts";
import type { Sample } from "./format.ts";
import { RAW_LAYOUT } from "./read-rows.ts";
import { Row } from "./row.ts";

/** How far down a CSV's header, or the first record that is not broken, is looked for. */
const MAX_TRIES = 20;
const TOKEN = /("(?:[^"\\]|\\.)*")(\s*:)?|[[\]{}]/gs;

/** Cheapest first: the head alone, then the first record or each line that may be a header. */
export async function* takeSamples(file: OpenFile, kind: RecordKind): AsyncGenerator<Sample & { headings?: string[] }> {
  const head = new TextDecoder().decode(file.head).trimStart();
  const sample = { file, kind, outline: outlineOf(head), row: new Row({}) };
  yield sample;
  if (isSpreadsheet(file)) return;
  if (!isCsv(head, file.name)) return yield { ...sample, row: await readFirstRecord(file) };

  const lines = head.split(/[\r\n]+/).filter((line) => /[^\s,;|"]/.test(line));
  for (const line of lines.slice(0, MAX_TRIES)) {
    const headings = line.split(/[,;\t|]/).flatMap((cell) => cell.replaceAll('"', "").trim() || []);
    if (headings.length < 2) continue;
    yield { ...sample, headings, row: new Row(Object.fromEntries(headings.map((name) => [name, null]))) };
  }
}

async function readFirstRecord(file: OpenFile): Promise<Row> {
  let tries = 0;
  try {
    for await (const record of readPlain({ ...file, bytes: file.peek() }, RAW_LAYOUT)) {
      if (record.ok) return new Row(record.value);
      if (++tries === MAX_TRIES) break;
    }
  } catch (error) {
    // The reading proper meets it again, and says so.
    if (!(error instanceof UnreadableFileError)) throw error;
  }
  return new Row({});
}

/** A document may be too large to parse for this, so its head is scanned. */
function outlineOf(head: string): Set<string> {
  const outline = new Set<string>();
  let depth = 0;
  let parent = "";
  for (const [token, text, colon] of head.startsWith("{") ? head.matchAll(TOKEN) : []) {
    if (text === undefined) depth += token === "{" || token === "[" ? 1 : -1;
    else if (colon && depth === 1) parent = text.slice(1, -1);
    else if (colon && depth === 2) outline.add(`${parent}.${text.slice(1, -1)}`);
    if (depth === 0) break;
    outline.add(parent);
  }
  return outline;
}
