import { nameSchema } from "@crivo/core/values/text";
import { hint } from "@crivo/core/values/word-issue";
import { z } from "zod";
import { countOf, onEvaluations as eb, kysely } from "#platform/database/kysely";
import { allOf, type Condition, type Sql, sql } from "#platform/database/sql";
import { invalidField } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { flagSchema, pageFields, pageOf, rangeOf } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { EVALUATION_COST, evaluationRowView, loadEvaluationRows } from "#records/evaluations/evaluation-rows";
import { evaluationFiltersSchema, evaluationsMatching } from "#records/evaluations/filters";

export const evaluationOrderSchema = z.strictObject({
  sort: z
    .enum(["created_at", "execution_id", "agent", "evaluator", "status", "cost_usd", "score"])
    .default("created_at"),
  measure: nameSchema.optional().describe("With sort=score, the measure to sort by."),
  order: z.enum(["asc", "desc"]).default("desc"),
});

/** The id breaks ties, so that pages neither repeat nor skip a row. Unknown values come last either way. */
export function orderOf({ sort, measure, order }: z.output<typeof evaluationOrderSchema>): Sql {
  const direction = order === "asc" ? sql`ASC` : sql`DESC`;
  if (sort === "created_at") return sql`e.id ${direction}`;
  if (sort === "score" && !measure) throw invalidField("measure", "issue.sort_measure");
  const key = {
    execution_id: eb.selectFrom("executions").select("external_id").whereRef("id", "=", "e.execution_id"),
    agent: eb.selectFrom("agents").select("name").whereRef("id", "=", "e.agent_id"),
    evaluator: eb.selectFrom("evaluators").select("name").whereRef("id", "=", "e.evaluator_id"),
    status: eb.ref("e.status"),
    cost_usd: EVALUATION_COST,
    score: placeOnScale(measure),
  }[sort];
  return sql`${key} ${direction} NULLS LAST, e.id ${direction}`;
}

/** A label sorts by its place in its own evaluator version's list, and any other score as it is. */
function placeOnScale(measure: string | undefined): Sql {
  const places = sql`
    SELECT jsonb_object_agg(v.id::text || label, place)
    FROM evaluator_versions v, jsonb_array_elements(v.definition::jsonb -> 'measures') m,
         jsonb_array_elements_text(m -> 'labels') WITH ORDINALITY AS labels(label, place)
    WHERE m ->> 'name' = ${measure}::text`;
  return sql`coalesce(
    (${places}) -> (e.evaluator_version_id::text || (e.scores ->> ${measure}::text)), nullif(e.scores -> ${measure}::text, 'null'))`;
}

function countWhere({ db }: Context, where: Condition): Promise<number> {
  return countOf(kysely(db).selectFrom("evaluations as e").where(where));
}

export const listEvaluations = defineUseCase({
  summary: "List evaluations, with the exact count of all that match",
  permission: "read",
  input: evaluationFiltersSchema.extend({
    ...pageFields,
    ...evaluationOrderSchema.shape,
    cursor: z.guid(hint("issue.cursor")).optional(),
    count: flagSchema.default(true).describe("False gives the rows without waiting for the count; total is then null."),
  }),
  output: pageOf(evaluationRowView).extend({ total: z.int().nullable(), next_cursor: z.string().nullable() }),
  async run(ctx, input) {
    const { cursor, sort, page, page_size } = input;
    if (cursor && sort !== "created_at") throw invalidField("cursor", "issue.sort_cursor");
    const matching = await evaluationsMatching(ctx, input);
    const pastCursor = cursor && eb("e.id", input.order === "asc" ? ">" : "<", cursor);
    const { skip, take } = rangeOf(input);

    const [rows, total] = await Promise.all([
      loadEvaluationRows(ctx, {
        where: allOf(matching, pastCursor),
        orderBy: orderOf(input),
        skip: cursor ? 0 : skip,
        take: take + 1,
      }),
      input.count ? countWhere(ctx, matching) : null,
    ]);
    const data = rows.slice(0, take);
    const next_cursor = rows.length > take && sort === "created_at" ? (data.at(-1)?.id ?? null) : null;
    return { data, total, page, page_size, next_cursor };
  },
});

export const countEvaluations = defineUseCase({
  summary: "Count the evaluations that match a filter",
  permission: "read",
  input: evaluationFiltersSchema,
  output: z.object({ total: z.int() }),
  run: async (ctx, filters) => ({ total: await countWhere(ctx, await evaluationsMatching(ctx, filters)) }),
});
