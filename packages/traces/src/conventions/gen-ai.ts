import { firstOf } from "@crivo/core/messages/fields";
import { isJsonObject } from "@crivo/core/values/json";
import type { Attributes, Span, SpanEvent } from "../span.ts";
import { firstText, objectsIn, otherThan, parsed, parsedIfStructured, textOf } from "./attributes.ts";
import type { Convention, SpanKind } from "./convention.ts";
import { type Message, partsOrText, readMessage, readMessages, requestedCall, systemMessage } from "./messages.ts";

const KINDS = new Map<unknown, SpanKind>([
  ["invoke_agent", "agent"],
  ["invoke_workflow", "agent"],
  ["chat", "model"],
  ["generate_content", "model"],
  ["text_completion", "model"],
  ["execute_tool", "tool"],
  ["retrieval", "retrieval"],
  ["embeddings", "embedding"],
]);

/** The event that holds a call's messages. */
export const DETAILS = "gen_ai.client.inference.operation.details";

/** OpenTelemetry's own conventions, which Vercel's SDK follows from version 7 and OpenLLMetry from 0.55. */
export const genAi: Convention = {
  name: "OpenTelemetry GenAI",

  kindOf({ attributes }) {
    const operation = attributes["gen_ai.operation.name"];
    if (operation != null) return KINDS.get(operation) ?? "step";
    if (attributes["gen_ai.tool.name"] != null) return "tool";
    return firstOf(attributes, "gen_ai.request.model", "gen_ai.response.model") === undefined ? undefined : "model";
  },

  contentOf(span, kind) {
    const { attributes } = span;
    if (kind === "tool") {
      const name = firstText(attributes, "gen_ai.tool.name") ?? span.name.replace(/^execute_tool /, "");
      return {
        call: requestedCall(attributes["gen_ai.tool.call.id"], name, attributes["gen_ai.tool.call.arguments"]),
        output: parsedIfStructured(firstOf(attributes, "gen_ai.tool.call.result")),
      };
    }
    if (kind === "retrieval") return { sources: objectsIn(parsed(attributes["gen_ai.retrieval.documents"])) };

    const content = (name: string): unknown => contentAt(span, name);
    const prompt =
      readMessages(content("gen_ai.input.messages"), "user") ?? eventMessages(span, /^gen_ai\.(\w+)\.message$/);
    return {
      prompt: prompt && [...systemMessage(content("gen_ai.system_instructions")), ...prompt],
      reply: readMessages(content("gen_ai.output.messages"), "assistant") ?? eventMessages(span, /^gen_ai\.choice$/),
      isPause: kind === "agent" && endsAskingApproval(content("gen_ai.output.messages")),
    };
  },
};

/** The conventions have also put content in events: first one for each message, then one or more for the call. */
export function contentAt({ attributes, events }: Span, name: string): unknown {
  const details = (): SpanEvent | undefined =>
    events.find((event) => event.name === DETAILS && event.attributes[name] != null);
  return attributes[name] ?? details()?.attributes[name];
}

/** A request that a rule approves or denies at once is followed by more. */
function endsAskingApproval(messages: unknown): boolean {
  if (typeof messages === "string" && !messages.includes("approval_request")) return false;
  const parts = objectsIn(parsed(messages)).flatMap((message) => objectsIn(message.parts));
  const count = (ending: string): number => parts.filter(({ type }) => textOf(type)?.endsWith(ending)).length;
  return count("approval_request") > count("approval_response") && parts.at(-1)?.type !== "text";
}

function eventMessages({ events }: Span, pattern: RegExp): Message[] | undefined {
  const messages = events.flatMap(({ name, attributes }) => {
    const match = pattern.exec(name);
    if (!match) return [];
    const { message: sent, ...beside } = otherThan(attributes, "gen_ai.", "event.");
    const inner = parsedIfStructured(sent);
    const isMessage = isJsonObject(inner) && firstOf(inner, "role", "content", "parts", "tool_calls") !== undefined;
    const message: Attributes = isMessage ? { ...beside, ...inner } : { content: sent, ...beside };
    const role = match[1] ?? "assistant";
    const answers = role === "tool" && { tool_call_id: firstOf(message, "tool_call_id", "id") };
    return readMessage({ ...message, ...answers, content: partsOrText(message.content) }, role);
  });
  return messages.length > 0 ? messages : undefined;
}
