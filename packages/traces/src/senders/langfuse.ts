import { firstOf } from "@crivo/core/messages/fields";
import { isJsonObject } from "@crivo/core/values/json";
import { firstCount, firstText, parsed, parsedIfStructured } from "../conventions/attributes.ts";
import { readControlFlow } from "../conventions/control-flow.ts";
import type { SpanKind } from "../conventions/convention.ts";
import { unwrapArguments } from "../conventions/open-llmetry.ts";
import type { Reading } from "../conventions/read-span.ts";
import type { TokenCounts } from "../conventions/usage.ts";
import type { Attributes, Span } from "../span.ts";
import { isGraph, type Run, readRuns } from "./langchain/read-runs.ts";
import { findAnswer, findQuestion } from "./langchain/state.ts";
import type { Sender, Step } from "./sender.ts";

const CONTENT = "LANGFUSE_OBSERVE_DECORATOR_IO_CAPTURE_ENABLED=true";
const KINDS = new Map<unknown, SpanKind>([
  ["agent", "agent"],
  ["generation", "model"],
  ["tool", "tool"],
  ["retriever", "retrieval"],
  ["embedding", "embedding"],
  ["evaluator", "evaluator"],
]);

const fieldOf = ({ attributes }: Span, name: string): string | undefined =>
  firstText(attributes, `langfuse.observation.${name}`);
const isObservation = (span: Span): boolean => fieldOf(span, "type") !== undefined;

/** Its SDKs for Python and JavaScript: observed functions, the wrapper of OpenAI's client and LangChain's callback. */
export const langfuse: Sender = {
  name: "Langfuse",
  scope: /^langfuse-sdk$/,
  isMarked: isObservation,

  kindOf(span, standard) {
    if (!isObservation(span)) return undefined;
    const kind = KINDS.get(fieldOf(span, "type"));
    return kind ?? (standard !== "other" ? standard : isGraph(metadataOf(span)) ? "agent" : "step");
  },

  read({ span, kind, model, tokens, cost_usd }) {
    if (!isObservation(span)) return {};
    const isPaid = kind === "model" || kind === "embedding";
    return {
      model: fieldOf(span, "model.name") ?? model,
      tokens: (isPaid ? readTokens(objectIn(fieldOf(span, "usage_details"))) : undefined) ?? tokens,
      cost_usd: firstText(objectIn(fieldOf(span, "cost_details")), "total") ?? cost_usd,
      ...readFailure(span),
    };
  },

  mend(steps) {
    readRuns(steps, runOf);
    readTraceSides(steps);
  },

  settings: { input_missing: CONTENT, output_missing: CONTENT },
};

/** Any span may carry the input or the output that the user gave the trace as a whole. */
function readTraceSides(steps: readonly Step[]): void {
  const [top] = steps;
  const [input, output] = ["input", "output"].map((side) =>
    parsedIfStructured(steps.map(({ span }) => firstText(span.attributes, `langfuse.trace.${side}`)).find(Boolean)),
  );
  if (!top || top.kind === "tool") return;
  if (input !== undefined) top.input = findQuestion(input) ?? input;
  if (output !== undefined) top.output = findAnswer(output, input);
}

function objectIn(value: unknown): Attributes {
  const data = parsed(value);
  return isJsonObject(data) ? data : {};
}

/** From version 5, text is written as JSON too. */
function metadataOf(span: Span): Run["metadata"] {
  return (key) => {
    const value = fieldOf(span, `metadata.${key}`);
    return value?.startsWith('"') ? parsed(value) : value;
  };
}

function runOf({ span, kind }: Step): Run | undefined {
  if (!isObservation(span)) return undefined;
  const sideOf = (side: string): unknown => parsedIfStructured(fieldOf(span, side));
  const given = sideOf("input");
  const input = unwrapArguments(given);
  const isSeveral =
    isJsonObject(given) &&
    Array.isArray(given.args) &&
    given.args.length + Object.keys(objectIn(given.kwargs)).length !== 1;
  const isNamed = isSeveral && kind !== "tool" && input === given;
  return {
    input:
      kind === "model" && Array.isArray(input)
        ? input.filter((one) => !offersTool(one))
        : isNamed
          ? given.kwargs
          : input,
    output: sideOf("output"),
    metadata: metadataOf(span),
    hasArguments: isSeveral,
  };
}

/** LangChain's callback lists the tools on offer as if they were messages. */
function offersTool(message: unknown): boolean {
  return (
    isJsonObject(message) && message.role === "tool" && isJsonObject(message.content) && !("tool_call_id" in message)
  );
}

/** It keeps an exception's text and not its class. */
function readFailure(span: Span): Reading {
  const message = fieldOf(span, "status_message");
  if (/^[([]Interrupt\(value=/.test(message ?? "")) return readControlFlow("GraphInterrupt") ?? {};
  if (message?.startsWith("Command(graph=")) return { error: undefined };
  return fieldOf(span, "level") === "ERROR" ? { error: message ?? "error" } : {};
}

/** A provider's own usage, or Langfuse's, in which `input` and `output` leave out what has a count of its own. */
function readTokens(usage: Attributes): TokenCounts | undefined {
  const sumOf = (pattern: RegExp): number | undefined => {
    const counts = Object.keys(usage).flatMap((key) => (pattern.test(key) ? (firstCount(usage, key) ?? []) : []));
    return counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined;
  };
  const details = objectIn(firstOf(usage, "prompt_tokens_details", "input_tokens_details"));
  const input_tokens =
    firstCount(usage, "prompt_tokens", "input_tokens", "promptTokens") ??
    sumOf(/^input(_(?!priority)|$)|^cache_(read|creation)_input_tokens$|^cached_modality_/);
  const output_tokens =
    firstCount(usage, "completion_tokens", "output_tokens", "completionTokens") ??
    sumOf(/^output(_(?!priority)|$)|^thoughts_token_count$/);
  if (input_tokens === undefined && output_tokens === undefined) return undefined;
  return {
    input_tokens,
    output_tokens,
    cached_input_tokens:
      firstCount(details, "cached_tokens") ??
      sumOf(/^input_cache(_read|d_tokens)$|^cache_read_input|^cached_modality_/),
    cache_write_tokens: sumOf(/^(input_)?cache_creation|^input_ephemeral_/),
    total_tokens: firstCount(usage, "total_tokens", "total"),
  };
}
