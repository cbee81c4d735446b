import type { PairwiseDefinition } from "@crivo/core/evaluators/definition";
import { describeOrder, type Order } from "@crivo/core/pairwise/orders";
import { joinOrders, judgeOfOneOrder, rereadOrderVerdict, toOrderVerdict } from "@crivo/judges/pairwise/pair-verdict";
import { type RenderedPair, renderPair } from "@crivo/judges/pairwise/render-pair";
import type { Services } from "#platform/use-cases/context";
import {
  attemptRecordSchema,
  lastReplyIn,
  readPairPrompts,
  writePairPrompts,
} from "#records/evaluations/attempt-record";
import { parseStoredExecution } from "#records/executions/read-payloads";
import { CONTENT_GONE, type Judgment, judgeOnce } from "./judge-once.ts";
import type { Judge, Problem } from "./open-judge.ts";
import type { WaitingEvaluation } from "./waiting-evaluations.ts";

/**
 * One call, for the first order that has no answer. The pair is queued again between its orders, so each call is
 * held to the provider's limits and committed by itself.
 */
export async function judgePairOnce(
  judge: Judge,
  definition: PairwiseDefinition,
  waiting: WaitingEvaluation,
  services: Services,
  signal: AbortSignal,
  isErased: () => Promise<boolean>,
): Promise<Judgment> {
  const { payload: _, stored_prompt, pair, ...evaluation } = waiting;
  const firstWinner = pair?.winners?.baseline_first;
  const order: Order = firstWinner ? "candidate_first" : "baseline_first";
  const rendered = promptsFor(definition, waiting);
  if (!rendered.ok) {
    const next = { kind: "error", problem: rendered, retriedBySweeps: false } as const;
    return { evaluation, definition, newPrompt: null, attempt: null, next };
  }

  const asOne = { ...waiting, stored_prompt: JSON.stringify(rendered.prompts[order]) };
  const { next, ...made } = await judgeOnce(judge, judgeOfOneOrder(definition), asOne, services, signal, isErased);
  const newPrompt = made.attempt && !stored_prompt ? writePairPrompts(rendered.prompts) : null;
  const turn = { ...made, definition, newPrompt, order: { name: order } };
  if (next.kind === "again") return { ...turn, next };
  if (next.kind === "error") return { ...turn, next: { ...next, problem: inOrder(order, next.problem) } };

  const verdict = toOrderVerdict(order, next.verdict);
  const answered = { ...turn, order: { name: order, winner: verdict.winner } };
  if (!firstWinner) {
    // The second order has retries of its own.
    const fresh = { ...evaluation, transient_failures: 0, invalid_replies: 0 };
    return { ...answered, evaluation: fresh, next: { kind: "again", notBefore: services.now() } };
  }
  const attempts = (pair?.attempts ?? []).map((record) => attemptRecordSchema.parse(JSON.parse(record)));
  const first = rereadOrderVerdict("baseline_first", lastReplyIn(attempts, "baseline_first").raw_verdict);
  const baseline_first = { rationale: null, confidence: null, ...first, winner: firstWinner };
  return { ...answered, next: { kind: "judged", verdict: joinOrders({ baseline_first, candidate_first: verdict }) } };
}

export function inOrder(order: Order, { code, message }: Problem): Problem {
  return { code, message: `${describeOrder(order)}: ${message}` };
}

function promptsFor(definition: PairwiseDefinition, { stored_prompt, payload, pair }: WaitingEvaluation): RenderedPair {
  if (stored_prompt !== null) return { ok: true, prompts: readPairPrompts(stored_prompt) };
  if (!payload || !pair?.baseline_payload) return { ok: false, ...CONTENT_GONE };
  return renderPair(definition, {
    baseline: parseStoredExecution(pair.baseline_payload),
    candidate: parseStoredExecution(payload),
  });
}
