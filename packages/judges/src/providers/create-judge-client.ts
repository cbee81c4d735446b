import type { JudgeDefinition } from "@crivo/core/evaluators/definition";
import { tryParseJson } from "@crivo/core/values/json";
import { toStorableText } from "@crivo/core/values/text";
import { computeCost } from "../prices/compute-cost.ts";
import { findConfiguredPrices, findPrices } from "../prices/find-prices.ts";
import type { FailedOutcome, JudgeCall, JudgeClient, PromptMessage, ProviderConnection } from "../types.ts";
import { parseVerdict } from "../verdicts/parse-verdict.ts";
import { splitReasoning } from "../verdicts/split-reasoning.ts";
import { buildVerdictSchema } from "../verdicts/verdict-schema.ts";
import { createAnthropicProtocol } from "./anthropic-protocol.ts";
import { attachFiles, type OutgoingMessage } from "./attach-files.ts";
import {
  classifyBody,
  classifyError,
  type Failure,
  keepingCauses,
  quoteSafely,
  transient,
} from "./classify-failure.ts";
import { findPromptCut } from "./find-prompt-cut.ts";
import { hideKeyInReply } from "./hide-key.ts";
import { createOpenAiProtocol } from "./openai-protocol.ts";
import { type Reply, withoutUnset } from "./protocol.ts";
import { checkVectors, readEmbeddings } from "./read-embeddings.ts";

type Billed = Pick<Reply, "text" | "reasoning" | "model" | "usage">;

type ModelRequest<Received> = {
  model: string;
  parameters: Record<string, unknown>;
  send(signal: AbortSignal): Promise<Response>;
  read(body: unknown): Received | undefined;
};

const NO_REPLY = { rawVerdict: null, reasoning: null, answeringModel: null, usage: null, prices: null };
const NOT_CALLED = { ...NO_REPLY, requestId: null, latencyMs: 0, costUsd: "0" };

const PROTOCOLS = { openai: createOpenAiProtocol, anthropic: createAnthropicProtocol };

