import Anthropic, { type ClientOptions } from "@anthropic-ai/sdk";
import { baseUrlOf } from "@crivo/core/providers/provider";
import { z } from "zod";
import type { ProviderConnection, Usage } from "../types.ts";
import { type OutgoingFile, toContent } from "./attach-files.ts";
import {
  extraCountSchema,
  NO_KEY,
  type Protocol,
  type Reply,
  thoughtSchema,
  tokenCountSchema,
  withoutUnset,
  withoutVariable,
} from "./protocol.ts";

// The API requires a cap, and thinking counts against it.
const DEFAULT_MAX_TOKENS = 8192;

const ENDINGS = new Map<unknown, Reply["ending"]>([
  ["end_turn", "normal"],
  ["max_tokens", "cut_off"],
  ["model_context_window_exceeded", "cut_off"],
  ["refusal", "refused"],
]);

const usageSchema = z.object({
  input_tokens: tokenCountSchema,
  output_tokens: tokenCountSchema,
  cache_read_input_tokens: tokenCountSchema.nullish(),
  cache_creation_input_tokens: tokenCountSchema.nullish(),
  total_tokens: extraCountSchema,
});

const messageSchema = z.object({
  model: z.string().nullish(),
  content: z.array(z.object({ type: z.string(), text: z.string().optional(), thinking: thoughtSchema })),
  stop_reason: z.string().nullish(),
  stop_details: z.object({ category: z.string() }).nullable().catch(null),
  usage: usageSchema.nullable().catch(null),
});

export function createAnthropicProtocol({ settings, apiKey, fetch }: ProviderConnection): Protocol {
  const options: ClientOptions = {
    baseURL: baseUrlOf(settings),
    apiKey: apiKey || NO_KEY,
    defaultHeaders: apiKey ? {} : { authorization: null, "x-api-key": null },
    authToken: null,
    webhookKey: null,
    logLevel: "off",
    // If these calls were traced to Crivo, they would be judged too.
    openTelemetry: false,
    maxRetries: 0,
    timeout: Math.ceil(settings.timeout_seconds * 1000),
    fetch,
  };
  const client = withoutVariable("ANTHROPIC_CUSTOM_HEADERS", () => new Anthropic(options));

  return {
    requestIdHeader: "request-id",
    buildParameters({ model, parameters }, format) {
      const output = withoutUnset({
        effort: parameters.reasoning_effort,
        format:
          settings.structured_output === "json_schema" ? { type: "json_schema", schema: format.schema } : undefined,
      });
      return withoutUnset({
        model,
        max_tokens: parameters.max_output_tokens ?? DEFAULT_MAX_TOKENS,
        temperature: parameters.temperature,
        top_p: parameters.top_p,
        output_config: Object.keys(output).length ? output : undefined,
      });
    },
    send(parameters, messages, signal) {
      const system = messages.filter(({ role }) => role === "system").map(({ content }) => content);
      const body = {
        ...parameters,
        ...(system.length > 0 && { system: system.join("\n") }),
        messages: messages
          .filter(({ role }) => role !== "system")
          .map((message) => ({ role: message.role, content: toContent(message, toBlock) })),
      };
      return client.messages.create(body as Anthropic.MessageCreateParamsNonStreaming, { signal }).asResponse();
    },
    readReply,
  };
}

function toBlock({ media_type, base64: data }: OutgoingFile): Anthropic.ContentBlockParam {
  if (media_type === "application/pdf") return { type: "document", source: { type: "base64", media_type, data } };
  return { type: "image", source: { type: "base64", media_type, data } as Anthropic.Base64ImageSource };
}

function readReply(body: unknown): Reply | undefined {
  const message = messageSchema.safeParse(body).data;
  if (!message) return undefined;
  const texts = message.content.filter((block) => block.type === "text").map((block) => block.text);
  return {
    text: texts.length ? texts.join("") : null,
    reasoning: message.content.map((block) => block.thinking),
    ending: ENDINGS.get(message.stop_reason) ?? "other",
    endingDetail: message.stop_details?.category || message.stop_reason || "no stop_reason",
    model: message.model || null,
    usage: message.usage && readUsage(message.usage),
  };
}

/** Anthropic's `input_tokens` leaves out what was read from the cache or written to it. */
function readUsage(usage: z.output<typeof usageSchema>): Usage | null {
  const cached = usage.cache_read_input_tokens ?? 0;
  const written = usage.cache_creation_input_tokens ?? 0;
  const input = usage.input_tokens + cached + written;
  // Servers that don't count report zeros, and no prompt is empty.
  if (input === 0) return null;
  return {
    input_tokens: input,
    cached_input_tokens: cached,
    cache_write_tokens: written,
    // Only gateways give a total, and another vendor's thinking may be in nothing else.
    output_tokens: Math.max(usage.output_tokens, usage.total_tokens - input),
  };
}
