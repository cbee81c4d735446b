import { blockingAlertSchema } from "@crivo/core/gate/facts";
import { nameSchema, reasonSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { authorizeAgent } from "../access/actor.ts";
import { loadAgent } from "../agents/find-agents.ts";
import { lockAgents } from "../database/locks.ts";
import { loadEnvironments, pickEnvironment } from "../environments/read-environments.ts";
import { conflict } from "../errors.ts";
import { defineUseCase } from "../use-case.ts";
import { moveVersion } from "./move-version.ts";
import { readBlockingAlerts } from "./read-facts.ts";

/** It asks neither the gate, the worker nor a judge, so it works when they don't. */
export const rollBack = defineUseCase({
  summary: "Put back a version that held the environment before; it needs no pass",
  permission: "promote",
  input: z.strictObject({
    agent: nameSchema,
    to: nameSchema,
    version: nameSchema.optional().describe("By default, the one that held the environment before its holder came."),
    reason: reasonSchema.optional(),
  }),
  output: z.object({
    agent: z.string(),
    version: z.string(),
    to: z.string(),
    moved: z.boolean(),
    open_blocks: z.array(blockingAlertSchema),
  }),
  run: (ctx, { agent, to, version: wanted, reason = null }) =>
    ctx.db.$transaction(async (tx) => {
      authorizeAgent(ctx.actor, agent);
      const environment = pickEnvironment(await loadEnvironments(tx, ctx.orgId), to);
      const { id: agent_id } = await loadAgent(tx, ctx, agent);
      await lockAgents(tx, [agent_id]);
      const moves = await tx.promotion.findMany({
        where: { agent_id, environment_id: environment.id },
        include: { agent_version: true },
        orderBy: { id: "desc" },
      });

      const [last, beforeLast] = moves;
      // A repeated request must not undo the rollback and bring the bad version back.
      const usual = last?.kind === "rollback" ? last : beforeLast;
      const version = (wanted ? moves.find((move) => move.agent_version.name === wanted) : usual)?.agent_version;
      if (!version) {
        const why = wanted ? `"${wanted}" never held ${to}` : `No earlier version of "${agent}" held ${to}`;
        throw conflict("never_held", `${why}, so there is nothing to roll back to. Promote a version instead.`);
      }

      const openBlocks = await readBlockingAlerts(tx, version);
      const moved = await moveVersion(tx, ctx, {
        kind: "rollback",
        agent,
        version,
        environment,
        decisionId: null,
        reason,
        openBlocks,
      });
      return { agent, version: version.name, to, moved, open_blocks: openBlocks };
    }),
});
