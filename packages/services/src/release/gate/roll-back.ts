import { blockingAlertSchema } from "@crivo/core/gate/facts";
import type { HarmFacts } from "@crivo/core/gate/harm";
import { nameSchema, reasonSchema } from "@crivo/core/values/text";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { AgentVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { lockAgents } from "#platform/database/locks";
import { invalidField, serviceError } from "#platform/errors";
import { authorizeAgent } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { loadAgent } from "#records/agents/find-agents";
import { readBlockingAlerts } from "#records/alerts/blocking-alerts";
import { describeHarms, readStandingHarms, recordHarm } from "#records/alerts/stored-harm";
import { loadEnvironments, pickEnvironment } from "#records/environments/read-environments";
import { stopRolloutsOf } from "#release/promotions/end-rollout";
import { moveVersion } from "#release/promotions/move-version";

const input = z.strictObject({
  agent: nameSchema,
  to: nameSchema,
  version: nameSchema.optional().describe("By default, the latest earlier holder that no harm stands against."),
  reason: reasonSchema.optional(),
  undo: z
    .boolean()
    .optional()
    .describe("Takes back the last rollback, which removed `version`. No harm is recorded against the holder."),
});

/** An environment's moves, the latest first. */
type Moves = { kind: string; agent_version: AgentVersion }[];
type Choice = { version: AgentVersion; passed_over: string[] };

/** It asks neither the gate, the worker nor a judge, so it works when they don't. */
export const rollBack = defineUseCase({
  summary:
    "Put back a version that held the environment before; it needs no pass, and stands against the one it removes",
  permission: "promote",
  input,
  output: z.object({
    agent: z.string(),
    version: z.string(),
    to: z.string(),
    moved: z.boolean(),
    open_blocks: z.array(blockingAlertSchema),
    harm_id: z.string().nullable().describe("What this request recorded against the version that it removed."),
    passed_over: z.array(z.string()).describe("Later holders that were not put back, since harm stands against them."),
  }),
  run: (ctx, request) =>
    ctx.db.$transaction(async (tx) => {
      const { agent, to, undo, reason = null } = request;
      authorizeAgent(ctx.actor, agent);
      if (undo && !request.version) throw invalidField("version", "issue.undo_version");
      const environment = pickEnvironment(await loadEnvironments(tx, ctx.orgId), to);
      const { id: agent_id } = await loadAgent(tx, ctx, agent);
      await lockAgents(tx, [agent_id]);
      const moves = await tx.promotion.findMany({
        where: { agent_id, environment_id: environment.id },
        include: { agent_version: true },
        orderBy: { id: "desc" },
      });
      const { version, passed_over } = await chooseVersion(tx, moves, request);

      const openBlocks = await readBlockingAlerts(tx, version);
      const moved = await moveVersion(tx, ctx, {
        kind: undo ? "undo" : "rollback",
        agent,
        version,
        environment,
        decisionId: null,
        reason,
        openBlocks,
      });
      const answer = { agent, version: version.name, to, moved, open_blocks: openBlocks, passed_over };
      const removed = moves[0]?.agent_version;
      if (!moved || !removed || undo) return { ...answer, harm_id: null };

      const harm_id = await recordHarm(tx, ctx, {
        agent_version_id: removed.id,
        environment_id: environment.id,
        cause: "rollback",
        message: reason,
        rollout_id: null,
      });
      await stopRolloutsOf(tx, ctx, removed, phrase("stop.rolled_back", { version: removed.name, environment: to }));
      return { ...answer, harm_id };
    }),
});

async function chooseVersion(tx: Transaction, moves: Moves, request: z.output<typeof input>): Promise<Choice> {
  const { agent, to, version: wanted, undo } = request;
  const [last, ...earlier] = moves;
  // A repeated request must neither bring the bad version back nor go a step further.
  if (last && (wanted ? last.agent_version.name === wanted : last.kind === "rollback"))
    return { version: last.agent_version, passed_over: [] };
  if (undo && (last?.kind !== "rollback" || earlier[0]?.agent_version.name !== wanted))
    throw serviceError("nothing_to_undo", { to, version: wanted });

  const holders = new Map(earlier.map(({ agent_version }) => [agent_version.name, agent_version]));
  const candidates = [...holders.values()].filter(({ name }) =>
    wanted ? name === wanted : name !== last?.agent_version.name,
  );
  if (candidates.length === 0) {
    throw wanted ? serviceError("never_held", { version: wanted, to }) : serviceError("never_held.none", { agent, to });
  }

  const against: HarmFacts[] = [];
  for (const version of candidates) {
    const harms = await readStandingHarms(tx, version.id);
    if (harms.length === 0) return { version, passed_over: [...new Set(against.map((harm) => harm.version))] };
    against.push(...harms);
  }
  throw serviceError("prior_harm.rollback", { harms: describeHarms(against), only_in: wanted ? null : to });
}
