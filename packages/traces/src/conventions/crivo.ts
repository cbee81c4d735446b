// Crivo's own attributes, which users set by hand or map their own to. They overrule a convention and a sender.
import { isSpanKind } from "@crivo/core/executions/span-kind";
import type { Span } from "../span.ts";
import { firstCount, firstText, parsedIfStructured } from "./attributes.ts";
import type { SpanKind } from "./convention.ts";
import { requestedCall } from "./messages.ts";
import type { Reading } from "./read-span.ts";

/** `known` is what the span would be otherwise. One that nothing knows is what its fields make it. */
export function overruleKind({ attributes }: Span, known: SpanKind): SpanKind {
  const given = attributes["crivo.kind"];
  const kind = typeof given === "string" && given.toLowerCase();
  if (isSpanKind(kind)) return kind;
  if (known !== "other") return known;
  if (attributes["crivo.tool_name"] != null) return "tool";
  if (attributes["crivo.model"] != null) return "model";
  return (attributes["crivo.input"] ?? attributes["crivo.output"]) != null ? "agent" : known;
}

/** What differs from `known`, the span's reading so far. */
export function overruleReading({ attributes }: Span, kind: SpanKind, known: Reading): Reading {
  const reading: Reading = {};
  const model = firstText(attributes, "crivo.model");
  if (model) reading.model = model;

  const input_tokens = firstCount(attributes, "crivo.input_tokens");
  const output_tokens = firstCount(attributes, "crivo.output_tokens");
  if ((input_tokens ?? output_tokens) !== undefined) {
    reading.tokens = {
      ...known.tokens,
      input_tokens: input_tokens ?? known.tokens?.input_tokens,
      output_tokens: output_tokens ?? known.tokens?.output_tokens,
      total_tokens: undefined,
    };
  }

  const { "crivo.tool_name": name, "crivo.tool_arguments": args, "crivo.tool_result": result } = attributes;
  if (kind === "tool" && (name ?? args ?? result ?? attributes["crivo.kind"]) != null) {
    reading.call = requestedCall(known.call?.id, name ?? known.call?.name, args ?? known.call?.arguments);
    reading.output = parsedIfStructured(result) ?? known.output;
  } else if (kind !== "tool" && attributes["crivo.kind"] != null) reading.call = undefined;
  return reading;
}

/** The run's input and output by the outermost spans that give them: of those, the first's input and the last's output. */
export function overruleDialogue(nodes: readonly { span: Span; depth: number }[]): {
  input?: unknown;
  output?: unknown;
} {
  const outermost = (name: string): unknown[] => {
    const holders = nodes.filter(({ span }) => span.attributes[name] != null);
    const top = holders.reduce((least, { depth }) => Math.min(least, depth), Infinity);
    return holders.filter(({ depth }) => depth === top).map(({ span }) => span.attributes[name]);
  };
  const [input, output] = [outermost("crivo.input")[0], outermost("crivo.output").at(-1)];
  return {
    ...(input !== undefined && { input: parsedIfStructured(input) }),
    ...(output !== undefined && { output: parsedIfStructured(output) }),
  };
}
