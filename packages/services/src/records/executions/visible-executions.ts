import { allOf, isAmong, type Sql, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { visibleAgentIds } from "#records/agents/find-agents";
import { withoutHoldoutRuns } from "#records/datasets/hide-holdout";

/** A condition on executions or ingest batches, called `x`: of the agents that the caller may see, or these of them. */
export async function ofAgents(ctx: Context, agents?: string | string[]): Promise<Sql> {
  return allOf(sql`x.org_id = ${ctx.orgId}::uuid`, isAmong(sql`x.agent_id`, await visibleAgentIds(ctx, agents)));
}

/** A condition on `executions x`: those that the caller may see, in every revision. */
export async function visibleExecutions(ctx: Context, agents?: string | string[]): Promise<Sql> {
  return allOf(await ofAgents(ctx, agents), await withoutHoldoutRuns(ctx));
}

/** The same in their latest revision only. */
export async function executionsOf(ctx: Context, agents?: string[]): Promise<Sql> {
  return allOf(await visibleExecutions(ctx, agents), sql`NOT x.superseded`);
}
