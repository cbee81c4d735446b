import { isJsonObject } from "@crivo/core/values/json";
import type { Attributes } from "../span.ts";
import { firstOf, firstText, listUnder, parsed, parsedIfStructured } from "./attributes.ts";
import type { Convention, SpanKind } from "./convention.ts";
import { genAi } from "./gen-ai.ts";
import { type Message, readCall, readMessage, requestedCall } from "./messages.ts";

const KINDS = new Map<unknown, SpanKind>([
  ["workflow", "agent"],
  ["agent", "agent"],
  ["tool", "tool"],
  ["chat", "model"],
  ["completion", "model"],
  ["embedding", "embedding"],
]);

/** Its decorators' spans, and its model spans before 0.55, whose messages are flattened. */
export const openLlmetry: Convention = {
  kindOf({ attributes }) {
    const kind = firstOf(attributes, "llm.request.type", "traceloop.span.kind");
    if (kind !== undefined) return KINDS.get(kind) ?? "step";
    return firstOf(attributes, "gen_ai.prompt.0.content", "gen_ai.completion.0.content") === undefined
      ? undefined
      : "model";
  },

  contentOf(span, kind) {
    const { attributes } = span;
    const current = genAi.contentOf(span, kind);
    const input = unwrapArguments(parsed(firstOf(attributes, "traceloop.entity.input")));
    const output = parsed(firstOf(attributes, "traceloop.entity.output")) ?? current.output;
    if (kind === "tool") {
      const name = firstOf(attributes, "gen_ai.tool.name", "traceloop.entity.name") ?? span.name;
      return { call: requestedCall(current.call?.id, name, current.call?.arguments ?? input), output };
    }
    return {
      input,
      output,
      prompt: current.prompt ?? readFlattened(attributes, "gen_ai.prompt.", "user"),
      reply: current.reply ?? readFlattened(attributes, "gen_ai.completion.", "assistant"),
    };
  },
};

/** The decorators record a function's arguments as `{args, kwargs}`. */
function unwrapArguments(value: unknown): unknown {
  if (!isJsonObject(value) || !Array.isArray(value.args) || !isJsonObject(value.kwargs)) return value;
  if (value.args.length === 0) return value.kwargs;
  if (Object.keys(value.kwargs).length > 0) return value;
  return value.args.length === 1 ? value.args[0] : value.args;
}

function readFlattened(attributes: Attributes, prefix: string, defaultRole: string): Message[] | undefined {
  const messages = listUnder(attributes, prefix).flatMap((fields) => {
    // A list of typed parts is written as JSON; any other text is the message itself.
    const parts = parsedIfStructured(fields.content);
    const isParts = Array.isArray(parts) && parts.some((part) => isJsonObject(part) && part.type === "text");
    return readMessage(
      {
        role: fields.role,
        content: isParts ? parts : fields.content,
        tool_call_id: firstText(fields, "tool_call_id"),
        tool_calls: listUnder(fields, "tool_calls.").map(readCall),
      },
      defaultRole,
    );
  });
  return messages.length > 0 ? messages : undefined;
}
