import { z } from "zod";
import type { Agent, Prisma } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";
import { notFound } from "#platform/errors";
import { mayReachAgent } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";

/** The agents that the caller may see, or the one of them that is named. */
export function visibleAgents({ orgId, actor }: Context, name?: string): Prisma.AgentWhereInput {
  return { org_id: orgId, name: { equals: name, in: actor.agents?.slice() } };
}

/** The same as ids, for tables that are too large to join. Undefined means every agent of the organization. */
export async function visibleAgentIds(ctx: Context, names?: string | string[]): Promise<string[] | undefined> {
  if (names === undefined && ctx.actor.agents === null) return undefined;
  const where = { AND: [visibleAgents(ctx), { name: Array.isArray(names) ? { in: names } : names }] };
  return (await ctx.db.agent.findMany({ where, select: { id: true } })).map(({ id }) => id);
}

export async function loadAgent(db: Transaction, ctx: Context, name: string): Promise<Agent> {
  const agent = await db.agent.findUnique({ where: { org_id_name: { org_id: ctx.orgId, name } } });
  if (!agent || !mayReachAgent(ctx.actor, name)) throw notFound("agent", name);
  return agent;
}

const holderRow = z.object({
  agent_id: z.string(),
  environment: z.string(),
  agent_version_id: z.string(),
  version: z.string(),
  since: z.date(),
  kind: z.string(),
});
export type Holder = z.output<typeof holderRow>;

/** The version that holds each environment: the last one moved there. */
export function loadHolders(db: Transaction, agentIds: string[]): Promise<Holder[]> {
  return queryRows(db, holderRow)`${selectHolders(agentIds)}`;
}

export function selectHolders(agentIds: string[]): Sql {
  return sql`
    SELECT DISTINCT ON (promotion.agent_id, promotion.environment_id)
      promotion.agent_id, environment.name AS environment, promotion.agent_version_id, version.name AS version,
      promotion.created_at AS since, promotion.kind
    FROM promotions promotion
    JOIN environments environment ON environment.id = promotion.environment_id AND environment.retired_at IS NULL
    JOIN agent_versions version ON version.id = promotion.agent_version_id
    WHERE promotion.agent_id = ANY(${agentIds}::uuid[])
    ORDER BY promotion.agent_id, promotion.environment_id, promotion.id DESC`;
}

export async function findHolder(db: Transaction, agentId: string, environment: string): Promise<Holder | undefined> {
  return (await loadHolders(db, [agentId])).find((holder) => holder.environment === environment);
}
