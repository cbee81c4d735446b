import { CsvError, parse } from "csv-parse";
import { phrase } from "../wording/phrase.ts";
import { findHeader, type Header } from "./csv-header.ts";
import { UnreadableFileError } from "./decode-text.ts";
import { describeOversize, type FileRecord, type Layout } from "./layout.ts";
import { type Row, readTable } from "./read-table.ts";

const UNCLOSED_QUOTE = phrase("csv.unclosed_quote");

/** `head` is the start of `text`, in which the header is looked for. */
export async function* readCsv(text: AsyncIterable<string>, head: string, layout: Layout): AsyncGenerator<FileRecord> {
  const header = findHeader(head, layout);
  if (header) yield* readTable(readRows(text, header, layout), header.delimiter, layout);
}

/** Yields the rows that each chunk of text completes. */
async function* readRows(text: AsyncIterable<string>, header: Header, layout: Layout): AsyncGenerator<Row[]> {
  const rows: Row[] = [];
  let line = header.line;
  let chunksFed = 0;
  const parser = parse({
    delimiter: header.delimiter,
    record_delimiter: "\n",
    relax_column_count: true,
    // A quote inside an unquoted cell, as in 5" disk, is a character like any other.
    relax_quotes: true,
    raw: true,
    ltrim: header.isPadded,
    max_record_size: layout.maxRecordBytes,
    // Rows are collected here because a stream that fails drops those that it has buffered.
    on_record: (entry, { lines }) => {
      const { record, raw } = entry as unknown as { record: string[]; raw: string };
      rows.push({ line, cells: record, ...(hasSwallowedRows(record, raw) && { issue: UNCLOSED_QUOTE }) });
      line = header.line + lines;
      return null;
    },
  });
  // Each write's callback gets the same error.
  parser.on("error", () => {});

  async function* feed(chunk?: string): AsyncGenerator<Row[]> {
    const error = await new Promise((done) => (chunk === undefined ? parser.end(done) : parser.write(chunk, done)));
    // The parser keeps a chunk's last row until more comes, and the first rows should arrive together.
    if (error || chunksFed++ > 0) yield rows.splice(0);
    if (!error) return;
    if (!(error instanceof CsvError)) throw error;
    const isOversize = error.code === "CSV_MAX_RECORD_SIZE";
    throw new UnreadableFileError(isOversize ? describeOversize(layout) : UNCLOSED_QUOTE, line);
  }

  let titleLines = header.line - 1;
  for await (const chunk of text) {
    yield* feed(titleLines ? chunk.split("\n").slice(titleLines).join("\n") : chunk);
    titleLines = 0;
  }
  yield* feed();
}

/** A quote left open takes in the rows after it, up to the next quote. The parser then keeps the opening one. */
function hasSwallowedRows(cells: string[], raw: string): boolean {
  return cells.some((cell) => cell[0] === '"' && cell.includes("\n") && !raw.includes(cell.replaceAll('"', '""')));
}
