import { z } from "zod";
import type { Measure } from "../evaluators/measure.ts";
import { WINNERS, type Winner } from "../evaluators/winner.ts";

/** Whose run the judge is shown as A. They are asked in this order. */
export const ORDERS = ["baseline_first", "candidate_first"] as const;
export const orderSchema = z.enum(ORDERS);
export type Order = z.output<typeof orderSchema>;

export const choiceSchema = z.enum(["A", "B", "tie"]);
export type Choice = z.output<typeof choiceSchema>;

/** What the judge answers in one order. */
export const CHOICE_MEASURE: Measure = {
  name: "better",
  type: "label",
  labels: [...choiceSchema.options],
  better: "higher",
  may_abstain: false,
};

/** Has only the orders that were answered. */
export const orderWinnersSchema = z.partialRecord(orderSchema, z.enum(WINNERS));
export type OrderWinners = z.output<typeof orderWinnersSchema>;

export const SHOWN_AS = {
  baseline_first: { A: "baseline", B: "candidate", tie: "tie" },
  candidate_first: { A: "candidate", B: "baseline", tie: "tie" },
} as const satisfies Record<Order, Record<Choice, Winner>>;

export function choiceFor(order: Order, winner: Winner): Choice {
  if (winner === "tie") return "tie";
  return SHOWN_AS[order].A === winner ? "A" : "B";
}

/** A preference that does not survive the swap is a tie. With an order unanswered there is no result. */
export function winnerOfBoth({ baseline_first, candidate_first }: OrderWinners): Winner | undefined {
  if (!baseline_first || !candidate_first) return undefined;
  return baseline_first === candidate_first ? baseline_first : "tie";
}

export function describeOrder(order: Order): string {
  return order === "baseline_first" ? "Baseline shown first" : "Candidate shown first";
}
