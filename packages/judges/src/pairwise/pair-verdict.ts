import type { JudgeDefinition, PairwiseDefinition } from "@crivo/core/evaluators/definition";
import { WINNER_MEASURE, type Winner } from "@crivo/core/evaluators/winner";
import {
  CHOICE_MEASURE,
  choiceSchema,
  describeOrder,
  ORDERS,
  type Order,
  SHOWN_AS,
  winnerOfBoth,
} from "@crivo/core/pairwise/orders";
import type { JudgeVerdict } from "../types.ts";
import { parseVerdict } from "../verdicts/parse-verdict.ts";
import { splitReasoning } from "../verdicts/split-reasoning.ts";

export type OrderVerdict = Omit<JudgeVerdict, "scores"> & { winner: Winner };

const callers = new WeakMap<PairwiseDefinition, JudgeDefinition>();

/** To a provider, one order is an ordinary judgment with one measure. A client wants the same object each time. */
export function judgeOfOneOrder(definition: PairwiseDefinition): JudgeDefinition {
  const judge = callers.get(definition) ?? { ...definition, kind: "judge", measures: [CHOICE_MEASURE] };
  callers.set(definition, judge);
  return judge;
}

export function toOrderVerdict(order: Order, { scores, ...reasons }: JudgeVerdict): OrderVerdict {
  return { ...reasons, winner: SHOWN_AS[order][choiceSchema.parse(scores[CHOICE_MEASURE.name])] };
}

/** From a reply that was kept. Undefined if there is none, or it holds no verdict. */
export function rereadOrderVerdict(order: Order, rawVerdict: string | null | undefined): OrderVerdict | undefined {
  const parsed = parseVerdict(splitReasoning(rawVerdict ?? "").answer, [CHOICE_MEASURE]);
  return parsed.kind === "verdict" ? toOrderVerdict(order, parsed.verdict) : undefined;
}

export function joinOrders(verdicts: Record<Order, OrderVerdict>): JudgeVerdict {
  const { baseline_first: first, candidate_first: second } = verdicts;
  const winner = winnerOfBoth({ baseline_first: first.winner, candidate_first: second.winner }) as Winner;
  const agree = first.winner === second.winner;
  const reasons = ORDERS.flatMap((order) => {
    const { rationale } = verdicts[order];
    return rationale === null ? [] : [`${describeOrder(order)}, as A: ${rationale}`];
  });
  return {
    scores: { [WINNER_MEASURE.name]: winner },
    rationale: [...(agree ? [] : ["The two orders disagree, so it is a tie."]), ...reasons].join("\n\n") || null,
    // If the two orders disagree, the judge's confidence in each says nothing about the resulting tie.
    confidence:
      agree && first.confidence !== null && second.confidence !== null
        ? Math.min(first.confidence, second.confidence)
        : null,
  };
}
