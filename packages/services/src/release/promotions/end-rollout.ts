import type { MetricEvidence, StopCause } from "@crivo/core/rollouts/rollout";
import { type Phrase, phrase, worded } from "@crivo/core/wording/phrase";
import type { AgentVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import type { Context } from "#platform/use-cases/context";
import { announceAlert } from "#records/alerts/read-alerts";
import { recordHarm } from "#records/alerts/stored-harm";
import type { Environment } from "#records/environments/read-environments";
import { type StoredRollout, withParts } from "#records/releases/stored-rollout";
import { findReportedFailure } from "./find-hard-failure.ts";
import { closeStep, recordChange } from "./record-change.ts";

export type Stop = {
  cause: StopCause;
  message: Phrase;
  metric?: { evaluator: string; measure: string };
  execution_id?: string | null;
  /** On a stop for a block: the hard failure that came with it, which resolving that block must not clear. */
  hard_failure?: Phrase | undefined;
};

/** A candidate that a block stopped is already barred, and a second block would only be one more to resolve. */
const ALERT_ACTIONS: Partial<Record<StopCause, "block" | "alert">> = {
  harm: "block",
  hard_failure: "block",
  blocking_alert: "alert",
};

/** Sets the share to zero. Call it with the agent locked, on a rollout that was running under that lock. */
export async function endRollout(
  tx: Transaction,
  ctx: Context,
  rollout: StoredRollout,
  stop: Stop,
  evidence: MetricEvidence[],
): Promise<void> {
  const { cause, message } = stop;
  const alert_id = await openAlert(tx, ctx, rollout, stop);
  await recordHarmOf(tx, ctx, rollout, stop);
  await closeStep(tx, ctx, rollout, evidence);
  await tx.rollout.update({
    where: { id: rollout.id },
    data: { status: "stopped", ended_at: ctx.now(), stop: { cause, ...worded({ message }), alert_id } },
  });
  await recordChange(tx, ctx, "stopped", rollout.id, evidence);
}

async function recordHarmOf(tx: Transaction, ctx: Context, rollout: StoredRollout, stop: Stop): Promise<void> {
  const { cause, message, hard_failure } = stop;
  if (cause !== "harm" && cause !== "hard_failure" && !hard_failure) return;
  await recordHarm(tx, ctx, {
    agent_version_id: rollout.candidate_version_id,
    environment_id: rollout.environment_id,
    cause: cause === "harm" ? "harm" : "hard_failure",
    ...worded({ message: hard_failure ?? message }),
    rollout_id: rollout.id,
  });
}

async function openAlert(tx: Transaction, ctx: Context, rollout: StoredRollout, stop: Stop): Promise<string | null> {
  const action = ALERT_ACTIONS[stop.cause];
  if (!action) return null;
  const { org_id, agent_id, candidate_version_id } = rollout;
  const evaluator =
    stop.metric && (await tx.evaluator.findUnique({ where: { org_id_name: { org_id, name: stop.metric.evaluator } } }));
  const { id } = await tx.alert.create({
    data: {
      org_id,
      kind: "rollout",
      agent_id,
      agent_version_id: candidate_version_id,
      evaluator_id: evaluator?.id,
      measure: stop.metric?.measure,
      rollout_id: rollout.id,
      ...worded({ message: stop.message }),
      execution_id: stop.execution_id,
      action,
      policies: [],
      breaches: 0,
      opened_at: ctx.now(),
      last_breach_at: ctx.now(),
    },
  });
  await announceAlert(tx, org_id, "alert.opened", id);
  return id;
}

/** A rollout compares with the version that held its environment, so it can't outlive a move. The agent is locked. */
export async function supersedeRollout(
  tx: Transaction,
  ctx: Context,
  moved: AgentVersion,
  environment: Environment,
): Promise<void> {
  const rollout = await tx.rollout.findFirst({
    where: { agent_id: moved.agent_id, environment_id: environment.id, status: "running" },
    include: withParts,
  });
  if (!rollout) return;
  // Check for a hard failure that the worker has not seen yet, so that moving a version can't hide it.
  const failure = await findReportedFailure(tx, rollout);
  const message = phrase("stop.moved", { version: moved.name, environment: environment.name });
  // Without evidence, since reading it would slow a rollback.
  await endRollout(tx, ctx, rollout, failure ?? { cause: "superseded", message }, []);
}

/** Stops the other rollouts of a version that has just done harm, without waiting for the worker. The agent is locked. */
export async function stopRolloutsOf(
  tx: Transaction,
  ctx: Context,
  version: AgentVersion,
  message: Phrase,
): Promise<void> {
  const rollouts = await tx.rollout.findMany({
    where: { agent_id: version.agent_id, candidate_version_id: version.id, status: "running" },
    include: withParts,
  });
  for (const rollout of rollouts) await endRollout(tx, ctx, rollout, { cause: "prior_harm", message }, []);
}
