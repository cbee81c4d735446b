import { modelsOf } from "@crivo/core/panels/members";
import { FEWEST_PINNED } from "@crivo/core/workbench/limits";
import { sumCosts } from "@crivo/judges/prices/compute-cost";
import { z } from "zod";
import { costEstimateSchema, estimateCost } from "#pipeline/costs/estimate-cost";
import { loadTestedProvider } from "#pipeline/judging/test-call";
import { recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { sql } from "#platform/database/sql";
import { serviceError } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { refuseRetired } from "#records/evaluators/stored-evaluator";
import { loadRecentExecutions } from "#records/executions/read-payloads";
import { markTuned } from "#records/workbench/tuning-marks";
import { type Column, isOutsideHoldout, type Pinned, readPinned, type Workbench } from "./open-workbench.ts";
import { readVerdicts } from "./read-verdicts.ts";
import { forecastLabels, labelCostView, toTried } from "./spend-labels.ts";

export const planView = z.object({
  judgments: z.int().describe("How many are to be made, the first column's among them."),
  estimated_cost_usd: z.string().nullable().describe("Null if that of any variant is unknown."),
  variants: z.array(costEstimateSchema.extend({ name: z.string(), judgments: z.int() })),
  ...labelCostView.shape,
});

type Work = { column: Column; runs: Pinned[]; isTuning: boolean };

/** What these columns, and the first, have no verdict on and are not waiting for. */
async function findWork(db: Transaction, workbench: Workbench, wanted: Column[]): Promise<Work[]> {
  refuseRetired(workbench.evaluator);
  const pinned = await readPinned(db, workbench, isOutsideHoldout(workbench.evaluator.org_id));
  if (pinned.length < FEWEST_PINNED) throw serviceError("too_few_runs", { least: FEWEST_PINNED, count: pinned.length });
  const [first] = workbench.columns;
  const columns = [first, ...wanted.filter(({ digest }) => digest !== first.digest)];
  const verdicts = await readVerdicts(db, columns, pinned);
  return columns.map((column) => {
    const runs = pinned.filter((run) => {
      const { status = "not_judged" } = verdicts.of(column, run) ?? {};
      return !run.erased && !run.superseded && ["not_judged", "stopped", "error"].includes(status);
    });
    // A first column that is only a draft is being tuned too.
    return { column, runs, isTuning: column !== first || !workbench.evaluator.current_version_id };
  });
}

const rowIdsOf = (runs: Pinned[]): bigint[] => runs.map(({ row_id }) => row_id);

export async function planTrials(
  ctx: Context,
  workbench: Workbench,
  wanted: Column[],
): Promise<z.output<typeof planView>> {
  const work = (await findWork(ctx.db, workbench, wanted)).filter(({ runs }) => runs.length > 0);
  const variants: z.output<typeof planView>["variants"] = [];
  for (const { column, runs } of work) {
    for (const { provider, field } of modelsOf(column.definition)) await loadTestedProvider(ctx, provider, field);
    const examples = await loadRecentExecutions(ctx, sql`x.id = ANY(${rowIdsOf(runs)}::bigint[])`);
    const estimate = await estimateCost(ctx, column.definition, examples, runs.length);
    variants.push({ name: column.name, judgments: runs.length, ...estimate });
  }
  const costs = variants.flatMap(({ estimated_cost_usd }) => estimated_cost_usd ?? []);
  const tuned = rowIdsOf(work.flatMap(({ runs, isTuning }) => (isTuning ? runs : [])));
  return {
    judgments: work.flatMap(({ runs }) => runs).length,
    estimated_cost_usd: costs.length === variants.length ? sumCosts(costs) : null,
    variants,
    ...(await forecastLabels(ctx.db, workbench, await toTried(ctx.db, workbench, tuned))),
  };
}

/** Inside `changeWorkbench`. Runs are marked before any verdict on them can be seen. */
export async function queueTrials(
  tx: Transaction,
  ctx: Context,
  workbench: Workbench,
  wanted: Column[],
): Promise<void> {
  const { id: evaluator_id, name: subject } = workbench.evaluator;
  for (const { column, runs, isTuning } of await findWork(tx, workbench, wanted)) {
    if (runs.length === 0) continue;
    const { name, digest, definition } = column;
    const variant_id = column.id ?? (await storeVariant(tx, evaluator_id, column));
    const { id: provider_id } = await tx.provider.findFirstOrThrow({
      where: { org_id: ctx.orgId, name: definition.provider },
    });
    const ids = runs.map(({ id }) => id);
    if (isTuning) await markTuned(tx, evaluator_id, definition.prompt, await toTried(tx, workbench, rowIdsOf(runs)));
    await tx.trial.updateMany({
      where: { variant_id, pinned_run_id: { in: ids } },
      data: {
        status: "queued",
        error_code: null,
        error_message: null,
        transient_failures: 0,
        invalid_replies: 0,
        not_before: null,
      },
    });
    const data = ids.map((pinned_run_id) => ({ variant_id, pinned_run_id, provider_id, status: "queued" }));
    await tx.trial.createMany({ data, skipDuplicates: true });
    await recordAudit(tx, ctx, {
      action: "evaluator.variant_tried",
      subject,
      after: { name, digest, runs: runs.length },
    });
  }
}

export async function storeVariant(
  tx: Transaction,
  evaluator_id: string,
  { name, digest, definition }: Column,
): Promise<string> {
  return (await tx.variant.create({ data: { evaluator_id, name, digest, definition } })).id;
}