/** Keep a client for as long as its provider is unchanged, and pass it the same definition object each time. */
export function createJudgeClient(connection: ProviderConnection): JudgeClient {
  const protocol = PROTOCOLS[connection.settings.type]({ ...connection, fetch: keepingCauses(connection.fetch) });
  const parametersByDefinition = new WeakMap<JudgeDefinition, Record<string, unknown>>();

  /** `conclude` says what a reply comes to, and its `text` has no reasoning left in it. The rest is alike for all kinds. */
  async function callOnce<Received extends Billed, Outcome>(
    request: ModelRequest<Received>,
    conclude: (reply: Received) => Outcome,
    signal: AbortSignal | undefined,
  ): Promise<Omit<JudgeCall, "outcome"> & { outcome: Outcome | FailedOutcome }> {
    const startedAt = performance.now();
    const result = await exchange(request, connection, signal);
    const facts = {
      parameters: request.parameters,
      requestId: toLabel(result.headers?.get(protocol.requestIdHeader) ?? null, connection),
      latencyMs: Math.round(performance.now() - startedAt),
    };
    if (!("reply" in result))
      return { ...facts, ...NO_REPLY, outcome: result.outcome, costUsd: result.free ? "0" : null };

    const { model, usage } = result.reply;
    const text = hideKeyInReply(result.reply.text, connection);
    const { answer, reasoning } = splitReasoning(text ?? "");
    const thoughts = [...result.reply.reasoning, ...reasoning].map((thought) => thought.trim()).filter(Boolean);
    const answeringModel = toLabel(model, connection);
    // A vendor bills the model that answered, which an alias does not name.
    const prices =
      findConfiguredPrices(connection.settings, request.model) ??
      findPrices(connection.settings, answeringModel ?? request.model, usage?.input_tokens);
    return {
      ...facts,
      outcome: conclude({ ...result.reply, text: answer }),
      rawVerdict: text,
      reasoning: hideKeyInReply(thoughts.join("\n\n") || null, connection),
      answeringModel,
      usage,
      prices,
      costUsd: usage && prices && computeCost(usage, prices),
    };
  }

  const chat = (
    model: string,
    parameters: Record<string, unknown>,
    messages: OutgoingMessage[],
  ): ModelRequest<Reply> => ({
    model,
    parameters,
    send: (signal) => protocol.send(parameters, messages, signal),
    read: protocol.readReply,
  });

  const findIssue = (messages: PromptMessage[], reply: Reply): FailedOutcome | undefined =>
    findPromptCut(messages, reply.usage) ?? findBadEnding(reply, connection);

  return {
    async call(definition, messages, signal, contents = new Map()) {
      const { model, measures } = definition;
      const parameters =
        parametersByDefinition.get(definition) ??
        protocol.buildParameters(definition, { name: "verdict", schema: buildVerdictSchema(measures) });
      parametersByDefinition.set(definition, parameters);
      const outgoing = attachFiles(messages, contents);
      if (!Array.isArray(outgoing)) return { ...NOT_CALLED, parameters, outcome: outgoing };
      return callOnce(
        chat(model, parameters, outgoing),
        (reply) => findIssue(messages, reply) ?? parseVerdict(reply.text ?? "", measures),
        signal,
      );
    },

    ask: (model, { messages, format, read }, signal) =>
      callOnce(
        chat(
          model.model,
          protocol.buildParameters(model, format),
          messages.map((one) => ({ ...one, files: [] })),
        ),
        (reply) => findIssue(messages, reply) ?? read(reply.text ?? ""),
        signal,
      ),

    async embed({ model, dimensions }, texts, signal) {
      // Left to itself the SDK asks for base64, which not every compatible server gives.
      const parameters = withoutUnset({ model, dimensions, encoding_format: "float" });
      const { sendTexts } = protocol;
      if (!sendTexts) {
        const message = `A provider of type ${connection.settings.type} has no embeddings. Name one of type openai.`;
        const outcome = { kind: "permanent", code: "no_embeddings", message } as const;
        return { ...NOT_CALLED, parameters, outcome };
      }
      return callOnce(
        { model, parameters, send: (either) => sendTexts(parameters, texts, either), read: readEmbeddings },
        (reply) => checkVectors(reply.vectors, texts.length),
        signal,
      );
    },
  };
}

async function exchange<Received>(
  request: ModelRequest<Received>,
  connection: ProviderConnection,
  signal: AbortSignal | undefined,
): Promise<Failure | { reply: Received; headers: Headers }> {
  signal?.throwIfAborted();
  // The SDKs' own time-out stops counting when the headers arrive.
  const ending = new AbortController();
  const end = (): void => ending.abort();
  const timer = setTimeout(end, connection.settings.timeout_seconds * 1000);
  // Not AbortSignal.any, whose signals pile up on a caller's that lives long.
  signal?.addEventListener("abort", end);
  try {
    const response = await request.send(ending.signal);
    const text = await response.text();
    const body = tryParseJson(text, JSON.parse);
    const reply = request.read(body);
    return reply ? { reply, headers: response.headers } : classifyBody(body, text, response.headers, connection);
  } catch (error) {
    signal?.throwIfAborted();
    return classifyError(error, ending.signal.aborted, connection);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", end);
  }
}

function findBadEnding(reply: Reply, connection: ProviderConnection): FailedOutcome | undefined {
  if (reply.ending === "normal") return undefined;
  const detail = quoteSafely(reply.endingDetail, connection);
  switch (reply.ending) {
    case "cut_off": {
      const message = `The reply was cut off (${detail}). Raise max_output_tokens, or shorten the prompt.`;
      return { kind: "invalid", code: "cut_off", message };
    }
    case "refused":
      return { kind: "invalid", code: "refusal", message: `The model refused to judge: ${detail}` };
    case "failed":
      return transient("server_error", "The provider failed while it was writing the reply.");
    case "other":
      return { kind: "invalid", code: "unexpected_stop", message: `The reply did not end normally (${detail}).` };
  }
}

/** A name that the provider chose, fit to be stored and shown. */
function toLabel(text: string | null, connection: ProviderConnection): string | null {
  const name = hideKeyInReply(text, connection);
  return name ? toStorableText(name.slice(0, 200)) : null;
}
