import { reasonSchema } from "@crivo/core/values/text";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { type Edit, editGovernance } from "#governance/changes/edit-governance";
import { mustWait } from "#governance/changes/review-proposal";
import type { dismissalStateSchema } from "#governance/changes/subjects";
import { enforcePolicies } from "#pipeline/policies/enforce-policies";
import { digestOfTyped, recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { onEvaluations } from "#platform/database/kysely";
import { lockSweeps, shareGovernance } from "#platform/database/locks";
import { allOf, execute, isAmong, queryRow, queryRows, type Sql, sql } from "#platform/database/sql";
import { invalidField } from "#platform/errors";
import { noteBy, type Signature } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { evaluationFiltersSchema, evaluationsMatching } from "#records/evaluations/filters";
import { FINISHED_COLUMNS, type FinishedEvaluation, finishedRow } from "#records/evaluations/finished-evaluation";
import { CAN_BE_REQUEUED } from "#records/evaluations/queue-evaluations";
import { GOES_TO_CURRENT_VERSION, retryWhere } from "#records/evaluations/retry-evaluations";
import { IS_DISMISSABLE } from "#records/evaluations/unjudged";
import { wakeJudges } from "#records/evaluations/wake-judges";
import { loadScales } from "#records/evaluators/stored-evaluator";
import { hasFourEyes } from "#records/organizations/read-organization";

const selectionSchema = z.strictObject({
  ids: z.array(z.guid()).min(1).max(1000).optional(),
  filter: evaluationFiltersSchema
    .optional()
    .describe("Instead of ids: everything that the list shows with this filter."),
});

async function selected(ctx: Context, { ids, filter }: z.output<typeof selectionSchema>): Promise<Sql> {
  if (!ids === !filter) throw invalidField("ids", "issue.ids_or_filter");
  return allOf(await evaluationsMatching(ctx, filter ?? {}), isAmong(onEvaluations.ref("e.id"), ids));
}

/** A search may be for the very words that are erased later. */
function toAudited({ ids, filter }: z.output<typeof selectionSchema>): object {
  return { ids, filter: filter?.q ? { ...filter, q: undefined, q_digest: digestOfTyped(filter.q) } : filter };
}

const countsView = z.object({ selected: z.int(), retryable: z.int(), dismissable: z.int() });

export const countSelection = defineUseCase({
  summary: "Count a selection, and how much of it a retry or a dismissal would reach",
  permission: "read",
  input: selectionSchema,
  output: countsView,
  run: async (ctx, selection) =>
    queryRow(ctx.db, countsView)`
      SELECT count(*)::int AS selected,
             count(*) FILTER (WHERE e.has_unknowns AND (${CAN_BE_REQUEUED} OR ${GOES_TO_CURRENT_VERSION}))::int AS retryable,
             count(*) FILTER (WHERE ${IS_DISMISSABLE})::int AS dismissable
      FROM evaluations e WHERE ${await selected(ctx, selection)}`,
});

export const retryEvaluations = defineUseCase({
  summary: "Judge errors and abstentions again, by the current version if theirs was replaced; the rest are left alone",
  permission: "evaluations:manage",
  input: selectionSchema,
  output: z.object({ retried: z.int() }),
  async run(ctx, selection) {
    const where = await selected(ctx, selection);
    const retried = await ctx.db.$transaction(async (tx) => {
      await lockSweeps(tx, ctx.orgId);
      await shareGovernance(tx, ctx.orgId);
      const count = await retryWhere(tx, where, ctx.now());
      if (count > 0)
        await recordAudit(tx, ctx, {
          action: "evaluations.retried",
          subject: "evaluations",
          after: { ...toAudited(selection), count },
        });
      return count;
    });
    await wakeJudges(ctx, ctx.orgId);
    return { retried };
  },
});

export const dismissEvaluations = defineUseCase({
  summary:
    "Accept, with a reason, that evaluations stay without a score; they stop holding the gate and are never evidence",
  permission: "evaluations:manage",
  input: selectionSchema.extend({ reason: reasonSchema }),
  output: z.object({
    dismissed: z.int(),
    request_id: z.string().optional().describe("Set when it waits for a second person. None is dismissed yet."),
  }),
  async run(ctx, { reason, ...selection }) {
    const dismissal = { where: await selected(ctx, selection), reason, audited: toAudited(selection) };
    if (!(await hasFourEyes(ctx.db, ctx.orgId)))
      return { dismissed: await ctx.db.$transaction((tx) => dismissWhere(tx, ctx, dismissal)) };
    let dismissed = 0;
    const { pending } = await editGovernance(ctx, async (edit) => {
      if (!(await mustDismissalWait(edit, dismissal))) dismissed = await dismissWhere(edit.tx, ctx, dismissal);
    });
    return { dismissed, request_id: pending[0]?.request_id };
  },
});

const groupRow = z.object({
  agent: z.string(),
  version: z.string().nullable(),
  evaluator: z.string(),
  ids: z.array(z.string()),
});

type Dismissal = { where: Sql; reason: string | null; audited: object };

/** The request names each evaluation, since a filter would also take in those that fail after it was asked. */
async function mustDismissalWait(edit: Edit, { where, reason, audited }: Dismissal): Promise<boolean> {
  const groups = await queryRows(edit.tx, groupRow)`
    SELECT (SELECT name FROM agents WHERE id = e.agent_id) AS agent,
           (SELECT name FROM agent_versions WHERE id = e.agent_version_id) AS version,
           (SELECT name FROM evaluators WHERE id = e.evaluator_id) AS evaluator,
           array_agg(e.id::text ORDER BY e.id) AS ids
    FROM evaluations e WHERE ${IS_DISMISSABLE} AND ${where}
    GROUP BY e.agent_id, e.agent_version_id, e.evaluator_id ORDER BY 1, 2, 3`;
  const [first] = groups;
  // Nothing is left to do, and a second look could find one that has failed since.
  if (!first) return true;
  const ids = groups.flatMap((group) => group.ids);
  return mustWait(edit, {
    kind: "dismissal",
    // One that spans agents has no name, so that no key which is limited to some of them can approve it.
    name: groups.every(({ agent }) => agent === first.agent) ? first.agent : "",
    change: "created",
    summary: phrase("change.dismiss", { count: ids.length }),
    before: { unjudged: groups.map(({ ids, ...group }) => ({ ...group, count: ids.length })) },
    after: { ids, reason },
    identity: ids,
    audited: { ...audited, reason_digest: digestOfTyped(reason), count: ids.length },
  });
}

export async function makeDismissal(
  { tx, ctx }: Edit,
  { ids, reason }: z.output<typeof dismissalStateSchema>,
  approved_by: Signature,
): Promise<void> {
  await dismissWhere(tx, ctx, { where: sql`e.id = ANY(${ids}::uuid[])`, reason, audited: { ids, approved_by } });
}

async function dismissWhere(tx: Transaction, ctx: Context, { where, reason, audited }: Dismissal): Promise<number> {
  await shareGovernance(tx, ctx.orgId);
  const awaited = await loadAwaitedByWindows(tx, where);
  const count = await execute(tx)`
        UPDATE evaluations e SET dismissal = ${JSON.stringify(noteBy(ctx, reason))}::jsonb, retried_by_sweeps = false
        WHERE ${IS_DISMISSABLE} AND ${where}`;
  await enforcePolicies(tx, ctx.orgId, awaited, ctx.now());
  if (count > 0) {
    await recordAudit(tx, ctx, {
      action: "evaluations.dismissed",
      subject: "evaluations",
      after: { ...audited, reason_digest: digestOfTyped(reason), count },
    });
  }
  return count;
}

/** A window allows for errors that sweeps will retry, so it is tested again when they are given up. */
async function loadAwaitedByWindows(tx: Transaction, where: Sql): Promise<FinishedEvaluation[]> {
  const rows = await queryRows(tx, finishedRow)`
    SELECT ${FINISHED_COLUMNS} FROM evaluations e
    WHERE ${IS_DISMISSABLE} AND e.retried_by_sweeps AND ${where}
      AND e.evaluator_id IN (SELECT evaluator_id FROM policies WHERE retired_at IS NULL AND rule -> 'over' IS NOT NULL)`;
  const measures = await loadScales(tx, rows);
  return rows.map((row) => ({ ...row, scores: {}, measures: measures.get(row.evaluator_version_id) ?? [] }));
}
