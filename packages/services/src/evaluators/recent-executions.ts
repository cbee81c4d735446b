import type { Execution } from "@crivo/core/executions/execution";
import { visibleAgents } from "../agents/find-agents.ts";
import type { Context } from "../context.ts";
import { allOf, isAmong, type Sql, sql } from "../database/sql.ts";
import { parseStoredExecution } from "../executions/read-executions.ts";
import { withoutHoldoutRuns } from "../experiments/hide-holdout.ts";

/** The executions that the caller may see, of these agents or of all, as a condition on `executions x`. */
export async function executionsOf(ctx: Context, agents?: string[]): Promise<Sql> {
  return allOf(await ofAgents(ctx, agents), sql`NOT x.superseded`, await withoutHoldoutRuns(ctx));
}

/** The part of that which also fits `intakes x`. */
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
export async function loadRecentExecutions({ db }: Context, where: Sql, limit: number = 20): Promise<Execution[]> {
  const rows = await db.$queryRaw<{ content: string }[]>`
    SELECT content FROM (SELECT x.id FROM executions x WHERE ${where} AND x.erased_at IS NULL ORDER BY x.id DESC LIMIT ${limit}) recent
    JOIN execution_payloads ON execution_id = recent.id ORDER BY recent.id DESC`;
  return rows.map(({ content }) => parseStoredExecution(content));
}
