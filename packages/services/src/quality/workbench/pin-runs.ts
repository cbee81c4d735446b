import { type Issue, issueAt } from "@crivo/core/values/issues";
import { idSchema, nameSchema } from "@crivo/core/values/text";
import { MOST_PINNED } from "@crivo/core/workbench/limits";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import { recordAudit } from "#platform/audit/record-audit";
import { allOf, execute, queryRows, type Sql, sql } from "#platform/database/sql";
import { invalidField, invalidFields, serviceError } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { refuseRetired } from "#records/evaluators/stored-evaluator";
import { subjectsOf } from "#records/executions/visible-executions";
import { drawRuns, drawSchema } from "./draw-runs.ts";
import { changeWorkbench, isOutsideHoldout, openWorkbench, pinnable, type Workbench } from "./open-workbench.ts";

const input = z.strictObject({
  name: nameSchema,
  execution_ids: z
    .array(idSchema)
    .min(1)
    .max(MOST_PINNED)
    .optional()
    .describe("For an evaluator of steps or conversations, those that it has evaluated of these runs."),
  evaluation_ids: z.array(z.guid()).min(1).max(MOST_PINNED).optional().describe("Whatever these evaluations scored."),
  draw: drawSchema.optional(),
});

export const pinRuns = defineUseCase({
  summary: "Pin runs to an evaluator's workbench, by their ids or by a filter. It judges nothing",
  permission: "configure",
  input,
  output: z.object({ pinned: z.int().describe("How many are new."), total: z.int() }),
  async run(ctx, { name, ...request }) {
    const { draw, execution_ids, evaluation_ids } = request;
    if ([draw, execution_ids, evaluation_ids].filter(Boolean).length !== 1) throw invalidField("draw", "issue.pin_by");
    const workbench = await openWorkbench(ctx.db, ctx.orgId, name);
    const { evaluator } = workbench;
    refuseRetired(evaluator);
    const isOfUnit = sql`x.unit = ${evaluator.unit} AND NOT x.superseded`;
    const rowIds = draw
      ? await drawRuns(ctx.db, workbench, draw, allOf(await pinnable(ctx, draw.agent), isOfUnit))
      : await findNamed(ctx, workbench, request, isOfUnit);

    return changeWorkbench(ctx, name, async (tx) => {
      // Nobody sees or can unpin a run whose case has since gone to the holdout.
      await execute(tx)`
        DELETE FROM pinned_runs pin USING executions x
        WHERE pin.evaluator_id = ${evaluator.id}::uuid AND x.id = pin.execution_id AND NOT ${isOutsideHoldout(ctx.orgId)}`;
      const data = rowIds.map((execution_id) => ({ id: uuid(), evaluator_id: evaluator.id, execution_id }));
      const { count: pinned } = await tx.pinnedRun.createMany({ data, skipDuplicates: true });
      const total = await tx.pinnedRun.count({ where: { evaluator_id: evaluator.id } });
      if (total > MOST_PINNED) throw serviceError("workbench_full.runs", { most: MOST_PINNED, total });
      if (pinned > 0)
        await recordAudit(tx, ctx, { action: "evaluator.runs_pinned", subject: name, after: { pinned, total } });
      return { pinned, total };
    });
  },
});

const namedRow = z.object({ id: z.bigint(), given: z.string(), is_open: z.boolean(), is_erased: z.boolean() });

async function findNamed(
  ctx: Context,
  { evaluator }: Workbench,
  { execution_ids, evaluation_ids = [] }: Omit<z.output<typeof input>, "name">,
  isOfUnit: Sql,
): Promise<bigint[]> {
  const isEvaluated = sql`EXISTS (SELECT FROM evaluations WHERE execution_id = x.id AND evaluator_id = ${evaluator.id}::uuid)`;
  const named = execution_ids
    ? sql`x.external_id AS given FROM executions x
          WHERE x.external_id = ANY(${execution_ids}::text[]) AND (x.unit = 'execution' OR ${isEvaluated})`
    : sql`e.id::text AS given FROM evaluations e JOIN executions x ON x.id = e.execution_id WHERE e.id = ANY(${evaluation_ids}::uuid[])`;
  const rows = await queryRows(ctx.db, namedRow)`
    SELECT x.id, ${isOutsideHoldout(ctx.orgId)} AS is_open, x.erased_at IS NOT NULL AS is_erased, ${named}
      AND ${await subjectsOf(ctx)} AND ${isOfUnit} ORDER BY x.id`;

  const byId = Map.groupBy(rows, ({ given }) => given);
  const ids = execution_ids ?? evaluation_ids.map((id) => id.toLowerCase());
  const issues = ids.flatMap((id, index): Issue[] => {
    const field = `${execution_ids ? "execution_ids" : "evaluation_ids"}[${index}]`;
    const [row] = byId.get(id) ?? [];
    if (!row) return [issueAt(field, "issue.nothing_to_pin", { id, unit: evaluator.unit })];
    if (!row.is_open) return [issueAt(field, "issue.pin_holdout", { id })];
    return row.is_erased ? [issueAt(field, "issue.pin_erased", { id })] : [];
  });
  if (issues.length > 0) throw invalidFields(issues);
  return ids.flatMap((id) => (byId.get(id) ?? []).map((row) => row.id));
}

export const unpinRuns = defineUseCase({
  summary: "Take runs off an evaluator's workbench, with their verdicts. Those that were tuned on stay marked",
  permission: "configure",
  input: z.strictObject({ name: nameSchema, pinned_run_ids: z.array(z.guid()).min(1).max(MOST_PINNED) }),
  output: z.object({ unpinned: z.int() }),
  run: (ctx, { name, pinned_run_ids }) =>
    changeWorkbench(ctx, name, async (tx, { evaluator }) => {
      const { count } = await tx.pinnedRun.deleteMany({
        where: { evaluator_id: evaluator.id, id: { in: pinned_run_ids } },
      });
      if (count > 0) await recordAudit(tx, ctx, { action: "evaluator.runs_unpinned", subject: name, after: { count } });
      return { unpinned: count };
    }),
});

export const clearWorkbench = defineUseCase({
  summary: "Remove a workbench's runs and variants. The runs that were tuned on stay marked",
  permission: "configure",
  input: z.strictObject({ name: nameSchema }),
  output: z.object({ runs: z.int(), variants: z.int() }),
  run: (ctx, { name }) =>
    changeWorkbench(ctx, name, async (tx, { evaluator, columns }) => {
      const where = { evaluator_id: evaluator.id };
      await tx.variant.deleteMany({ where });
      const after = { runs: (await tx.pinnedRun.deleteMany({ where })).count, variants: columns.length - 1 };
      if (after.runs + after.variants > 0)
        await recordAudit(tx, ctx, { action: "evaluator.workbench_cleared", subject: name, after });
      return after;
    }),
});
