import { planRetry } from "@crivo/core/evaluations/plan-retry";
import type { EvaluatorDefinition, JudgeDefinition } from "@crivo/core/evaluators/definition";
import type { Scores } from "@crivo/core/evaluators/measure";
import type { Unit } from "@crivo/core/evaluators/unit";
import { unitOf } from "@crivo/core/evaluators/unit";
import type { Winner } from "@crivo/core/evaluators/winner";
import type { Order } from "@crivo/core/pairwise/orders";
import type { Vote } from "@crivo/core/panels/vote";
import { toStorableText } from "@crivo/core/values/text";
import type { FailedOutcome, JudgeCall, JudgeVerdict } from "@crivo/judges/types";
import type { Signature } from "#platform/use-cases/actor";
import type { Services } from "#platform/use-cases/context";
import { loadForPrompt } from "#records/attachments/load-attachments";
import { promptRecordSchema } from "#records/evaluations/attempt-record";
import { parseStoredExecution } from "#records/executions/read-payloads";
import { MAX_TURNS } from "#records/subjects/conversations";
import { MAX_STEPS } from "#records/subjects/find-steps";
import { findUnpricedModel, type Judge, type Problem } from "./open-judge.ts";
import { type Rendering, renderForJudge } from "./render-for-judge.ts";
import type { WaitingEvaluation } from "./waiting-evaluations.ts";

export const CONTENT_GONE = {
  code: "content_erased",
  message: "The execution's content was erased, so it can't be judged. Label or dismiss this evaluation.",
} as const;

const NEVER_WRITTEN: Record<Unit, Problem> = {
  execution: CONTENT_GONE,
  conversation: {
    code: "conversation_too_large",
    message: `The conversation has over ${MAX_TURNS} turns, or is too large to keep whole. Check that its conversation_id is not shared. Label or dismiss this evaluation.`,
  },
  step: {
    code: "steps_unknown",
    message: `The run may have taken such a step and does not record it, or its steps are over ${MAX_STEPS} or too large. Send tool_calls, even if empty, or a whole trace for other steps. Label or dismiss this evaluation.`,
  },
};

/** Why an evaluation has no payload. */
export function whyNoContent({ unit, is_erased }: Pick<WaitingEvaluation, "unit" | "is_erased">): Problem {
  return is_erased ? CONTENT_GONE : NEVER_WRITTEN[unit];
}

/** How long an evaluation waits while its embedding provider is at a limit. */
const EMBEDDER_WAIT_MS = 30_000;

export type NextState =
  | { kind: "judged"; verdict: JudgeVerdict }
  | { kind: "again"; notBefore: Date }
  | { kind: "error"; problem: Problem; retriedBySweeps: boolean };

export function statusOf(scores: Scores): "scored" | "abstained" {
  return Object.values(scores).every((score) => score === null) ? "abstained" : "scored";
}

/** What came of one turn at an evaluation, ready to be committed. */
export type Judgment = {
  evaluation: Omit<WaitingEvaluation, "payload" | "stored_prompt" | "pair" | "voting">;
  definition: EvaluatorDefinition;
  /** JSON text, when this turn rendered it. */
  newPrompt: string | null;
  /** Null when no call was made. */
  attempt: { startedAt: Date; call: JudgeCall } | null;
  next: NextState;
  /** Whoever sent the result of the user's own code. */
  answeredBy?: Signature;
  /** Of a pairwise evaluation: the order that this turn was about, and its winner if the judge named one. */
  order?: { name: Order; winner?: Winner };
  /** Of a panel: whose turn it was, the votes before and after it, and at which provider the evaluation waits next. */
  panel?: { member: number; before: Vote[]; votes: Vote[]; split: boolean | null; providerId: string };
};

export function answeringModelOf(attempt: Judgment["attempt"]): string | undefined {
  const model = attempt?.call.answeringModel;
  return model ? toStorableText(model.slice(0, 200)) : undefined;
}

/**
 * Makes at most one call to the judge, so that every attempt is committed before the next is made. The content may
 * have been loaded long ago, so `isErased` is asked before each request, and a yes sends it back to be loaded afresh.
 */
export async function judgeOnce(
  judge: Judge,
  definition: JudgeDefinition,
  { payload, stored_prompt, pair: _pair, voting: _voting, ...evaluation }: WaitingEvaluation,
  services: Services,
  signal: AbortSignal,
  isErased: () => Promise<boolean>,
): Promise<Judgment> {
  const uncalled = { evaluation, definition, newPrompt: null, attempt: null };
  const againIn = (ms: number): NextState => ({ kind: "again", notBefore: new Date(services.now().getTime() + ms) });
  const withoutCall = ({ code, message }: Problem): Judgment => {
    const next: NextState = { kind: "error", problem: { code, message }, retriedBySweeps: false };
    return { ...uncalled, next };
  };
  if (!judge.client) return withoutCall(judge.problem);
  const unpriced = findUnpricedModel(judge, definition.model);
  if (unpriced) return withoutCall(unpriced);

  const afterFailure = (failure: FailedOutcome): Pick<Judgment, "evaluation" | "next"> => {
    const transient = evaluation.transient_failures + Number(failure.kind === "transient");
    const invalid = evaluation.invalid_replies + Number(failure.kind === "invalid");
    const plan = planRetry(failure, { transient, invalid }, judge.settings.max_attempts, Math.random());
    return {
      evaluation: { ...evaluation, transient_failures: transient, invalid_replies: invalid },
      next:
        plan.kind === "again"
          ? againIn(plan.delayMs)
          : { kind: "error", problem: failure, retriedBySweeps: plan.retriedBySweeps },
    };
  };

  // A prompt is rendered once: every later attempt sends the stored one.
  let rendered: Rendering;
  if (stored_prompt !== null)
    rendered = { kind: "prompt", prompt: promptRecordSchema.parse(JSON.parse(stored_prompt)) };
  else if (payload === null) return withoutCall(whyNoContent(evaluation));
  else {
    // Recalling from a memory sends the execution to the embedding provider.
    if (definition.memory !== undefined && (await isErased())) return { ...uncalled, next: againIn(0) };
    const payer = { orgId: judge.provider.org_id, evaluationId: evaluation.id };
    rendered = await renderForJudge(services, payer, definition, parseStoredExecution(payload), signal);
  }
  if (rendered.kind === "at_limit") return { ...uncalled, next: againIn(EMBEDDER_WAIT_MS) };
  if (rendered.kind === "permanent") return withoutCall(rendered);
  if (rendered.kind !== "prompt") return { ...uncalled, ...afterFailure(rendered) };

  const contents = await loadForPrompt(
    services.db,
    judge.provider.org_id,
    rendered.prompt.messages,
    unitOf(definition),
  );
  if (await isErased()) return { ...uncalled, next: againIn(0) };
  const startedAt = services.now();
  const call = await judge.client.call(definition, rendered.prompt.messages, signal, contents);
  const made = {
    definition,
    newPrompt: stored_prompt ? null : JSON.stringify(rendered.prompt),
    attempt: { startedAt, call },
  };
  const { outcome } = call;
  if (outcome.kind === "verdict") return { ...made, evaluation, next: { kind: "judged", verdict: outcome.verdict } };
  return { ...made, ...afterFailure(outcome) };
}
