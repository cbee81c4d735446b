import { firstOf } from "@crivo/core/messages/fields";
import { isJsonObject } from "@crivo/core/values/json";
import type { Attributes } from "../span.ts";
import { listUnder, otherThan, parsed, under, withoutPrefix } from "./attributes.ts";
import type { Convention, SpanKind } from "./convention.ts";
import { genAi } from "./gen-ai.ts";
import { type Message, partsOrText, readMessage, requestedCall } from "./messages.ts";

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
  name: "OpenLLMetry",

  kindOf({ attributes }) {
    const kind = firstOf(attributes, "llm.request.type", "traceloop.span.kind");
    if (kind !== undefined) return KINDS.get(kind) ?? "step";
    return firstOf(attributes, "gen_ai.prompt.0.content", "gen_ai.completion.0.content") === undefined
      ? undefined
      : "model";
  },

  isMarked: ({ attributes }) => "gen_ai.is_streaming" in attributes,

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
export function unwrapArguments(value: unknown): unknown {
  if (!isJsonObject(value) || !Array.isArray(value.args) || !isJsonObject(value.kwargs)) return value;
  if (value.args.length === 0) return value.kwargs;
  if (Object.keys(value.kwargs).length > 0) return value;
  return value.args.length === 1 ? value.args[0] : value.args;
}

function readFlattened(attributes: Attributes, prefix: string, defaultRole: string): Message[] | undefined {
  const messages = listUnder(attributes, prefix).flatMap((fields) => {
    const calls = listUnder(fields, "tool_calls.").map((call) => withoutPrefix(call, "function."));
    const message = {
      ...otherThan(fields, "tool_calls.", "function_call."),
      content: partsOrText(fields.content),
      tool_calls: calls.length > 0 ? calls : fields.tool_calls,
      function_call: Object.fromEntries(under(fields, "function_call.")),
    };
    return readMessage(message, defaultRole);
  });
  return messages.length > 0 ? messages : undefined;
}
