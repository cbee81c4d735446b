import { type MetricEvidence, rolloutSchema, stopRolloutSchema } from "@crivo/core/rollouts/rollout";
import { phrase } from "@crivo/core/wording/phrase";
import { closeStaleRequests } from "#governance/changes/close-stale-requests";
import { lockAgents } from "#platform/database/locks";
import { serviceError } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { loadRollout, type StoredRollout } from "#records/releases/stored-rollout";
import { endRollout, type Stop } from "#release/promotions/end-rollout";
import { assessRollout } from "./assess-rollout.ts";
import { showRollout } from "./read-rollouts.ts";

/** `evidence` is that of the step at which the rollout was `seen`. */
export function stopIfRunning(
  ctx: Context,
  seen: StoredRollout,
  stop: Stop,
  evidence: MetricEvidence[],
): Promise<void> {
  return ctx.db.$transaction(async (tx) => {
    await lockAgents(tx, [seen.agent_id]);
    const rollout = await loadRollout(tx, ctx, seen.id);
    if (rollout.status !== "running") return;
    await endRollout(tx, ctx, rollout, stop, rollout.step === seen.step ? evidence : []);
    await closeStaleRequests(tx, ctx, { kind: "rollout", name: rollout.agent.name });
  });
}

/** It needs neither the worker nor a judge, so it works when they don't. */
export const stopRollout = defineUseCase({
  summary: "Stop a rollout, which gives all traffic back to the stable version; a repeat changes nothing",
  permission: "promote",
  input: stopRolloutSchema,
  output: rolloutSchema,
  async run(ctx, { id, reason }) {
    const seen = await loadRollout(ctx.db, ctx, id);
    if (seen.status === "running") {
      const { stop, evidence } = await assessRollout(ctx.db, seen, ctx.now());
      const message = phrase("stop.manual", { by: ctx.actor.name, reason: reason ?? null });
      // Check for harm that the worker has not seen yet, so that stopping by hand can't avoid the block.
      await stopIfRunning(ctx, seen, stop ?? { cause: "manual", message }, evidence);
    }
    const rollout = await showRollout(ctx, id);
    if (rollout.status === "stopped") return rollout;
    throw serviceError("rollout_ended.completed", { environment: rollout.environment });
  },
});
