import { decodeText } from "./decode-text.ts";
import { fitJson } from "./fit-json.ts";
import { type FileRecord, isListKey, type Layout } from "./layout.ts";
import { HEAD_SIZE, type OpenFile } from "./open-file.ts";
import { isSpreadsheet } from "./open-workbook.ts";
import { readCsv } from "./read-csv.ts";
import { readJson } from "./read-json.ts";
import { readJsonLines } from "./read-json-lines.ts";
import { readWorkbook } from "./read-workbook.ts";

/** A file's records as they are written, whichever tool wrote them. Throws `UnreadableFileError`. */
export async function* readPlain(file: OpenFile, layout: Layout): AsyncGenerator<FileRecord> {
  if (isSpreadsheet(file)) return yield* readWorkbook(file, layout);
  const { bytes, name } = file;
  const chunks = decodeText(bytes);
  let head = "";
  while (head.length < HEAD_SIZE) {
    const next = await chunks.next();
    if (next.done) break;
    head += next.value;
  }
  const text = prepend(head, chunks);
  const start = head.trimStart();

  if (isCsv(start, name)) return yield* readCsv(text, head, layout);
  const records = isJsonLines(start, name, layout) ? readJsonLines(text, layout) : readJson(text, layout);
  yield* layout.keepsHeadings ? records : fitJson(records, layout);
}

export function isCsv(start: string, fileName: string): boolean {
  return /\.[ct]sv$/i.test(fileName) || !(/\.(jsonl?|ndjson)$/i.test(fileName) || /^([[{]|$)/.test(start));
}

/** Both readers take well-formed JSON Lines; only the one for lines can go on after a broken record. */
function isJsonLines(start: string, fileName: string, layout: Layout): boolean {
  const firstKey = /^\{\s*"([^"]*)"/.exec(start)?.[1];
  if (isListKey(firstKey, layout) || /^(\[|\{ *\n)/.test(start)) return false;
  return /\.(jsonl|ndjson)$/i.test(fileName) || /^\{.*\} *\n+\{/.test(start);
}

async function* prepend(head: string, rest: AsyncIterable<string>): AsyncGenerator<string> {
  yield head;
  yield* rest;
}
