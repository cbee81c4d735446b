import { WINNERS } from "@crivo/core/evaluators/winner";
import { choiceFor, choiceSchema, ORDERS, type OrderWinners, orderSchema } from "@crivo/core/pairwise/orders";
import { rereadOrderVerdict } from "@crivo/judges/pairwise/pair-verdict";
import type { PairPrompts } from "@crivo/judges/pairwise/render-pair";
import { z } from "zod";
import { type AttemptRecord, lastReplyIn, promptRecordSchema, totalCostOf } from "#records/evaluations/attempt-record";

export const orderView = z.object({
  order: orderSchema,
  /** What the judge said, and whom that means. Both are null until it has answered. */
  choice: choiceSchema.nullable(),
  winner: z.enum(WINNERS).nullable(),
  rationale: z.string().nullable(),
  confidence: z.number().nullable(),
  raw_verdict: z.string().nullable(),
  reasoning: z.string().nullable(),
  rendered_prompt: promptRecordSchema.shape.messages.nullable(),
  truncations: promptRecordSchema.shape.truncations,
  attempts: z.int(),
  /** Of all its attempts; null if that of any is unknown. */
  cost_usd: z.string().nullable(),
});
export type OrderView = z.output<typeof orderView>;

export function toOrderViews(
  winners: OrderWinners,
  prompts: PairPrompts | null,
  attempts: readonly AttemptRecord[],
): OrderView[] {
  return ORDERS.map((order) => {
    const winner = winners[order];
    const { raw_verdict, reasoning } = lastReplyIn(attempts, order);
    const verdict = winner && rereadOrderVerdict(order, raw_verdict);
    const own = attempts.filter((attempt) => attempt.order === order);
    return {
      order,
      choice: winner ? choiceFor(order, winner) : null,
      winner: winner ?? null,
      rationale: verdict?.rationale ?? null,
      confidence: verdict?.confidence ?? null,
      raw_verdict,
      reasoning,
      rendered_prompt: prompts?.[order].messages ?? null,
      truncations: prompts?.[order].truncations ?? [],
      attempts: own.length,
      cost_usd: totalCostOf(own),
    };
  });
}
