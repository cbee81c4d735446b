import { z } from "zod";
import { listEvaluations, orderOf } from "#pipeline/evaluations/list-evaluations";
import { execute, queryColumn, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { loadEvaluationRows } from "#records/evaluations/evaluation-rows";
import { evaluationsMatching } from "#records/evaluations/filters";
import type { Scan } from "./scan-list.ts";

/** Paging would sort the whole list again for each page. A database cursor sorts it once. Needs a snapshot's context. */
export async function scanEvaluations(ctx: Context, filters: object): Promise<Scan> {
  const { db } = ctx;
  // The list checks the permission and the input, and counts.
  const { total } = await listEvaluations(ctx, { ...filters, page_size: 1, count: true });
  const input = listEvaluations.input.parse(filters);
  const [matching, orderBy] = [await evaluationsMatching(ctx, input), orderOf(input)];

  return {
    total: total ?? 0,
    async *batches() {
      // Plan for reading every row, not for the first tenth.
      await execute(db)`SET LOCAL cursor_tuple_fraction = 1`;
      await execute(db)`
        DECLARE exported NO SCROLL CURSOR FOR SELECT e.id FROM evaluations e WHERE ${matching} ORDER BY ${orderBy}`;
      for (;;) {
        const ids = await queryColumn(db, z.string())`FETCH 1000 FROM exported`;
        if (ids.length === 0) break;
        yield loadEvaluationRows(ctx, { where: sql`e.id = ANY(${ids}::uuid[])`, orderBy, skip: 0, take: ids.length });
      }
      await execute(db)`CLOSE exported`;
    },
    async findKeys() {
      const scores = await queryColumn(db, z.string())`
        SELECT DISTINCT jsonb_object_keys(e.scores) FROM evaluations e WHERE ${matching} AND jsonb_typeof(e.scores) = 'object'`;
      const actions = await queryColumn(db, z.string())`
        SELECT DISTINCT measure FROM breaches WHERE evaluation_id IN (SELECT e.id FROM evaluations e WHERE ${matching})`;
      return new Map(Object.entries({ scores, actions }));
    },
  };
}
