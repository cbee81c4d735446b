import type { Contents } from "@crivo/core/attachments/detach";
import type { Attachment } from "@crivo/core/attachments/reference";
import type { JudgeDefinition } from "@crivo/core/evaluators/definition";
import type { Scores } from "@crivo/core/evaluators/measure";
import type { EmbeddingSettings, Recollection } from "@crivo/core/memory/memory";
import type { ModelPrices, ProviderSettings } from "@crivo/core/providers/provider";

/** A file that the model is given, and the execution that has its bytes. */
export type PromptAttachment = Attachment & { execution_id: string | null };

export type PromptMessage = { role: "system" | "user"; content: string; attachments?: PromptAttachment[] };

export type Truncation = { variable: string; original_chars: number; kept_chars: number };

export type RenderedPrompt = { messages: PromptMessage[]; truncations: Truncation[]; recollection?: Recollection };

type PromptFault = "missing_variable" | "prompt_too_long" | "bad_template";
type AttachmentFault = "attachment_missing" | "attachment_unsupported" | "attachments_too_large";
export type RenderFailure = { ok: false; code: PromptFault | AttachmentFault; message: string };

export type RenderResult = { ok: true; prompt: RenderedPrompt } | RenderFailure;

/**
 * `input_tokens` is all input, cache reads and writes included, and `output_tokens` all output, thinking included,
 * whichever way the provider counts.
 */
export type Usage = {
  input_tokens: number;
  cached_input_tokens: number;
  cache_write_tokens: number;
  output_tokens: number;
};

export type JudgeVerdict = { scores: Scores; rationale: string | null; confidence: number | null };

export type CallOutcome =
  | { kind: "verdict"; verdict: JudgeVerdict }
  /** The model answered, but not with exactly one valid verdict. */
  | { kind: "invalid"; code: string; message: string }
  /** A time-out, a lost connection, 429 or 5xx: worth another try. */
  | { kind: "transient"; code: string; message: string; retryAfterMs: number | null }
  /** Will fail the same way until a person changes something. */
  | { kind: "permanent"; code: string; message: string };

/** All that is known of one HTTP call to a model. */
export type JudgeCall = {
  outcome: CallOutcome;
  /** The request's body exactly as sent, less its messages and system prompt. */
  parameters: Record<string, unknown>;
  /** The reply's text exactly as it came, or null if none came. */
  rawVerdict: string | null;
  /** What the model thought before it answered, whether in that text or apart from it. Never parsed. */
  reasoning: string | null;
  answeringModel: string | null;
  requestId: string | null;
  usage: Usage | null;
  prices: ModelPrices | null;
  /** "0" when the provider answered with an error or was never reached; null when the cost can't be known. */
  costUsd: string | null;
  latencyMs: number;
};

export type FailedOutcome = Exclude<CallOutcome, { kind: "verdict" }>;

export type Answer<Value> = { kind: "answer"; value: Value } | FailedOutcome;

/** A call for anything but a verdict. */
export type ModelCall<Value> = Omit<JudgeCall, "outcome"> & { outcome: Answer<Value> };

export type ChatModel = Pick<JudgeDefinition, "model" | "parameters">;

export type ReplyFormat = { name: string; schema: Record<string, unknown> };

export type Question<Value> = { messages: PromptMessage[]; format: ReplyFormat; read(text: string): Answer<Value> };

export type ProviderConnection = { settings: ProviderSettings; apiKey: string | null; fetch: typeof fetch };

export type JudgeClient = {
  /** Makes one call and never throws, unless `signal` aborts it. It makes none if `contents` lacks an attachment. */
  call(
    definition: JudgeDefinition,
    messages: PromptMessage[],
    signal?: AbortSignal,
    contents?: Contents,
  ): Promise<JudgeCall>;
  ask<Value>(model: ChatModel, question: Question<Value>, signal?: AbortSignal): Promise<ModelCall<Value>>;
  /** One vector for each text, in their order. */
  embed(model: EmbeddingSettings, texts: string[], signal?: AbortSignal): Promise<ModelCall<Float32Array[]>>;
};
