import { onExecutions } from "#platform/database/kysely";
import { allOf, type Condition, isAmong, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { visibleAgentIds } from "#records/agents/find-agents";
import { withoutHoldoutRuns } from "#records/datasets/hide-holdout";

/** A condition on executions or ingest batches, called `x`: of the agents that the caller may see, or these of them. */
export async function ofAgents(ctx: Context, agents?: string | string[]): Promise<Condition> {
  const agentIds = await visibleAgentIds(ctx, agents);
  return allOf(onExecutions("x.org_id", "=", ctx.orgId), isAmong(onExecutions.ref("x.agent_id"), agentIds));
}

/** A condition on `executions x`: the runs, conversations and steps that the caller may see, in every revision. */
export async function visibleSubjects(ctx: Context, agents?: string | string[]): Promise<Condition> {
  return allOf(await ofAgents(ctx, agents), await withoutHoldoutRuns(ctx));
}

/** The same in their latest revision only. */
export async function subjectsOf(ctx: Context, agents?: string[]): Promise<Condition> {
  return allOf(await visibleSubjects(ctx, agents), sql`NOT x.superseded`);
}

/** A condition on `executions x`: the runs that the caller may see, in every revision. */
export async function visibleExecutions(ctx: Context, agents?: string | string[]): Promise<Condition> {
  return allOf(await visibleSubjects(ctx, agents), onExecutions("x.unit", "=", "execution"));
}

/** The same in their latest revision only. */
export async function executionsOf(ctx: Context, agents?: string[]): Promise<Condition> {
  return allOf(await visibleExecutions(ctx, agents), sql`NOT x.superseded`);
}

export type ExecutionFilters = { agent?: string; version?: string; environment?: string; from?: Date; to?: Date };

/** `visibleExecutions`, narrowed by the filters that the list and an erasure share. */
export async function executionsMatching(ctx: Context, filters: ExecutionFilters): Promise<Condition> {
  const { agent, version, environment, from, to } = filters;
  const versions = onExecutions.selectFrom("agent_versions").select("agent_versions.id");
  return allOf(
    await visibleExecutions(ctx, agent),
    version && onExecutions("x.agent_version_id", "in", versions.where("name", "=", version)),
    environment && onExecutions("x.environment", "=", environment),
    from && onExecutions("x.received_at", ">=", from),
    to && onExecutions("x.received_at", "<", to),
  );
}
