import { firstOf } from "@crivo/core/messages/fields";
import { isJsonObject } from "@crivo/core/values/json";
import { valueAt } from "@crivo/core/values/read-value";
import { objectsIn, parsed, parsedIfStructured, textOf } from "../conventions/attributes.ts";
import { readMessage } from "../conventions/messages.ts";
import { exceptionOf, type Reading } from "../conventions/read-span.ts";
import type { Span } from "../span.ts";
import { isWorkflow, mendWorkflow } from "./llama-index-workflow.ts";
import { parseRepr } from "./python-repr.ts";
import type { Sender, SpanNode, Step } from "./sender.ts";

/** Every traced method of a model's class is marked as a call to it, such as `_prepare_chat_with_tools`. */
const MODEL_CALL = /\.a?(stream|(stream_)?(chat|complete|(structured_)?predict))$/;
const MARK =
  /^BaseWorkflowAgent\.|(QueryEngine\.a?query|ChatEngine\.\w{0,8}chat|Retriever\._a?retrieve|Pipeline\.arun)$/;
const INDEXING = /^IngestionPipeline\.a?run$|Extractor\.(__call__|acall|a?extract)$/;

/** Its spans are named `Class.method`, and hold that method's arguments and what it returned. */
export const llamaIndex: Sender = {
  name: "LlamaIndex",
  scope: /^openinference\.instrumentation\.llama_index/,

  isMarked: (span) => isMethod(span) && (MARK.test(span.name) || INDEXING.test(span.name) || hasEvent(span)),

  kindOf: (span, kind) => (kind === "model" && isMethod(span) && !MODEL_CALL.test(span.name) ? "step" : undefined),

  read(step) {
    if (!isMethod(step.span)) return {};
    if (step.kind === "tool") return readTool(step);
    if (step.kind === "model") return readModel(step);
    return { input: questionIn(step.input), output: answerIn(step) };
  },

  mend(steps) {
    const own = steps.filter(({ span }) => isMethod(span));
    const members = new Map<Step, Step[]>();
    const tops = new Map<SpanNode | undefined, Step>();
    for (const step of steps) {
      const top = tops.get(step.parent) ?? (isMethod(step.span) ? step : undefined);
      if (!top) continue;
      tops.set(step, top);
      if (top === step) members.set(top, []);
      members.get(top)?.push(step);
      // A retriever that merges or reranks others' results has the last word.
      if (step.parent?.kind === "retrieval") step.sources = undefined;
    }
    for (const [top, all] of members) {
      const models = all.filter(({ kind }) => kind === "model");
      // A model that writes titles or summaries for an index answers nobody.
      if (INDEXING.test(top.span.name)) for (const model of models) model.kind = "step";
      else if (top.kind === "step" && models.length > 0) top.kind = "agent";
    }
    const children = Map.groupBy(own, ({ parent }) => parent);
    // Inner workflows first, since an outer one may pass their answer on.
    for (const run of own.filter(({ span }) => isWorkflow(span)).reverse()) mendWorkflow(run, children);
  },

  settings: {
    input_missing: "OPENINFERENCE_HIDE_INPUTS=false",
    output_missing: "OPENINFERENCE_HIDE_OUTPUTS=false",
    calls_unknown: "OPENINFERENCE_HIDE_OUTPUTS=false",
  },
};

function isMethod({ name, attributes }: Span): boolean {
  return "openinference.span.kind" in attributes && (name.includes(".") || name === "run_jobs");
}

/** A step of a workflow. */
function hasEvent({ attributes }: Span): boolean {
  return /^\{("ctx": "[^"]*", )?"ev": "\w+\(/.test(textOf(attributes["input.value"]) ?? "");
}

function questionIn(given: unknown): unknown {
  if (!isJsonObject(given)) return given;
  return textOf(firstOf(given, "message", "user_msg", "query_str") ?? valueAt(given, "query_bundle.query_str"));
}

/** An engine that streams returns before it has an answer, which is then the model's. */
function answerIn({ output, span }: Step): unknown {
  if (typeof output === "string") return /^<[\w.]+ object/.test(output) ? undefined : output;
  if (!isJsonObject(output)) return undefined;
  if ("source_nodes" in output) return output.response || undefined;
  return /\.a?(query|synthesize)$/.test(span.name) ? output : undefined;
}

/** A completion has no messages. A chat's own output is its reply as Python prints it. */
function readModel({ span, prompt, reply, output }: Step): Reading {
  if (!span.name.endsWith("complete")) {
    return { input: undefined, output: span.name.endsWith("chat") ? undefined : output };
  }
  const [content] = [parsed(span.attributes["llm.prompts"])].flat();
  const isShown = typeof content === "string" && content !== "__REDACTED__";
  return {
    input: undefined,
    prompt: prompt ?? (isShown ? readMessage({ content }, "user") : undefined),
    reply: reply ?? (typeof output === "string" ? readMessage({ content: output }, "assistant") : undefined),
  };
}

function readTool({ span, call, output, error }: Step): Reading {
  // The tool is run again from its start once the person has answered.
  if (textOf(exceptionOf(span)?.["exception.type"])?.endsWith(".WaitingForEvent")) {
    return { isPause: true, error: undefined, call: undefined };
  }
  const result = resultIn(output);
  const hasFailed = ["is_error", "raw_output.isError", "raw_output.is_error"].some(
    (at) => valueAt(output, at) === true,
  );
  return {
    call: call && { ...call, arguments: argumentsIn(call.arguments) },
    output: result,
    error: error ?? (hasFailed ? (textOf(result) ?? "error") : undefined),
  };
}

/** The workflow's context is passed as one more keyword. */
function argumentsIn(given: unknown): unknown {
  if (!isJsonObject(given)) return given;
  if (!isJsonObject(given.kwargs)) return given.args ?? given;
  const isContext = (value: unknown): boolean => typeof value === "string" && /^<[\w.]+\.Context object /.test(value);
  return Object.fromEntries(Object.entries(given.kwargs).filter(([, value]) => !isContext(value)));
}

/** What the model was given, as data where that is a printed list or dictionary. */
function resultIn(output: unknown): unknown {
  if (!isJsonObject(output) || !("raw_input" in output)) return output;
  const blocks = objectsIn(output.blocks).map(
    ({ text, block_type }) => textOf(text) ?? `[${textOf(block_type) ?? "file"}]`,
  );
  const text = textOf(output.content) ?? blocks.join("\n");
  return (/^[[{]/.test(text) ? parseRepr(text) : undefined) ?? parsedIfStructured(text);
}
