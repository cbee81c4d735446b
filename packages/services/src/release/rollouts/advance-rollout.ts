import { advanceRolloutSchema, type Hold, rolloutSchema } from "@crivo/core/rollouts/rollout";
import { type Phrase, phraseOf, sentences } from "@crivo/core/wording/phrase";
import { lockAgents, shareGovernance } from "#platform/database/locks";
import { invalidField, serviceError } from "#platform/errors";
import { SYSTEM } from "#platform/use-cases/actor";
import type { Context, Services } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import {
  isAtLastStep,
  loadRollout,
  planOf,
  refuseEnded,
  type StoredRollout,
  withParts,
} from "#records/releases/stored-rollout";
import { decideOnEvidence } from "#release/gate/decide-on-evidence";
import { storeDecision } from "#release/gate/store-decision";
import { endRollout } from "#release/promotions/end-rollout";
import { moveVersion } from "#release/promotions/move-version";
import { closeStep, recordChange } from "#release/promotions/record-change";
import { askFinalGate, holdsOf } from "./ask-final-gate.ts";
import { assessRollout, findStop } from "./assess-rollout.ts";
import { closeOverdue, markCleared } from "./await-conversations.ts";
import { showRollout } from "./read-rollouts.ts";
import { stopIfRunning } from "./stop-rollout.ts";

type Outcome = { kind: "advanced" | "overtaken" } | { kind: "held"; holds: Hold[] } | { kind: "stopped"; why: Phrase };

/** Stops the rollout if it must stop, and otherwise passes its step if nothing holds it. */
export function tryToAdvance(ctx: Context, rollout: StoredRollout): Promise<Outcome> {
  const { id } = rollout;
  return ctx.db.$transaction(async (tx): Promise<Outcome> => {
    await shareGovernance(tx, ctx.orgId);
    // The slow part comes before the agent's lock, which alerts and rollbacks wait for.
    const { metrics, evidence, holds, ...assessment } = await assessRollout(tx, rollout, ctx.now());
    await lockAgents(tx, [rollout.agent_id]);
    if ((await tx.rollout.count({ where: { id, status: "running", step: rollout.step } })) === 0) {
      return { kind: "overtaken" };
    }

    const stop = assessment.stop ?? (await findStop(tx, rollout, metrics));
    if (stop) {
      await endRollout(tx, ctx, rollout, stop, evidence);
      return { kind: "stopped", why: stop.message };
    }
    if (holds.length > 0) return { kind: "held", holds };

    if (!isAtLastStep(rollout)) {
      const step = rollout.step + 1;
      await closeStep(tx, ctx, rollout, evidence);
      await tx.rollout.update({ where: { id }, data: { step, steps: { create: { number: step } } } });
      await recordChange(tx, ctx, "advanced", id, evidence);
      return { kind: "advanced" };
    }

    const gate = await askFinalGate(tx, ctx, await markCleared(tx, rollout));
    if (!gate.decision.allowed) return { kind: "held", holds: gate.holds };
    const decided = await decideOnEvidence(tx, ctx.orgId, gate);
    if (!decided.decision.allowed) return { kind: "held", holds: holdsOf(decided.decision) };
    const decisionId = await storeDecision(tx, ctx, gate.question, "promotion", decided);
    await closeStep(tx, ctx, rollout, evidence);
    await tx.rollout.update({
      where: { id },
      data: { status: "completed", ended_at: ctx.now(), promotion_decision_id: decisionId },
    });
    await recordChange(tx, ctx, "completed", id, evidence);
    await moveVersion(tx, ctx, {
      kind: "promotion",
      agent: rollout.agent.name,
      version: rollout.candidate_version,
      environment: gate.environment,
      decisionId,
      risks: decided.decision.risks,
    });
    return { kind: "advanced" };
  });
}

export const advanceRollout = defineUseCase({
  summary: "Pass a rollout's step once its intervals clear; passing the last one promotes the candidate",
  permission: "promote",
  input: advanceRolloutSchema,
  output: rolloutSchema,
  async run(ctx, { id, from_step }) {
    const rollout = await loadRollout(ctx.db, ctx, id);
    const steps = planOf(rollout).steps.length;
    if (from_step !== undefined && from_step > steps)
      throw invalidField("from_step", "issue.past_last_step", { steps });
    refuseEnded(rollout);
    if (from_step !== undefined && from_step !== rollout.step) {
      throw serviceError("rollout_moved.step", { step: rollout.step, asked: from_step });
    }
    const outcome = await tryToAdvance(ctx, rollout);
    switch (outcome.kind) {
      case "advanced":
        return showRollout(ctx, id);
      case "overtaken":
        throw serviceError("rollout_moved");
      case "stopped":
        throw serviceError("rollout_ended.stopped", { why: outcome.why });
      case "held": {
        const reasons = sentences(...outcome.holds.map((hold) => phraseOf(hold, "message")));
        throw serviceError("rollout_held", { reasons });
      }
    }
  },
});

/** Checks each rollout once: it stops any that must stop, and advances an automatic one that may. */
export async function watchRollout(services: Services, id: string): Promise<void> {
  const rollout = await services.db.rollout.findUnique({ where: { id, status: "running" }, include: withParts });
  if (!rollout) return;
  const ctx = { ...services, orgId: rollout.org_id, actor: SYSTEM };
  // Most checks change nothing, and so take no lock.
  const { stop, holds, evidence } = await assessRollout(ctx.db, rollout, ctx.now());
  if (holds.length === 0 && isAtLastStep(rollout)) await closeOverdue(ctx, await markCleared(ctx.db, rollout));
  if (stop) await stopIfRunning(ctx, rollout, stop, evidence);
  else if (holds.length === 0 && planOf(rollout).advance === "automatic") await tryToAdvance(ctx, rollout);
}
