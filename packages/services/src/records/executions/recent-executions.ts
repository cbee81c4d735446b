import type { Execution } from "@crivo/core/executions/execution";
import { allOf, isAmong, type Sql, sql, uncheckedRows } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { visibleAgents } from "#records/agents/find-agents";
import { withoutHoldoutRuns } from "#records/datasets/hide-holdout";
import { readPayloads } from "./read-payloads.ts";

/** The executions that the caller may see, of these agents or of all, as a condition on `executions x`. */
export async function executionsOf(ctx: Context, agents?: string[]): Promise<Sql> {
  return allOf(await ofAgents(ctx, agents), sql`NOT x.superseded`, await withoutHoldoutRuns(ctx));
}

/** The part of that which also fits `ingest_batches x`. */
export async function ofAgents(ctx: Context, agents?: string[]): Promise<Sql> {
  const where = { AND: [visibleAgents(ctx), { name: { in: agents } }] };
  const found = agents || ctx.actor.agents ? await ctx.db.agent.findMany({ where, select: { id: true } }) : undefined;
  return allOf(
    sql`x.org_id = ${ctx.orgId}::uuid`,
    isAmong(
      sql`x.agent_id`,
      found?.map(({ id }) => id),
    ),
  );
}

/** The contents of the newest executions that meet `where` and still have any. */
export async function loadRecentExecutions(
  { db, orgId }: Context,
  where: Sql,
  limit: number = 20,
): Promise<Execution[]> {
  const rows = await uncheckedRows<{ id: bigint }[]>(db)`
    SELECT x.id FROM executions x WHERE ${where} AND x.erased_at IS NULL ORDER BY x.id DESC LIMIT ${limit}`;
  const ids = rows.map(({ id }) => id);
  const payloads = await readPayloads(db, orgId, ids);
  return ids.flatMap((id) => payloads.get(id) ?? []);
}
