import { isKnownRole } from "@crivo/core/messages/read-message";
import { isJsonObject } from "@crivo/core/values/json";
import { firstText, parsed, parsedIfStructured } from "../conventions/attributes.ts";
import type { SpanKind } from "../conventions/convention.ts";
import { unwrapArguments } from "../conventions/open-llmetry.ts";
import type { Reading } from "../conventions/read-span.ts";
import type { Attributes, Span } from "../span.ts";
import { readRuns } from "./langchain/read-runs.ts";
import { isGraph, type Run } from "./langchain/run.ts";
import { findAnswer, findQuestion } from "./langchain/state.ts";
import { readTokens } from "./langfuse-usage.ts";
import type { Sender, Step } from "./sender.ts";

const CONTENT = "LANGFUSE_OBSERVE_DECORATOR_IO_CAPTURE_ENABLED=true";
const STRUCTURED = "Returning structured response: ";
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
      isAside: fieldOf(span, "type") === "guardrail",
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
  const metadata = metadataOf(span);
  const [given, returned] = ["input", "output"].map((side) => parsedIfStructured(fieldOf(span, side)));
  const input = unwrapArguments(given);
  if (kind === "tool") return { input, output: returned, metadata };
  if (kind === "model") {
    const prompt = Array.isArray(input) ? input.filter((one) => !offersTool(one)).map(withToolRole) : input;
    return { input: prompt, output: returned, metadata };
  }
  // Python's decorator records `{args, kwargs}`, and JavaScript's a list if there are several.
  const { args, kwargs } = objectIn(given);
  const count = Array.isArray(args) && isJsonObject(kwargs) ? args.length + Object.keys(kwargs).length : undefined;
  const hasArguments = count === undefined ? Array.isArray(given) : count !== 1 || input === kwargs;
  return {
    input: count && input === given ? { ...objectIn(kwargs), args } : input,
    output: restoreState(returned),
    metadata,
    hasArguments,
  };
}

/** In JavaScript, the callback gives a tool's message the tool's name for a role. */
function withToolRole(message: unknown): unknown {
  if (!isJsonObject(message) || typeof message.role !== "string" || !("additional_kwargs" in message)) return message;
  return isKnownRole(message.role) ? message : { ...message, role: "tool", name: message.role };
}

/** There it also keeps only a state's messages, of which the last may repeat the structured answer. */
function restoreState(state: unknown): unknown {
  if (!isJsonObject(state) || !Array.isArray(state.messages)) return state;
  const { role, content } = objectIn(state.messages.at(-1));
  const isStructured = role === "assistant" && typeof content === "string" && content.startsWith(STRUCTURED);
  return {
    ...(isStructured && { structuredResponse: parsed(content.slice(STRUCTURED.length)) }),
    ...state,
    messages: state.messages.map(withToolRole),
  };
}

/** LangChain's callback lists the tools on offer as if they were messages. */
function offersTool(message: unknown): boolean {
  return (
    isJsonObject(message) && message.role === "tool" && isJsonObject(message.content) && !("tool_call_id" in message)
  );
}

/** In Python it keeps an exception's text and not its class, so LangGraph's control flow is known by that. */
function readFailure(span: Span): Reading {
  const message = fieldOf(span, "status_message");
  if (/^[([]Interrupt\(value=/.test(message ?? "")) return { error: undefined, isPause: true };
  if (message?.startsWith("Command(graph=")) return { error: undefined };
  return fieldOf(span, "level") === "ERROR" ? { error: message ?? "error" } : {};
}
