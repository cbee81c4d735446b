import { CASE_LAYOUT } from "@crivo/core/datasets/case-layout";
import { writeCell } from "@crivo/core/files/escapes";
import { writeField, writeHeading } from "@crivo/core/files/write-exactly";
import { z } from "zod";
import { listEvaluations } from "#pipeline/evaluations/list-evaluations";
import { invalidField } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import type { AnyUseCase } from "#platform/use-cases/use-case";
import { listCases } from "#quality/datasets/read-cases";
import { BYTE_ORDER_MARK, type Column, findColumns, valueAt, writeCsv } from "./csv-columns.ts";
import { openSnapshot } from "./open-snapshot.ts";
import { scanEvaluations } from "./scan-evaluations.ts";
import { rowSchemaOf, type Scan, scanPages } from "./scan-list.ts";
import { IDLE_MS, toStream } from "./to-stream.ts";

export const exportFormatSchema = z.enum(["csv", "jsonl"]);
export type ExportFormat = z.output<typeof exportFormatSchema>;

/** Its quote is never closed, so it is neither CSV nor JSON, and a parser stops at it. */
const FAILURE_LINE = '"INCOMPLETE: this export failed before its end. Export the list again.\n';

export type ListExport = { format: ExportFormat; total: number; body: ReadableStream<Uint8Array> };

type Writer = { head: string; write(rows: object[]): string };
type Cells = { heading(column: Column): string; cell(column: Column, value: unknown): string };

const PLAIN_CELLS: Cells = {
  heading: (column) => writeCell(column.join(".") || "value"),
  cell: (_, value) => writeCell(value),
};

/** A file of cases is uploaded again, and must then change nothing. */
const CASE_CELLS: Cells = {
  heading: (column) => writeHeading(column.join("."), CASE_LAYOUT),
  cell: (column, value) => writeField(column.join("."), value, CASE_LAYOUT),
};

/**
 * Every row that `list` gives for these filters, as of one moment. Rows are read as the body is, a batch at a time.
 * Bad input rejects here; a later failure breaks the stream.
 */
export async function exportList(
  ctx: Context,
  list: AnyUseCase,
  { format: asked, ...filters }: Record<string, unknown>,
  idleMs: number = IDLE_MS,
): Promise<ListExport> {
  const format = exportFormatSchema.safeParse(asked).data;
  if (!format) throw invalidField("format", "issue.either", { options: exportFormatSchema.options });
  const paging = ["page", "page_size", "cursor"].find((name) => name in filters);
  if (paging) throw invalidField(paging, "issue.paged_export");

  const snapshot = await openSnapshot(ctx);
  try {
    const scan = await (list === listEvaluations
      ? scanEvaluations(snapshot.ctx, filters)
      : scanPages(snapshot.ctx, list, filters));
    const writer = await openWriter(format, list, scan);
    return { format, total: scan.total, body: toStream(writeAll(ctx, scan, writer), snapshot, idleMs) };
  } catch (error) {
    await snapshot.close();
    throw error;
  }
}

async function openWriter(format: ExportFormat, list: AnyUseCase, scan: Scan): Promise<Writer> {
  if (format === "jsonl") return { head: "", write: (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("") };
  const columns = await findColumns(rowSchemaOf(list) ?? z.unknown(), scan);
  const { heading, cell } = list === listCases ? CASE_CELLS : PLAIN_CELLS;
  return {
    head: BYTE_ORDER_MARK + writeCsv([columns.map(heading)]),
    write: (rows) => writeCsv(rows.map((row) => columns.map((column) => cell(column, valueAt(row, column))))),
  };
}

async function* writeAll({ log }: Context, scan: Scan, { head, write }: Writer): AsyncGenerator<string> {
  yield head;
  try {
    let written = 0;
    for await (const rows of scan.batches()) {
      written += rows.length;
      yield write(rows);
    }
    if (written !== scan.total) throw new Error(`the list counted ${scan.total} rows and gave ${written}`);
  } catch (error) {
    log.warn({ err: error }, "an export ended early");
    // A broken transfer leaves a partial file behind with some clients, so the file says so too.
    yield FAILURE_LINE;
    throw error;
  }
}
