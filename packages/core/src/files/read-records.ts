import { decodeText, UnreadableFileError } from "./decode-text.ts";
import { type FileRecord, invalidRecord, type Layout } from "./layout.ts";
import { readCsv } from "./read-csv.ts";
import { readJson } from "./read-json.ts";
import { readJsonLines } from "./read-json-lines.ts";

/** How much of a file is looked at to tell its format and find its header. */
const HEAD_CHARS = 65_536;

/**
 * Streams the records of a JSON Lines, JSON or CSV file. An issue is yielded in its record's stead, and reading goes on
 * where it can, so that one pass names every issue. Only the name's extension is used.
 */
export async function* readRecords(
  bytes: AsyncIterable<Uint8Array>,
  fileName: string,
  layout: Layout,
): AsyncGenerator<FileRecord> {
  const chunks = decodeText(bytes);
  try {
    let head = "";
    while (head.length < HEAD_CHARS) {
      const next = await chunks.next();
      if (next.done) break;
      head += next.value;
    }
    const text = prepend(head, chunks);
    const start = head.trimStart();

    if (/\.[ct]sv$/i.test(fileName) || !(/\.(jsonl?|ndjson)$/i.test(fileName) || /^([[{]|$)/.test(start))) {
      yield* readCsv(text, head, layout);
    } else {
      yield* isJsonLines(start, fileName, layout) ? readJsonLines(text, layout) : readJson(text, layout);
    }
  } catch (error) {
    if (!(error instanceof UnreadableFileError)) throw error;
    yield invalidRecord(error.line, error.phrase);
  } finally {
    await chunks.return(undefined);
  }
}

/** Both readers take well-formed JSON Lines; only the one for lines can go on after a broken record. */
function isJsonLines(start: string, fileName: string, { listKey }: Layout): boolean {
  const firstKey = /^\{\s*"([^"]*)"/.exec(start)?.[1];
  if (firstKey === listKey || /^(\[|\{ *\n)/.test(start)) return false;
  return /\.(jsonl|ndjson)$/i.test(fileName) || /^\{.*\} *\n+\{/.test(start);
}

async function* prepend(head: string, rest: AsyncIterable<string>): AsyncGenerator<string> {
  yield head;
  yield* rest;
}
