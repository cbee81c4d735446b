import { firstOf } from "@crivo/core/messages/fields";
import type { Attributes } from "../span.ts";
import { firstText, listUnder, otherThan, parsed, parsedIfStructured, under, withoutPrefix } from "./attributes.ts";
import type { Convention, SpanKind } from "./convention.ts";
import { type Message, partsOrText, readMessage, requestedCall } from "./messages.ts";

const KINDS = new Map<string, SpanKind>([
  ["AGENT", "agent"],
  ["LLM", "model"],
  ["TOOL", "tool"],
  ["RETRIEVER", "retrieval"],
  ["EMBEDDING", "embedding"],
  ["EVALUATOR", "evaluator"],
]);

export const SHOW_CONTENT = "OPENINFERENCE_HIDE_INPUTS=false OPENINFERENCE_HIDE_OUTPUTS=false";

/** What the instrumentation writes in place of content that it was told to hide. */
const HIDDEN = "__REDACTED__";

export const openInference: Convention = {
  name: "OpenInference",

  kindOf({ attributes }) {
    const kind = firstText(attributes, "openinference.span.kind");
    return kind === undefined ? undefined : (KINDS.get(kind.toUpperCase()) ?? "step");
  },

  contentOf({ attributes, name }, kind) {
    const input = readSide(attributes, "input");
    const output = readSide(attributes, "output");
    if (kind === "tool") {
      const id = firstOf(attributes, "tool.id", "tool_call.id");
      return { call: requestedCall(id, attributes["tool.name"] ?? name, input), output: parsedIfStructured(output) };
    }
    if (kind === "retrieval") return { sources: listUnder(attributes, "retrieval.documents.").map(readDocument) };
    return {
      input,
      output,
      prompt: readFlattened(attributes, "llm.input_messages.", "user"),
      reply: readFlattened(attributes, "llm.output_messages.", "assistant"),
      isAside: attributes["openinference.span.kind"] === "GUARDRAIL",
    };
  },
};

export function shown(value: unknown): unknown {
  return value === HIDDEN ? undefined : (value ?? undefined);
}

function readSide(attributes: Attributes, side: "input" | "output"): unknown {
  const value = shown(attributes[`${side}.value`]);
  return attributes[`${side}.mime_type`] === "application/json" ? parsed(value) : value;
}

function readDocument(document: Attributes): object {
  return {
    id: document["document.id"],
    content: document["document.content"],
    score: document["document.score"],
    metadata: parsed(document["document.metadata"]),
  };
}

function readFlattened(attributes: Attributes, prefix: string, defaultRole: string): Message[] | undefined {
  const messages = listUnder(attributes, prefix).flatMap((flat) => {
    const fields = withoutPrefix(flat, "message.");
    const calls = listUnder(fields, "tool_calls.").map(toCall);
    // A call is also listed among the parts, without its name.
    const parts = listUnder(fields, "contents.").flatMap((part) => {
      const type = firstText(part, "message_content.type") ?? "text";
      if (type === "tool_use") return calls.length > 0 ? [] : { type, ...toCall(part) };
      const url = firstText(part, "message_content.image.image.url", "message_content.audio.audio.url");
      return { type, text: shown(firstText(part, "message_content.text")), url };
    });
    const { function_call_name: name, function_call_arguments_json: written } = fields;
    const message = {
      ...otherThan(fields, "tool_calls.", "contents.", "function_call_"),
      content: partsOrText(shown(fields.content)) ?? (parts.length > 0 ? parts : undefined),
      tool_calls: calls.length > 0 ? calls : fields.tool_calls,
      function_call: { name, arguments: written },
    };
    return readMessage(message, defaultRole);
  });
  return messages.length > 0 ? messages : undefined;
}

function toCall(flat: Attributes): Attributes {
  const call = { ...Object.fromEntries(under(flat, "tool_call.function.")), id: flat["tool_call.id"] };
  return { ...call, name: shown(flat["tool_call.function.name"]) };
}
