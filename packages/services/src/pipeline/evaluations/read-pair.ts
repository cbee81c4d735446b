import { orderWinnersSchema } from "@crivo/core/pairwise/orders";
import { z } from "zod";
import type { Evaluation } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { queryRow } from "#platform/database/sql";
import { type AttemptRecord, readPairPrompts } from "#records/evaluations/attempt-record";
import { orderView, toOrderViews } from "./order-view.ts";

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
