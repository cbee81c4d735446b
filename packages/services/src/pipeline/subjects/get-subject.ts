import { showExecution, shownExecutionSchema } from "@crivo/core/executions/show-execution";
import { erasureSchema } from "@crivo/core/privacy/settings";
import { z } from "zod";
import { queryColumn } from "#platform/database/sql";
import { notFound } from "#platform/errors";
import { defineUseCase } from "#platform/use-cases/use-case";
import { evaluationsMatching } from "#records/evaluations/filters";
import { readPayload } from "#records/executions/read-payloads";
import { toErasure } from "#records/privacy/erased";

export const getSubject = defineUseCase({
  summary: "Get what an evaluation scored, as its evaluator got it: the run, the joined conversation or the step",
  permission: "read",
  input: z.strictObject({ id: z.guid() }),
  output: z.object({
    content: shownExecutionSchema
      .nullable()
      .describe("Null if it is erased, a conversation is too large, or the steps were not recorded."),
    erased: erasureSchema.nullable(),
  }),
  async run(ctx, { id }) {
    const [rowId] = await queryColumn(ctx.db, z.bigint())`
      SELECT e.execution_id FROM evaluations e WHERE e.id = ${id}::uuid AND ${await evaluationsMatching(ctx, {})}`;
    if (rowId === undefined) throw notFound("evaluation", id);
    // The content first, so that an erasure in between shows in the row.
    const payload = await readPayload(ctx.db, ctx.orgId, rowId);
    const row = await ctx.db.execution.findUniqueOrThrow({ where: { id: rowId } });
    return { content: payload && !row.erased_at ? showExecution(payload) : null, erased: toErasure(row) };
  },
});
