import { z } from "zod";

export const endingSchema = z.enum(["script_done", "user_done", "turn_limit", "agent_crashed", "simulator_failed"]);
export type Ending = z.output<typeof endingSchema>;

export const ENDING_LABELS: Record<Ending, string> = {
  script_done: "the script was done",
  user_done: "the user was done",
  turn_limit: "the limit of turns was reached",
  agent_crashed: "the agent crashed or timed out",
  simulator_failed: "the simulated user failed",
};

/** All that reports need of a conversation. It holds no content. */
export const multiTurnOutlineSchema = z.object({
  turns: z.int().describe("How often the agent was called."),
  ending: endingSchema,
  simulator: z
    .object({
      calls: z.int(),
      cost_usd: z
        .string()
        .regex(/^\d+(\.\d+)?$/)
        .nullable(),
    })
    .optional()
    .describe("For a simulated user. Its cost is no part of the run's."),
});
export type MultiTurnOutline = z.output<typeof multiTurnOutlineSchema>;

const multiTurnSchema = multiTurnOutlineSchema.extend({
  /** Each turn as the user met it. An agent writes its own `messages`, and can't write these. */
  said: z.array(z.object({ input: z.unknown().optional(), output: z.unknown().optional() })).optional(),
  /** Why the simulator failed. */
  error: z.string().optional(),
});
export type MultiTurn = z.output<typeof multiTurnSchema>;

type Recorded = Readonly<Record<string, unknown>>;

/** How a run of a case of several turns went. A sender's own field of that name is no such record. */
export function multiTurnOf({ multi_turn }: Recorded): MultiTurn | undefined {
  return multi_turn === undefined ? undefined : multiTurnSchema.safeParse(multi_turn).data;
}

export function outlineMultiTurn({ multi_turn }: Recorded): MultiTurnOutline | undefined {
  return multi_turn === undefined ? undefined : multiTurnOutlineSchema.safeParse(multi_turn).data;
}

/** Whether the simulated user failed, so that the run shows only the start of what the agent would have done. */
export const isInterrupted = (run: Recorded): boolean => outlineMultiTurn(run)?.ending === "simulator_failed";
