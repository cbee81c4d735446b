import { isJsonObject } from "@crivo/core/values/json";
import { firstCount, firstText, parsed } from "../conventions/attributes.ts";
import type { SpanKind } from "../conventions/convention.ts";
import { exceptionOf, type Reading } from "../conventions/read-span.ts";
import type { TokenCounts } from "../conventions/usage.ts";
import type { Span } from "../span.ts";
import { readRuns } from "./langchain/read-runs.ts";
import { isGraph, type Run } from "./langchain/run.ts";
import type { Sender, Step } from "./sender.ts";

const CONTENT = "LANGSMITH_HIDE_INPUTS=false LANGSMITH_HIDE_OUTPUTS=false";
const KINDS = new Map<unknown, SpanKind>([
  ["llm", "model"],
  ["tool", "tool"],
  ["retriever", "retrieval"],
  ["embedding", "embedding"],
]);

const isRun = ({ attributes }: Span): boolean => "langsmith.span.kind" in attributes;

/** LangSmith's own export, of LangChain's runs and of functions that are `@traceable`. */
export const langSmith: Sender = {
  name: "LangSmith",
  scope: /^langsmith$/,
  isMarked: (span) => isRun(span) && "langsmith.trace.name" in span.attributes,

  kindOf(span) {
    if (!isRun(span)) return undefined;
    return KINDS.get(span.attributes["langsmith.span.kind"]) ?? (isGraph(metadataOf(span)) ? "agent" : "step");
  },

  read: (step) => (isRun(step.span) ? { tokens: readTokens(step), ...readFailure(step.span) } : {}),
  mend: (steps) => readRuns(steps, runOf),
  settings: { input_missing: CONTENT, output_missing: CONTENT, calls_unknown: CONTENT },
};

function metadataOf({ attributes }: Span): Run["metadata"] {
  return (key) => attributes[`langsmith.metadata.${key}`];
}

function runOf({ span, kind }: Step): Run | undefined {
  if (!isRun(span)) return undefined;
  const metadata = metadataOf(span);
  const hasArguments = metadata("ls_method") === "traceable";
  const input = readSide(span, "gen_ai.prompt");
  const isKept = kind === "model" || kind === "tool";
  return {
    input: isKept ? input : unwrap(input, hasArguments ? Object.keys(input ?? {})[0] : "input"),
    output: unwrap(readSide(span, "gen_ai.completion"), "output"),
    metadata,
    hasArguments,
  };
}

/** Always an object, unless a limit has cut it short. It is empty where nothing was recorded. */
function readSide({ attributes }: Span, name: string): Record<string, unknown> | undefined {
  const value = parsed(attributes[name]);
  return isJsonObject(value) && Object.keys(value).length > 0 ? value : undefined;
}

/** A value that is no object is put in one, as is a function's lone argument. */
function unwrap(side: Record<string, unknown> | undefined, key = ""): unknown {
  return side && key in side && Object.keys(side).length === 1 ? side[key] : side;
}

/** The status stays OK if the run's start was exported before its end. The message is Python's `repr` and a traceback. */
function readFailure(span: Span): Reading {
  const exception = exceptionOf(span) ?? {};
  const message = firstText(exception, "exception.message");
  if (message === undefined || exception["exception.type"] !== "Exception") return {};
  return { error: message.split("Traceback (most recent call last)", 1)[0]?.trim() || message };
}

/** Any run that passes a model's message on repeats its tokens. Only the metadata says how many were cached. */
function readTokens({ kind, span, tokens }: Step): TokenCounts | undefined {
  if (kind !== "model" && kind !== "embedding") return undefined;
  const usage = parsed(metadataOf(span)("usage_metadata"));
  if (!isJsonObject(usage)) return tokens;
  const details = isJsonObject(usage.input_token_details) ? usage.input_token_details : {};
  return {
    input_tokens: firstCount(usage, "input_tokens"),
    output_tokens: firstCount(usage, "output_tokens"),
    ...tokens,
    cached_input_tokens: firstCount(details, "cache_read"),
    cache_write_tokens: firstCount(details, "cache_creation"),
  };
}
