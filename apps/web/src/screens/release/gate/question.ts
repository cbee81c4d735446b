import type { GateAnswer } from "@crivo/core/gate/answer";
import type { GateFacts } from "@crivo/core/gate/facts";

/** `sweep_id` is the gate's cutoff. Without one, live traffic would keep the gate shut. */
export type Question = Pick<GateAnswer, "agent" | "version" | "to"> & { sweep_id?: string };

/** Whether the answer will change by itself, and so is worth asking for again. */
export function isBeingJudged({ facts }: { facts: GateFacts | null }): boolean {
  return facts?.policies.some((policy) => policy.being_applied || policy.awaiting_judgment > 0) ?? false;
}
