import { decideGate, type GateDecision } from "@crivo/core/gate/decide-gate";
import type { Hold } from "@crivo/core/rollouts/rollout";
import type { Transaction } from "#platform/database/connect";
import type { Context } from "#platform/use-cases/context";
import type { StoredRollout } from "#records/releases/stored-rollout";
import { type GateQuestion, type GateReading, readGateFacts } from "#release/facts/read-facts";
import { findLatestSweep } from "./read-traffic-facts.ts";

export type FinalGate = GateReading & { question: GateQuestion; decision: GateDecision; holds: Hold[] };

/**
 * The gate's answer for a candidate whose last step has cleared. Live traffic always has unswept runs, so the latest
 * sweep is the cutoff.
 */
export async function askFinalGate(tx: Transaction, ctx: Context, rollout: StoredRollout): Promise<FinalGate> {
  const sweep = await findLatestSweep(tx, rollout);
  const question = {
    agent: rollout.agent.name,
    version: rollout.candidate_version.name,
    to: rollout.environment.name,
    sweep_id: sweep?.id,
  };
  const reading = await readGateFacts(tx, ctx, question, rollout.cleared_at);
  reading.facts.rollout = { state: "cleared", id: rollout.id };
  const decision = decideGate(reading.facts);
  return { ...reading, question, decision, holds: holdsOf(decision) };
}

export function holdsOf({ reasons }: GateDecision): Hold[] {
  return reasons.map(({ code, message, remedy }) => ({ code, message, remedy }));
}
