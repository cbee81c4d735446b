import { nameSchema } from "@crivo/core/values/text";
import { jobError, jobErrorFields, summaryIfAny, wordedOrNull } from "@crivo/core/wording/stored-errors";
import { z } from "zod";
import type { Backfill, Prisma } from "#generated/client";
import { queryRow, sql } from "#platform/database/sql";
import { notFound } from "#platform/errors";
import { signatureSchema } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { toView } from "#platform/use-cases/view";
import { visibleAgentIds } from "#records/agents/find-agents";
import { LATEST_ERROR, NEEDS_SCORES, outstandingRow, unjudgedCauseFields } from "#records/evaluations/unjudged";
import { loadEvaluator } from "#records/evaluators/stored-evaluator";
import { inRange } from "#records/sampling/undecided-batches";

export const backfillView = z.object({
  id: z.string(),
  status: z.enum(["running", "done"]),
  kind: z
    .enum(["requested", "missed", "rules", "more"])
    .describe(
      "Requested by someone; or for a gate, of what the evaluator missed while not active, for rules that were edited, or to take more runs.",
    ),
  evaluator: z.string(),
  evaluator_version: z.int(),
  agent: z.string().nullable(),
  version: z.string().nullable(),
  from: z.iso.datetime().nullable(),
  to: z.iso.datetime(),
  requested_by: signatureSchema,
  created_at: z.iso.datetime(),
  /** How many executions it had to decide, how many it has, and how many of those it took. */
  executions: z.int(),
  decided: z.int(),
  selected: z.int(),
  /** Null until every execution has been decided. */
  sampled_at: z.iso.datetime().nullable(),
  cancelled_at: z.iso.datetime().nullable().describe("A backfill that was cancelled is `done`."),
  /** The version's evaluations in its range that wait for a judge, and those left without a score. */
  queued: z.int(),
  unjudged: z.int(),
  ...unjudgedCauseFields,
  ...jobErrorFields,
});
type BackfillView = z.output<typeof backfillView>;
const lookedUpRow = backfillView
  .pick({ evaluator: true, evaluator_version: true, agent: true, version: true })
  .extend(outstandingRow.shape);

export async function toBackfillView({ db }: Context, backfill: Backfill): Promise<BackfillView> {
  const covered = sql`evaluator_version_id = ${backfill.evaluator_version_id}::uuid AND entry_path IN ('always', 'sampled', 'signal') AND ${inRange(backfill)}`;
  const lookedUp = await queryRow(db, lookedUpRow)`
    SELECT (SELECT name FROM evaluators WHERE id = ${backfill.evaluator_id}::uuid) AS evaluator,
           (SELECT number FROM evaluator_versions WHERE id = ${backfill.evaluator_version_id}::uuid) AS evaluator_version,
           (SELECT name FROM agents WHERE id = ${backfill.agent_id}::uuid) AS agent,
           (SELECT name FROM agent_versions WHERE id = ${backfill.agent_version_id}::uuid) AS version,
           (SELECT count(*)::int FROM evaluations x WHERE status = 'queued' AND feedback_due_at IS NULL AND ${covered}) AS queued,
           count(*)::int AS unjudged, ${LATEST_ERROR}
    FROM (SELECT * FROM evaluations e WHERE e.has_unknowns AND ${NEEDS_SCORES}) x WHERE ${covered}`;
  const status = backfill.cancelled_at || (backfill.sampled_at && lookedUp.queued === 0) ? "done" : "running";
  const range = { from: backfill.received_from, to: backfill.received_to };
  const texts = wordedOrNull({ error: jobError(backfill), unjudged_summary: summaryIfAny(lookedUp.unjudged_code) });
  return toView(backfillView, { ...backfill, ...lookedUp, ...range, ...texts, status });
}

async function visibleBackfills(ctx: Context): Promise<Prisma.BackfillWhereInput> {
  const agentIds = await visibleAgentIds(ctx);
  return { org_id: ctx.orgId, ...(agentIds && { agent_id: { in: agentIds } }) };
}

export const getBackfill = defineUseCase({
  summary: "Get a backfill's progress",
  permission: "sweeps:read",
  input: z.strictObject({ id: z.guid() }),
  output: backfillView,
  async run(ctx, { id }) {
    const backfill = await ctx.db.backfill.findFirst({ where: { id, ...(await visibleBackfills(ctx)) } });
    if (!backfill) throw notFound("backfill", id);
    return toBackfillView(ctx, backfill);
  },
});

export const listBackfills = defineUseCase({
  summary: "List backfills, newest first",
  permission: "read",
  input: z.strictObject({ ...pageFields, evaluator: nameSchema.optional() }),
  output: pageOf(backfillView),
  async run(ctx, input) {
    const evaluator = input.evaluator ? await loadEvaluator(ctx.db, ctx.orgId, input.evaluator) : undefined;
    const where = { ...(await visibleBackfills(ctx)), evaluator_id: evaluator?.id };
    const views: BackfillView[] = [];
    for (const backfill of await ctx.db.backfill.findMany({ where, orderBy: { id: "desc" }, ...rangeOf(input) }))
      views.push(await toBackfillView(ctx, backfill));
    return toPage(input, views, await ctx.db.backfill.count({ where }));
  },
});
