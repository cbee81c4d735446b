import { firstOf } from "@crivo/core/messages/fields";
import { isJsonObject } from "@crivo/core/values/json";
import type { Attributes } from "../span.ts";
import { firstText, parsed } from "./attributes.ts";
import type { Convention } from "./convention.ts";
import { type Message, readMessage, readMessages, requestedCall, systemMessage } from "./messages.ts";

/** Vercel's AI SDK up to version 6, and the legacy integration of later ones. */
export const vercel: Convention = {
  name: "Vercel AI SDK",

  kindOf({ attributes }) {
    const operation = firstText(attributes, "ai.operationId");
    if (operation === undefined) return undefined;
    if (operation === "ai.toolCall") return "tool";
    if (operation.startsWith("ai.embed")) return "embedding";
    if (/\.do(Generate|Stream)$/.test(operation)) return "model";
    return /^ai\.(generate|stream)(Text|Object)$/.test(operation) ? "agent" : "step";
  },

  contentOf({ attributes }, kind) {
    if (kind === "tool") {
      const args = firstOf(attributes, "ai.toolCall.args", "ai.toolCall.input");
      return {
        call: requestedCall(attributes["ai.toolCall.id"], attributes["ai.toolCall.name"], args),
        output: parsed(firstOf(attributes, "ai.toolCall.result", "ai.toolCall.output")),
      };
    }
    const content = parsed(firstOf(attributes, "ai.response.object")) ?? firstOf(attributes, "ai.response.text");
    const tool_calls = firstOf(attributes, "ai.response.toolCalls");
    return {
      prompt: readMessages(firstOf(attributes, "ai.prompt.messages"), "user") ?? readPrompt(attributes),
      reply: (content ?? tool_calls) === undefined ? undefined : readReply(content, tool_calls),
    };
  },
};

/** A generated object is the answer as it stands, whatever keys it has. */
function readReply(content: unknown, tool_calls: unknown): Message[] {
  if (typeof content === "string") return readMessage({ content, tool_calls }, "assistant");
  return readMessage({ tool_calls }, "assistant").map((one) => (one.answers ? one : { ...one, content }));
}

function readPrompt(attributes: Attributes): Message[] | undefined {
  const given = parsed(firstOf(attributes, "ai.prompt"));
  if (!isJsonObject(given)) return readMessages(given, "user");
  const prompt = firstOf(given, "messages", "prompt");
  const messages = readMessages(typeof prompt === "string" ? [{ content: prompt }] : prompt, "user");
  return messages && [...systemMessage(firstText(given, "system", "instructions")), ...messages];
}
