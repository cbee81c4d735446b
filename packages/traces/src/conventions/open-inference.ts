import type { Attributes } from "../span.ts";
import { firstOf, firstText, listUnder, parsed, parsedIfStructured } from "./attributes.ts";
import type { Convention, SpanKind } from "./convention.ts";
import { type Message, requestedCall, roleOf } from "./messages.ts";

const KINDS = new Map<string, SpanKind>([
  ["AGENT", "agent"],
  ["LLM", "model"],
  ["TOOL", "tool"],
  ["RETRIEVER", "retrieval"],
  ["EMBEDDING", "embedding"],
  ["EVALUATOR", "evaluator"],
]);

/** What the instrumentation writes in place of content that it was told to hide. */
const HIDDEN = "__REDACTED__";

export const openInference: Convention = {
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
    };
  },
};

function shown(value: unknown): unknown {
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
  const messages = listUnder(attributes, prefix).map((message): Message => {
    const parts = listUnder(message, "message.contents.").flatMap((part) => {
      const type = firstText(part, "message_content.type") ?? "text";
      if (type === "reasoning" || type === "tool_use") return [];
      return shown(firstText(part, "message_content.text") ?? `[${type}]`) ?? [];
    });
    return {
      role: roleOf(message["message.role"], defaultRole),
      content: shown(message["message.content"]) ?? (parts.length > 0 ? parts.join("\n") : undefined),
      calls: listUnder(message, "message.tool_calls.").map((call) =>
        requestedCall(call["tool_call.id"], call["tool_call.function.name"], call["tool_call.function.arguments"]),
      ),
      answers: firstText(message, "message.tool_call_id"),
    };
  });
  return messages.length > 0 ? messages : undefined;
}
