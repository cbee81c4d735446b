import {
  type Reread,
  type RereadAnswer,
  rereadAnswerSchema,
  rereadOutcomesSchema,
  rereadSchema,
} from "@crivo/core/traces/reread";
import { issueAt } from "@crivo/core/values/issues";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { Reread as Row } from "#generated/client";
import { type Edit, editGovernance } from "#governance/changes/edit-governance";
import { mustWait } from "#governance/changes/review-proposal";
import { recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { queryRow, sql } from "#platform/database/sql";
import { invalidFields, notFound } from "#platform/errors";
import { refuseAgentLimits } from "#platform/use-cases/actor";
import { flagSchema, pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { toView } from "#platform/use-cases/view";
import { hasFourEyes } from "#records/organizations/read-organization";
import { isErased } from "#records/privacy/erased";
import { readMappings } from "#records/traces/mappings";
import { matchesFilter, type RereadFilter, rereadFilterSchema } from "./reread-filter.ts";

const matchesRow = rereadAnswerSchema
  .pick({ traces: true, without_execution: true, gone: true })
  .extend({ agents: z.array(z.string()), until: z.date().nullable() });
type Matches = z.output<typeof matchesRow>;

function countMatches(db: Transaction, orgId: string, filter: RereadFilter): Promise<Matches> {
  return queryRow(db, matchesRow)`
    SELECT count(*)::int AS traces, count(*) FILTER (WHERE revision = 0)::int AS without_execution,
           count(*) FILTER (WHERE ${isErased(orgId, sql`trace_id`)})::int AS gone,
           coalesce(array_agg(DISTINCT agent) FILTER (WHERE agent IS NOT NULL), '{}') AS agents, max(received_at) AS until
    FROM traces WHERE org_id = ${orgId}::uuid AND ${matchesFilter(filter)}`;
}

/** A new revision replaces scores, and chosen one by one they could be only the bad ones. So four eyes cover it. */
export async function startReread(edit: Edit, filter: RereadFilter): Promise<{ matches: Matches; row?: Row }> {
  const { ctx, tx } = edit;
  const matches = await countMatches(tx, ctx.orgId, filter);
  const { traces, without_execution, until } = matches;
  if (!until) return { matches };
  const subject = filter.agent ?? "traces";
  const asked = JSON.parse(JSON.stringify(filter)) as object;
  const waits =
    (await hasFourEyes(tx, ctx.orgId)) &&
    (await mustWait(edit, {
      kind: "reread",
      name: subject,
      change: "created",
      summary: phrase("change.reread", { count: traces }),
      before: null,
      after: asked,
    }));
  if (waits) return { matches };

  // Whose run a trace will turn out to be is known only where it has an agent that no mapping can change.
  const mayMove = without_execution > 0 || (await readMappings(tx, ctx.orgId)).some(({ field }) => field === "agent");
  const agents = mayMove ? [] : matches.agents;
  const row = await tx.reread.create({
    data: { org_id: ctx.orgId, filter: asked, until, traces, agents, created_at: ctx.now() },
  });
  await recordAudit(tx, ctx, { action: "traces.reread", subject, after: { id: row.id, filter: asked, traces } });
  return { matches, row };
}

export const requestReread = defineUseCase({
  summary: "Read stored traces again. Each that reads differently gets a new revision, which is judged afresh",
  permission: "evaluations:manage",
  input: z.strictObject({
    filter: rereadFilterSchema.describe("Every condition must hold. With none, every stored trace is read."),
    dry_run: flagSchema.default(false).describe("Only count the traces."),
  }),
  output: rereadAnswerSchema,
  async run(ctx, { filter, dry_run }): Promise<RereadAnswer> {
    refuseAgentLimits(ctx.actor, "agents");
    await refuseUnknownIds(ctx.db, ctx.orgId, filter.ids ?? []);
    let started: Awaited<ReturnType<typeof startReread>> | undefined;
    const start = async (edit: Edit): Promise<void> => {
      started = await startReread(edit, filter);
    };
    const pending = dry_run ? [] : (await editGovernance(ctx, start)).pending;
    const { traces, without_execution, gone } = started?.matches ?? (await countMatches(ctx.db, ctx.orgId, filter));
    if (started?.row) await ctx.queue.add({ name: "reread-traces", org_id: ctx.orgId });
    const reread = started?.row ? toReread(started.row) : null;
    return { traces, without_execution, gone, reread, request_id: pending[0]?.request_id ?? null };
  },
});

async function refuseUnknownIds(db: Transaction, orgId: string, ids: string[]): Promise<void> {
  const rows = await db.trace.findMany({ where: { org_id: orgId, trace_id: { in: ids } }, select: { trace_id: true } });
  const known = new Set(rows.map(({ trace_id }) => trace_id));
  const issues = ids.flatMap((id, at) => (known.has(id) ? [] : issueAt(`filter.ids[${at}]`, "issue.no_trace", { id })));
  if (issues.length > 0) throw invalidFields(issues);
}

function toReread(row: Row): Reread {
  return toView(rereadSchema, { ...row, outcomes: rereadOutcomesSchema.parse(row.outcomes) });
}

export const listRereads = defineUseCase({
  summary: "List the times that stored traces were read again, newest first",
  permission: "read",
  input: z.strictObject(pageFields),
  output: pageOf(rereadSchema),
  async run({ db, orgId, actor }, input) {
    refuseAgentLimits(actor, "agents");
    const where = { org_id: orgId };
    const rows = await db.reread.findMany({ where, orderBy: { id: "desc" }, ...rangeOf(input) });
    return toPage(input, rows.map(toReread), await db.reread.count({ where }));
  },
});

export const getReread = defineUseCase({
  summary: "Get how far reading traces again has come, and what became of them",
  // Whoever may start one can follow it.
  permission: "sweeps:read",
  input: z.strictObject({ id: z.guid() }),
  output: rereadSchema,
  async run({ db, orgId, actor }, { id }) {
    refuseAgentLimits(actor, "agents");
    const row = await db.reread.findFirst({ where: { org_id: orgId, id } });
    if (!row) throw notFound("reread", id);
    return toReread(row);
  },
});
