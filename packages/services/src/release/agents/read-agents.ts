import { riskSchema } from "@crivo/core/governance/governance-file";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { Agent } from "#generated/client";
import { isoTime, queryRows } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { loadAgent, loadHolders, visibleAgents } from "#records/agents/find-agents";
import { findUngoverned, ungovernedView } from "#records/agents/find-ungoverned";
import { STANDING } from "#records/alerts/stored-harm";
import { loadEnvironments } from "#records/environments/read-environments";
import { promotionKindSchema } from "#release/promotions/move-version";
import { manifestSchema } from "./set-manifest.ts";

const agentView = z.object({
  name: z.string(),
  owner: z.string().nullable(),
  risk: riskSchema.nullable(),
  created_at: z.iso.datetime(),
  latest_version: z.string().nullable(),
  last_received_at: z.iso.datetime().nullable(),
  open_alerts: z.int(),
  open_blocks: z.int(),
  ungoverned: z.array(ungovernedView),
  /** In order, each with the version that was last moved there, and how. */
  environments: z.array(
    z.object({
      name: z.string(),
      version: z.string().nullable(),
      since: z.iso.datetime().nullable(),
      kind: promotionKindSchema.nullable(),
    }),
  ),
});

const agentVersionView = z.object({
  name: z.string(),
  manifest: manifestSchema.nullable(),
  created_at: z.iso.datetime(),
  executions: z.int(),
  /** Those that bind it, the unattributed ones included. */
  open_blocks: z.int(),
  /** The rollbacks and stopped rollouts that keep it out of every environment. */
  standing_harms: z.int(),
  /** Every environment that it has been in, the first included. */
  reached: z.array(z.string()),
  /** The environment after the furthest that it reached; null once it has reached the last. */
  next_environment: z.string().nullable(),
});

const activityView = agentView.pick({
  latest_version: true,
  last_received_at: true,
  open_alerts: true,
  open_blocks: true,
});

async function toAgentViews({ db, orgId }: Context, agents: Agent[]): Promise<z.output<typeof agentView>[]> {
  const ids = agents.map(({ id }) => id);
  const [environments, holders, ungoverned, activities] = await Promise.all([
    loadEnvironments(db, orgId),
    loadHolders(db, ids),
    findUngoverned(db, orgId, ids),
    queryRows(db, activityView.extend({ id: z.string(), last_received_at: isoTime.nullable() }))`
      SELECT agent.id, open.*,
        (SELECT name FROM agent_versions WHERE agent_id = agent.id ORDER BY id DESC LIMIT 1) AS latest_version,
        (SELECT max(received_at) FROM ingest_batches WHERE agent_id = agent.id) AS last_received_at
      FROM unnest(${ids}::uuid[]) AS agent(id), LATERAL (
        SELECT count(*)::int AS open_alerts, count(*) FILTER (WHERE action = 'block')::int AS open_blocks
        FROM alerts WHERE agent_id = agent.id AND resolved_at IS NULL
      ) open`,
  ]);
  return agents.map((agent) => ({
    name: agent.name,
    owner: agent.owner,
    risk: riskSchema.nullable().parse(agent.risk),
    created_at: agent.created_at.toISOString(),
    ...activityView.parse(activities.find(({ id }) => id === agent.id)),
    ungoverned: ungoverned.filter((deployment) => deployment.agent === agent.name),
    environments: environments.map(({ name }) => {
      const holder = holders.find(({ agent_id, environment }) => agent_id === agent.id && environment === name);
      const kind = holder ? promotionKindSchema.parse(holder.kind) : null;
      return { name, version: holder?.version ?? null, since: holder?.since.toISOString() ?? null, kind };
    }),
  }));
}

export const listAgents = defineUseCase({
  summary: "List agents",
  permission: "read",
  input: z.strictObject(pageFields),
  output: pageOf(agentView),
  async run(ctx, input) {
    const where = visibleAgents(ctx);
    const agents = await ctx.db.agent.findMany({ where, orderBy: { id: "desc" }, ...rangeOf(input) });
    return toPage(input, await toAgentViews(ctx, agents), await ctx.db.agent.count({ where }));
  },
});

export const getAgent = defineUseCase({
  summary: "Get an agent, with the version that holds each environment",
  permission: "read",
  input: z.strictObject({ name: nameSchema }),
  output: agentView,
  async run(ctx, { name }) {
    const [view] = await toAgentViews(ctx, [await loadAgent(ctx.db, ctx, name)]);
    return agentView.parse(view);
  },
});

export const listAgentVersions = defineUseCase({
  summary: "List an agent's versions",
  permission: "read",
  input: z.strictObject({ ...pageFields, name: nameSchema }),
  output: pageOf(agentVersionView),
  async run(ctx, input) {
    const { db } = ctx;
    const where = { agent_id: (await loadAgent(db, ctx, input.name)).id };
    const [environments, versions, total, received, blocks] = await Promise.all([
      loadEnvironments(db, ctx.orgId),
      db.agentVersion.findMany({
        where,
        include: { promotions: true, harms: { where: STANDING } },
        orderBy: { id: "desc" },
        ...rangeOf(input),
      }),
      db.agentVersion.count({ where }),
      db.ingestBatch.groupBy({
        by: "agent_version_id",
        where: { ...where, unit: "execution" },
        _sum: { executions: true },
      }),
      db.alert.findMany({
        where: { ...where, action: "block", resolved_at: null },
        select: { agent_version_id: true, crossed_version_ids: true },
      }),
    ]);
    const views = versions.map((version) => {
      const reached = environments.map(
        ({ id }, index) => index === 0 || version.promotions.some((move) => move.environment_id === id),
      );
      return {
        name: version.name,
        manifest: manifestSchema.nullable().parse(version.manifest),
        created_at: version.created_at.toISOString(),
        executions: received.find(({ agent_version_id }) => agent_version_id === version.id)?._sum.executions ?? 0,
        open_blocks: blocks.filter(({ agent_version_id: id, crossed_version_ids: crossed }) =>
          crossed.length > 0 ? crossed.includes(version.id) : (id ?? version.id) === version.id,
        ).length,
        standing_harms: version.harms.length,
        reached: environments.filter((_, index) => reached[index]).map(({ name }) => name),
        next_environment: environments[reached.lastIndexOf(true) + 1]?.name ?? null,
      };
    });
    return toPage(input, views, total);
  },
});
