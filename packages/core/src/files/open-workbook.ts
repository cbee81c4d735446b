import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { Sheet } from "hucre";
import { parseCellRef, readXlsx } from "hucre/xlsx";
import { phrase } from "../wording/phrase.ts";
import { UnreadableFileError } from "./decode-text.ts";
import type { Layout } from "./layout.ts";
import { isZip, type OpenFile } from "./open-file.ts";

/** A workbook can't be streamed, so it is held in memory whole. */
export const MAX_WORKBOOK_BYTES = 32 * 2 ** 20;
export const MAX_UNPACKED_WORKBOOK_BYTES = 32 * 2 ** 20;
/** Of the rectangles from A1 to each sheet's last cell, which the library fills. */
export const MAX_WORKBOOK_CELLS = 1_000_000;

const LINKS = "xl/_rels/workbook.xml.rels";

export type Workbook = {
  /** Those that hold anything. */
  sheets: Sheet[];
  /** Libraries that write formulas can't work them out. They store 0, and ask Excel to calculate on opening. */
  awaitsCalculation: boolean;
};

/** By content, since an upload may have no name. Old and password-protected workbooks are OLE containers. */
export function isSpreadsheet(file: OpenFile): boolean {
  return isZip(file) || [0xd0, 0xcf, 0x11, 0xe0].every((byte, at) => file.head[at] === byte);
}

export async function openWorkbook(file: OpenFile, { maxSheetRows: maxRows, translation }: Layout): Promise<Workbook> {
  if (!isZip(file)) throw new UnreadableFileError(phrase("workbook.old"));
  const { wholeReads } = translation?.options ?? {};
  const bytes = withinLimit(file.bytes);
  const packed = await new Blob(
    (await Array.fromAsync(wholeReads?.admit(bytes) ?? bytes)) as Uint8Array<ArrayBuffer>[],
  ).bytes();
  try {
    const parts = unpack(packed, wholeReads?.maxUnpackedWorkbookBytes ?? MAX_UNPACKED_WORKBOOK_BYTES);
    const book = parts["xl/workbook.xml"];
    if (!book) throw new UnreadableFileError(phrase("workbook.other"));
    const cells = Object.entries(parts).map(([name, part]) => (name.endsWith(".xml") ? measure(part) : 0));
    if (cells.reduce((sum, count) => sum + count) > MAX_WORKBOOK_CELLS)
      throw new UnreadableFileError(phrase("workbook.many_cells", { most: MAX_WORKBOOK_CELLS }));
    // The library stops at a tab that holds only a chart. Listed as a worksheet, it is an empty one.
    const links = parts[LINKS];
    if (links) parts[LINKS] = strToU8(strFromU8(links).replace(/\/(chart|dialog)sheet"/g, '/worksheet"'));
    // It has no limit of its own to set, so it gets only the parts that were measured.
    const { sheets } = await readXlsx(zipSync(parts, { level: 0 }), { readStyles: true, maxRows });
    return {
      sheets: sheets.filter(({ rows }) => rows.some((row) => row.some((value) => value !== null && value !== ""))),
      awaitsCalculation: /fullCalcOnLoad="(1|true)"/.test(strFromU8(book)),
    };
  } catch (error) {
    if (error instanceof UnreadableFileError) throw error;
    throw new UnreadableFileError(phrase("workbook.damaged", { cause: (error as Error).message.slice(0, 200) }));
  }
}

async function* withinLimit(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of bytes) {
    size += chunk.length;
    if (size > MAX_WORKBOOK_BYTES) throw tooLarge(MAX_WORKBOOK_BYTES, false);
    yield chunk;
  }
}

/** A part is unpacked into a buffer of the size that it declares, so a false size gains it nothing. */
function unpack(packed: Uint8Array, most: number): Record<string, Uint8Array> {
  let total = 0;
  return unzipSync(packed, {
    filter({ name, size, originalSize }) {
      if (!/\.(xml|rels)$/.test(name) || name === "xl/calcChain.xml") return false;
      total += Math.max(size, originalSize);
      if (total > most) throw tooLarge(most, true);
      return true;
    },
  });
}

function measure(part: Uint8Array): number {
  let [rows, columns] = [0, 0];
  for (const [, reference = ""] of strFromU8(part).matchAll(/<(?:\w+:)?c\s(?:[^<>]*?\s)?r\s*=\s*["']([^"'<]*)/g)) {
    if (!/^[A-Z]+\d+$/i.test(reference)) return Number.POSITIVE_INFINITY;
    const { row, col } = parseCellRef(reference);
    [rows, columns] = [Math.max(rows, row + 1), Math.max(columns, col + 1)];
  }
  return rows * columns;
}

function tooLarge(bytes: number, is_unpacked: boolean): UnreadableFileError {
  return new UnreadableFileError(phrase("workbook.too_large", { mib: bytes / 2 ** 20, is_unpacked }));
}
