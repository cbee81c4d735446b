import { WINNERS } from "@crivo/core/evaluators/winner";
import {
  choiceFor,
  choiceSchema,
  ORDERS,
  type OrderWinners,
  orderSchema,
  orderWinnersSchema,
} from "@crivo/core/pairwise/orders";
import { rereadOrderVerdict } from "@crivo/judges/pairwise/pair-verdict";
import type { PairPrompts } from "@crivo/judges/pairwise/render-pair";
import { z } from "zod";
import type { Evaluation } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { queryRow } from "#platform/database/sql";
import {
  type AttemptRecord,
  lastReplyIn,
  promptRecordSchema,
  readPairPrompts,
  totalCostOf,
} from "#records/evaluations/attempt-record";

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

export const pairView = z.object({
  experiment_id: z.string().nullable(),
  baseline_execution_id: z.string(),
  baseline_version: z.string().nullable(),
  orders: z.array(orderView),
});
type PairView = z.output<typeof pairView>;

/** Null for an evaluation that is not pairwise. */
export async function readPair(
  db: Transaction,
  { baseline_execution_id, order_winners }: Evaluation,
  storedPrompt: string | undefined,
  attempts: readonly AttemptRecord[],
): Promise<PairView | null> {
  if (baseline_execution_id === null) return null;
  const baseline = await queryRow(db, pairView.omit({ orders: true }))`
    SELECT experiment_id, external_id AS baseline_execution_id,
           (SELECT name FROM agent_versions WHERE id = x.agent_version_id) AS baseline_version
    FROM executions x WHERE id = ${baseline_execution_id}::bigint`;
  const prompts = storedPrompt ? readPairPrompts(storedPrompt) : null;
  return { ...baseline, orders: toOrderViews(orderWinnersSchema.parse(order_winners ?? {}), prompts, attempts) };
}
