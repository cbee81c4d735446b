import { baseUrlOf } from "@crivo/core/providers/provider";
import OpenAI, { type ClientOptions } from "openai";
import { z } from "zod";
import type { ProviderConnection } from "../types.ts";
import { type OutgoingFile, toContent } from "./attach-files.ts";
import { openAiUsageSchema } from "./openai-usage.ts";
import { NO_KEY, type Protocol, type Reply, thoughtSchema, withoutUnset, withoutVariable } from "./protocol.ts";

const OPENAI_HOST = /(^|\.)api\.openai\.com$/;
const AZURE_HOST = /\.(openai|cognitiveservices|services\.ai)\.azure\.com$/;

const ENDINGS = new Map<unknown, Reply["ending"]>([
  ["stop", "normal"],
  ["length", "cut_off"],
  ["content_filter", "refused"],
  ["error", "failed"],
]);

const textsSchema = z
  .array(z.object({ text: thoughtSchema, summary: thoughtSchema }))
  .transform((parts) => parts.map(({ text, summary }) => text || summary).join(""));

const reasoningSchema = z.union([textsSchema, thoughtSchema]).catch("");

const partSchema = z.object({ type: z.string(), text: z.string().optional(), thinking: reasoningSchema });

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    // Some compatible servers answer in parts, with their thinking as one of them.
    content: z.union([z.string(), z.array(partSchema)]).nullish(),
    refusal: z.string().nullish(),
    reasoning_content: reasoningSchema,
    reasoning: reasoningSchema,
    reasoning_details: reasoningSchema,
    thinking: reasoningSchema,
  }),
});

const completionSchema = z.object({
  model: z.string().nullish(),
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: openAiUsageSchema.nullable().catch(null),
});

export function createOpenAiProtocol({ settings, apiKey, fetch }: ProviderConnection): Protocol {
  const baseURL = baseUrlOf(settings);
  const { hostname } = new URL(baseURL);
  const isOpenAi = OPENAI_HOST.test(hostname);
  // OpenAI's reasoning models refuse the old name, and Ollama ignores the new one.
  const capField =
    settings.max_tokens_field ?? (isOpenAi || AZURE_HOST.test(hostname) ? "max_completion_tokens" : "max_tokens");
  const options: ClientOptions = {
    baseURL,
    apiKey: apiKey || NO_KEY,
    defaultHeaders: apiKey ? {} : { authorization: null },
    adminAPIKey: null,
    organization: null,
    project: null,
    webhookSecret: null,
    logLevel: "off",
    maxRetries: 0,
    timeout: Math.ceil(settings.timeout_seconds * 1000),
    fetch,
  };
  const client = withoutVariable("OPENAI_CUSTOM_HEADERS", () => new OpenAI(options));

  return {
    requestIdHeader: "x-request-id",
    buildParameters: ({ model, parameters: { max_output_tokens, ...sampling } }, format) =>
      withoutUnset({
        model,
        ...sampling,
        [capField]: max_output_tokens,
        store: isOpenAi ? false : undefined,
        response_format:
          settings.structured_output === "json_schema"
            ? {
                type: "json_schema",
                json_schema: { name: format.name, strict: true, schema: format.schema },
              }
            : undefined,
      }),
    send(parameters, given, signal) {
      const messages = given.map((message) => ({ role: message.role, content: toContent(message, toPart) }));
      return client.chat.completions
        .create({ ...parameters, messages } as OpenAI.ChatCompletionCreateParamsNonStreaming, { signal })
        .asResponse();
    },
    readReply,
    sendTexts: (parameters, input, signal) =>
      client.embeddings.create({ ...parameters, input } as OpenAI.EmbeddingCreateParams, { signal }).asResponse(),
  };
}

function toPart({ label, media_type, base64 }: OutgoingFile): OpenAI.ChatCompletionContentPart {
  const url = `data:${media_type};base64,${base64}`;
  return media_type === "application/pdf"
    ? { type: "file", file: { filename: `${label}.pdf`, file_data: url } }
    : { type: "image_url", image_url: { url } };
}

function readReply(body: unknown): Reply | undefined {
  const completion = completionSchema.safeParse(body).data;
  if (!completion) return undefined;
  const [{ finish_reason, message }] = completion.choices;
  const text = Array.isArray(message.content)
    ? message.content.map((part) => (part.type === "text" ? part.text : "")).join("")
    : message.content;
  const parts = Array.isArray(message.content) ? message.content : [];
  return {
    text: text || message.refusal || (text ?? null),
    reasoning: [
      // A server that fills several of these says the same in each.
      message.reasoning_content || message.reasoning || message.reasoning_details || message.thinking,
      ...parts.map((part) => part.thinking || (/^(thinking|reasoning)/.test(part.type) && part.text) || ""),
    ],
    ending: message.refusal ? "refused" : (ENDINGS.get(finish_reason) ?? "other"),
    endingDetail: message.refusal || finish_reason || "no finish_reason",
    model: completion.model || null,
    usage: completion.usage,
  };
}
