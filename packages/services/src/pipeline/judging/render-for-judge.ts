import type { JudgeDefinition } from "@crivo/core/evaluators/definition";
import type { Execution } from "@crivo/core/executions/execution";
import type { EmbeddingSettings } from "@crivo/core/memory/memory";
import { queryTextOf } from "@crivo/judges/memory/recall";
import { renderWithMemory } from "@crivo/judges/memory/render-with-memory";
import { renderPrompt } from "@crivo/judges/prompts/render-prompt";
import type { Answer, FailedOutcome, RenderedPrompt, RenderResult } from "@crivo/judges/types";
import { ServiceError } from "#platform/errors";
import type { Context, Services } from "#platform/use-cases/context";
import { toAttemptRecord } from "#records/evaluations/attempt-record";
import { openMemoryIndex } from "#records/memories/open-index";
import { chargeEvaluation, findLimitReached, recordBill } from "./direct-calls.ts";
import { findUnpricedModel, openJudge, type Problem } from "./open-judge.ts";

/** No call was made, because the embedding provider is at its budget or its limit per minute. */
type AtLimit = { kind: "at_limit" } & Problem;

export type Rendering = { kind: "prompt"; prompt: RenderedPrompt } | FailedOutcome | AtLimit;

/** A test run is no evaluation. */
type Payer = { orgId: string; evaluationId: string | null };

const permanent = ({ code, message }: Problem): FailedOutcome => ({ kind: "permanent", code, message });

const toRendering = (result: RenderResult): Rendering =>
  result.ok ? { kind: "prompt", prompt: result.prompt } : permanent(result);

/** The prompt, with what the judge's memory recalls. It fails if the embedding does, and never falls back to word search. */
export async function renderForJudge(
  services: Services,
  payer: Payer,
  definition: JudgeDefinition,
  execution: Execution,
  signal?: AbortSignal,
): Promise<Rendering> {
  // Don't pay for an embedding if the prompt fails to render even without a memory.
  const plain = renderPrompt(definition, execution);
  if (!plain.ok || definition.memory === undefined) return toRendering(plain);
  const index = await openMemoryIndex(services.db, payer.orgId, definition.memory).catch((error: unknown) => {
    if (error instanceof ServiceError) return error;
    throw error;
  });
  if (index instanceof ServiceError) return permanent({ code: "memory_missing", message: index.message });

  const { settings, dimensions } = index;
  const render = (vector: Float32Array | null): Rendering =>
    toRendering(renderWithMemory(definition, execution, index.recall(execution, vector)));
  if (!settings.embedding || dimensions === null) return render(null);

  const answer = await embedOnce(services, payer, settings.embedding, queryTextOf(execution, settings), signal);
  if (answer.kind !== "answer") return { ...answer, message: `Embedding failed. ${answer.message}` };
  const [vector] = answer.value;
  if (vector?.length === dimensions) return render(vector);
  const message = `"${settings.embedding.model}" now gives ${vector?.length} dimensions, and the memory holds ${dimensions}. Restore the model, or align afresh.`;
  return permanent({ code: "embedding_changed", message });
}

/** For a cost estimate. Any remembered cases will do for a prompt's length, so no embedding is paid for. */
export async function renderExamples(
  { db, orgId }: Context,
  definition: JudgeDefinition,
  examples: Execution[],
): Promise<RenderedPrompt[]> {
  const memory = definition.memory ? await openMemoryIndex(db, orgId, definition.memory) : null;
  const anyVector = memory?.dimensions ? new Float32Array(memory.dimensions).fill(1) : null;
  return examples.flatMap((execution) => {
    const rendered = memory
      ? renderWithMemory(definition, execution, memory.recall(execution, anyVector))
      : renderPrompt(definition, execution);
    return rendered.ok ? rendered.prompt : [];
  });
}

async function embedOnce(
  services: Services,
  { orgId, evaluationId }: Payer,
  model: EmbeddingSettings,
  text: string,
  signal: AbortSignal | undefined,
): Promise<Answer<Float32Array[]> | AtLimit> {
  const provider = await services.db.provider.findFirst({ where: { org_id: orgId, name: model.provider } });
  if (!provider) return permanent({ code: "provider_missing", message: `There is no provider "${model.provider}".` });
  const embedder = openJudge(services, provider);
  if (!embedder.client) return permanent(embedder.problem);
  const unpriced = findUnpricedModel(embedder, model.model);
  if (unpriced) return permanent(unpriced);
  const limit = await findLimitReached(services, embedder);
  if (limit) return { kind: "at_limit", ...limit };

  const startedAt = services.now();
  const call = await embedder.client.embed(model, [text], signal);
  // Committed at once: it is paid for, whatever becomes of the judge's call.
  await services.db.$transaction(async (tx) => {
    if (evaluationId) await chargeEvaluation(tx, evaluationId, call.costUsd);
    const attempt = { ...toAttemptRecord(call, false), purpose: "embedding" } as const;
    await recordBill(tx, provider.id, startedAt, attempt, evaluationId);
  });
  return call.outcome;
}
