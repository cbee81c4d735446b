import type { JudgeDefinition } from "@crivo/core/evaluators/definition";
import { toStorableText } from "@crivo/core/values/text";
import { computeCost } from "../prices/compute-cost.ts";
import { findConfiguredPrices, findPrices } from "../prices/find-prices.ts";
import type { CallOutcome, JudgeCall, JudgeClient, PromptMessage, ProviderConnection } from "../types.ts";
import { parseVerdict } from "../verdicts/parse-verdict.ts";
import { createAnthropicProtocol } from "./anthropic-protocol.ts";
import {
  classifyBody,
  classifyError,
  type Failure,
  keepingCauses,
  quoteSafely,
  transient,
} from "./classify-failure.ts";
import { createOpenAiProtocol } from "./openai-protocol.ts";
import type { Protocol, Reply } from "./protocol.ts";

type Exchange = Failure | { reply: Reply; headers: Headers };

const PROTOCOLS = { openai: createOpenAiProtocol, anthropic: createAnthropicProtocol };

/** Keep a client for as long as its provider is unchanged, and pass it the same definition object each time. */
export function createJudgeClient(connection: ProviderConnection): JudgeClient {
  const protocol = PROTOCOLS[connection.settings.type]({ ...connection, fetch: keepingCauses(connection.fetch) });
  const parametersByDefinition = new WeakMap<JudgeDefinition, Record<string, unknown>>();

  return {
    async call(definition, messages, signal): Promise<JudgeCall> {
      const parameters = parametersByDefinition.get(definition) ?? protocol.buildParameters(definition);
      parametersByDefinition.set(definition, parameters);

      const startedAt = performance.now();
      const result = await exchange(protocol, connection, parameters, messages, signal);
      const facts = {
        parameters,
        requestId: toLabel(result.headers?.get(protocol.requestIdHeader)),
        latencyMs: Math.round(performance.now() - startedAt),
      };
      if (!("reply" in result)) {
        const nothing = { rawVerdict: null, answeringModel: null, usage: null, prices: null };
        return { ...facts, ...nothing, outcome: result.outcome, costUsd: result.free ? "0" : null };
      }

      const { text, model, usage } = result.reply;
      const answeringModel = toLabel(model);
      // A vendor bills the model that answered, which an alias does not name.
      const prices =
        findConfiguredPrices(connection.settings, definition.model) ??
        findPrices(connection.settings, answeringModel ?? definition.model, usage?.input_tokens);
      return {
        ...facts,
        outcome: outcomeOf(result.reply, definition, connection),
        rawVerdict: text,
        answeringModel,
        usage,
        prices,
        costUsd: usage && prices && computeCost(usage, prices),
      };
    },
  };
}

async function exchange(
  protocol: Protocol,
  connection: ProviderConnection,
  parameters: Record<string, unknown>,
  messages: PromptMessage[],
  signal: AbortSignal | undefined,
): Promise<Exchange> {
  signal?.throwIfAborted();
  // The SDKs' own time-out stops counting when the headers arrive.
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), connection.settings.timeout_seconds * 1000);
  try {
    const either = signal ? AbortSignal.any([signal, deadline.signal]) : deadline.signal;
    const response = await protocol.send(parameters, messages, either);
    const text = await response.text();
    const body = parseOrUndefined(text);
    const reply = protocol.readReply(body);
    return reply ? { reply, headers: response.headers } : classifyBody(body, text, response.headers, connection);
  } catch (error) {
    signal?.throwIfAborted();
    return classifyError(error, deadline.signal.aborted, connection);
  } finally {
    clearTimeout(timer);
  }
}

function outcomeOf(reply: Reply, definition: JudgeDefinition, connection: ProviderConnection): CallOutcome {
  if (reply.ending === "normal") return parseVerdict(reply.text ?? "", definition.measures);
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

function parseOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A name that the provider chose, fit to be stored and shown. */
function toLabel(text: string | null | undefined): string | null {
  return text ? toStorableText(text.slice(0, 200)) : null;
}
