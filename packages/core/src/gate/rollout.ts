import { z } from "zod";
import { phrase } from "../wording/phrase.ts";
import { type GateReason, gateReason } from "./answer.ts";

export const rolloutFactsSchema = z.object({
  /**
   * `starting` and `cleared` are a rollout's own questions, at its start and after its last step. `deployed` means
   * that the version already holds the environment, and `no_stable` that none does.
   */
  state: z.enum(["missing", "no_stable", "running", "stopped", "harmful", "deployed", "starting", "cleared"]),
  id: z.string().nullable(),
});
export type RolloutFacts = z.output<typeof rolloutFactsSchema>;

type Subject = { rollout: RolloutFacts | null; version: string; to: string };

const REMEDIES = {
  missing: "remedy.start_rollout",
  no_stable: "remedy.override_first",
  running: "remedy.advance_rollout",
  stopped: "remedy.start_rollout",
  harmful: "remedy.roll_out_again",
} as const;

export function findRolloutReasons({ rollout, version, to }: Subject): GateReason[] {
  if (!rollout) return [];
  const { state, id } = rollout;
  if (state === "deployed" || state === "starting" || state === "cleared") return [];
  const verdict = state === "harmful" ? "fail" : "inconclusive";
  const message =
    state === "no_stable" ? phrase("gate.no_stable", { to }) : phrase("gate.rollout", { to, version, state });
  return [gateReason("rollout", verdict, message, phrase(REMEDIES[state]), id ? { rollout_id: id } : {})];
}
