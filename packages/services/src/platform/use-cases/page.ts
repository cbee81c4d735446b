import { hint } from "@crivo/core/values/word-issue";
import type { SelectQueryBuilder, Simplify } from "kysely";
import { z } from "zod";
import { countOf } from "#platform/database/kysely";

const PAGE_SIZE = 50;
export const MAX_PAGE_SIZE = 500;

/** A query string carries a flag as text; a program that calls a use case passes a boolean. */
export const flagSchema = z.union([z.boolean(), z.stringbool()], hint("issue.flag"));

export const wholeNumber = (min: number, max: number): z.ZodType<number, number | string> =>
  z.union([z.number(), z.string()]).pipe(z.coerce.number<number | string>().int().min(min).max(max));

export const pageFields = {
  page: wholeNumber(1, 10_000_000).default(1),
  page_size: wholeNumber(1, MAX_PAGE_SIZE).default(PAGE_SIZE),
};
export type PageRequest = { page: number; page_size: number };

const instant = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], hint("issue.time_or_date"))
  .refine((text) => /^[1-8]/.test(text), hint("issue.years"))
  .transform((text) => new Date(text));

export const dateRangeFields = {
  from: instant.optional().describe("From this time on. A date alone is its midnight in UTC."),
  to: instant.optional().describe("Before this time."),
};

export type Page<Row> = { data: Row[]; total: number; page: number; page_size: number };

export function pageOf<Row extends z.ZodType>(
  row: Row,
): z.ZodObject<{ data: z.ZodArray<Row>; total: z.ZodInt; page: z.ZodInt; page_size: z.ZodInt }> {
  return z.object({ data: z.array(row), total: z.int(), page: z.int(), page_size: z.int() });
}

export function rangeOf({ page, page_size }: PageRequest): { skip: number; take: number } {
  return { skip: (page - 1) * page_size, take: page_size };
}

export function toPage<Row>({ page, page_size }: PageRequest, data: Row[], total: number): Page<Row> {
  return { data, total, page, page_size };
}

/** One page of an ordered query, and the count of all its rows. */
export async function queryPage<From, Alias extends keyof From, Row, Item>(
  query: SelectQueryBuilder<From, Alias, Row>,
  request: PageRequest,
  toItem: (row: Simplify<Row>) => Item,
): Promise<Page<Item>> {
  const { skip, take } = rangeOf(request);
  const rows = await query.offset(skip).limit(take).execute();
  return toPage(request, rows.map(toItem), await countOf(query));
}

/** For a list that is held whole in memory. */
export function cutPage<Row>(request: PageRequest, rows: readonly Row[]): Page<Row> {
  const { skip, take } = rangeOf(request);
  return toPage(request, rows.slice(skip, skip + take), rows.length);
}
