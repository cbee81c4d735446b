import { judgeDefinitionSchema } from "@crivo/core/evaluators/definition";
import { unitOf } from "@crivo/core/evaluators/unit";
import { digestOf } from "@crivo/core/values/digest";
import { nameSchema } from "@crivo/core/values/text";
import { MOST_VARIANTS } from "@crivo/core/workbench/limits";
import { z } from "zod";
import { recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { invalidField, notFound, serviceError } from "#platform/errors";
import { flagSchema } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { wakeJudges } from "#records/evaluations/wake-judges";
import { refuseUnusable } from "#records/evaluators/refuse-unable";
import { type Column, changeWorkbench, openWorkbench, type Workbench } from "./open-workbench.ts";
import { planTrials, planView, queueTrials, storeVariant } from "./queue-trials.ts";

const dry_run = flagSchema.default(false).describe("Count and estimate without starting.");
const variantInput = z.strictObject({ name: nameSchema, id: z.guid() });

export const addVariant = defineUseCase({
  summary: "Try a definition on the pinned runs, which marks them as tuned on. It makes no evaluation and no alert",
  permission: "configure",
  input: z.strictObject({
    name: nameSchema,
    variant: nameSchema.describe("What to call it."),
    definition: judgeDefinitionSchema,
    dry_run,
  }),
  output: planView.extend({ id: z.string().nullable().describe("Null for a dry run.") }),
  async run(ctx, { name, variant, definition, dry_run }) {
    refuseUnusable(definition, "definition.");
    const added = { id: null, name: variant, digest: digestOf(definition), definition };
    const workbench = await openWorkbench(ctx.db, ctx.orgId, name);
    const plan = await planTrials(ctx, workbench, [await toNewColumn(ctx.db, workbench, added)]);
    if (dry_run) return { id: null, ...plan };

    const id = await changeWorkbench(ctx, name, async (tx, locked) => {
      const column = await toNewColumn(tx, locked, added);
      const id = await storeVariant(tx, locked.evaluator.id, column);
      await queueTrials(tx, ctx, locked, [{ ...column, id }]);
      return id;
    });
    await wakeJudges(ctx, ctx.orgId);
    return { id, ...plan };
  },
});

async function toNewColumn(
  db: Transaction,
  { evaluator, columns }: Workbench,
  added: Omit<Column, "version">,
): Promise<Column> {
  const { name, digest, definition } = added;
  const { unit, org_id } = evaluator;
  if (unitOf(definition) !== unit) throw invalidField("definition.unit", "issue.variant_unit", { unit });
  if (definition.memory && !(await db.memory.count({ where: { org_id, digest: definition.memory } })))
    throw invalidField("definition.memory", "issue.no_memory");
  const twin = columns.find((column) => column.digest === digest);
  if (twin) throw serviceError("same_variant", { name: twin.name });
  if (columns.some((column) => column.name === name)) throw invalidField("variant", "issue.variant_name");
  if (columns.length > MOST_VARIANTS) throw serviceError("workbench_full.variants", { most: MOST_VARIANTS });
  return { ...added, version: await db.evaluatorVersion.findFirst({ where: { evaluator_id: evaluator.id, digest } }) };
}

function findColumn({ columns }: Workbench, id: string): Column {
  const column = columns.find((one) => one.id === id.toLowerCase());
  if (!column) throw notFound("variant", id);
  return column;
}

export const judgePinned = defineUseCase({
  summary: "Have a workbench's variants judge what they lack: new runs, errors, and what was stopped",
  permission: "configure",
  input: z.strictObject({ name: nameSchema, variant_id: z.guid().optional().describe("Left out, all."), dry_run }),
  output: planView,
  async run(ctx, { name, variant_id, dry_run }) {
    const wantedOf = (workbench: Workbench): Column[] =>
      variant_id ? [findColumn(workbench, variant_id)] : workbench.columns;
    const workbench = await openWorkbench(ctx.db, ctx.orgId, name);
    const plan = await planTrials(ctx, workbench, wantedOf(workbench));
    if (dry_run) return plan;
    await changeWorkbench(ctx, name, (tx, locked) => queueTrials(tx, ctx, locked, wantedOf(locked)));
    await wakeJudges(ctx, ctx.orgId);
    return plan;
  },
});

export const stopVariant = defineUseCase({
  summary: "Stop a variant. It keeps its verdicts, and calls that are under way still finish",
  permission: "configure",
  input: variantInput,
  output: z.object({ stopped: z.int() }),
  run: (ctx, { name, id }) =>
    changeWorkbench(ctx, name, async (tx, workbench) => {
      const variant = findColumn(workbench, id).name;
      const where = { variant_id: id, status: "queued" };
      const { count: stopped } = await tx.trial.updateMany({ where, data: { status: "stopped" } });
      const after = { name: variant, stopped };
      if (stopped > 0) await recordAudit(tx, ctx, { action: "evaluator.variant_stopped", subject: name, after });
      return { stopped };
    }),
});

export const removeVariant = defineUseCase({
  summary: "Remove a variant and its verdicts. The runs that it was tried on stay marked",
  permission: "configure",
  input: variantInput,
  output: z.object({ removed: z.string().describe("Its name.") }),
  run: (ctx, { name, id }) =>
    changeWorkbench(ctx, name, async (tx, workbench) => {
      const { name: removed, digest } = findColumn(workbench, id);
      await tx.variant.delete({ where: { id } });
      await recordAudit(tx, ctx, {
        action: "evaluator.variant_removed",
        subject: name,
        before: { name: removed, digest },
      });
      return { removed };
    }),
});
