import { planRetry } from "@crivo/core/evaluations/plan-retry";
import type { EvaluatorDefinition, JudgeDefinition } from "@crivo/core/evaluators/definition";
import type { Order } from "@crivo/core/pairwise/orders";
import type { Winner } from "@crivo/core/pairwise/winner";
import { renderPrompt } from "@crivo/judges/prompts/render-prompt";
import type { JudgeCall, JudgeVerdict, RenderResult } from "@crivo/judges/types";
import { parseStoredExecution } from "../executions/read-executions.ts";
import { promptRecordSchema } from "./attempt-record.ts";
import { findUnpricedModel, type Judge, type Problem } from "./open-judge.ts";
import type { WaitingEvaluation } from "./waiting-evaluations.ts";

export const CONTENT_GONE = {
  code: "missing_variable",
  message: "The execution's content is no longer stored.",
} as const;

export type NextState =
  | { kind: "judged"; verdict: JudgeVerdict }
  | { kind: "again"; notBefore: Date }
  | { kind: "error"; problem: Problem; retriedBySweeps: boolean };

/** What came of one turn at an evaluation, ready to be committed. */
export type Judgment = {
  evaluation: Omit<WaitingEvaluation, "payload" | "stored_prompt" | "pair">;
  definition: EvaluatorDefinition;
  /** JSON text, when this turn rendered it. */
  newPrompt: string | null;
  /** Null when no call was made. */
  attempt: { startedAt: Date; call: JudgeCall } | null;
  next: NextState;
  /** Of a pairwise evaluation: the order that this turn was about, and its winner if the judge named one. */
  order?: { name: Order; winner?: Winner };
};

/** Makes at most one call, so that every attempt is committed before the next is made. */
export async function judgeOnce(
  judge: Judge,
  definition: JudgeDefinition,
  { payload, stored_prompt, pair: _, ...evaluation }: WaitingEvaluation,
  now: () => Date,
  signal: AbortSignal,
): Promise<Judgment> {
  const withoutCall = ({ code, message }: Problem): Judgment => {
    const next: NextState = { kind: "error", problem: { code, message }, retriedBySweeps: false };
    return { evaluation, definition, newPrompt: null, attempt: null, next };
  };
  if (!judge.client) return withoutCall(judge.problem);
  const unpriced = findUnpricedModel(judge, definition.model);
  if (unpriced) return withoutCall(unpriced);
  const rendered = promptFor(definition, stored_prompt, payload);
  if (!rendered.ok) return withoutCall(rendered);

  const startedAt = now();
  const call = await judge.client.call(definition, rendered.prompt.messages, signal);
  const made = {
    definition,
    newPrompt: stored_prompt ? null : JSON.stringify(rendered.prompt),
    attempt: { startedAt, call },
  };
  const { outcome } = call;
  if (outcome.kind === "verdict") return { ...made, evaluation, next: { kind: "judged", verdict: outcome.verdict } };

  const transient = evaluation.transient_failures + Number(outcome.kind === "transient");
  const invalid = evaluation.invalid_replies + Number(outcome.kind === "invalid");
  const plan = planRetry(outcome, { transient, invalid }, judge.settings.max_attempts, Math.random());
  return {
    ...made,
    evaluation: { ...evaluation, transient_failures: transient, invalid_replies: invalid },
    next:
      plan.kind === "again"
        ? { kind: "again", notBefore: new Date(now().getTime() + plan.delayMs) }
        : { kind: "error", problem: outcome, retriedBySweeps: plan.retriedBySweeps },
  };
}

/** A prompt is rendered once: every later attempt sends the stored one. */
function promptFor(definition: JudgeDefinition, storedPrompt: string | null, payload: string | null): RenderResult {
  if (storedPrompt !== null) return { ok: true, prompt: promptRecordSchema.parse(JSON.parse(storedPrompt)) };
  if (payload === null) return { ok: false, ...CONTENT_GONE };
  return renderPrompt(definition, parseStoredExecution(payload));
}
