import { firstOf } from "@crivo/core/messages/fields";
import { isJsonObject } from "@crivo/core/values/json";
import { firstText, parsed, textOf } from "../conventions/attributes.ts";
import { readRuns } from "./langchain/read-runs.ts";
import type { Run } from "./langchain/run.ts";
import type { Sender, Step } from "./sender.ts";

const PROPERTY = "traceloop.association.properties.";
const CONTENT = "TRACELOOP_TRACE_CONTENT=true";

export const langChainByOpenLlmetry: Sender = {
  name: "LangChain, by OpenLLMetry",
  scope: /^(opentelemetry\.instrumentation\.|@traceloop\/instrumentation-)langchain$/,
  isMarked: ({ attributes }) =>
    firstOf(attributes, `${PROPERTY}langgraph_node`, `${PROPERTY}ls_provider`) !== undefined ||
    ("traceloop.span.kind" in attributes &&
      /^lang(chain|graph)$/.test(firstText(attributes, "gen_ai.provider.name") ?? "")),
  kindOf: ({ attributes }) => (attributes["gen_ai.operation.name"] === "vector_db_retrieve" ? "retrieval" : undefined),
  mend: (steps) => readRuns(steps, runOf),
  settings: { input_missing: CONTENT, output_missing: CONTENT, calls_unknown: CONTENT },
};

/** Each side is wrapped with the rest of the callback's arguments. A model's messages follow the conventions. */
function runOf(step: Step): Run | undefined {
  const { attributes } = step.span;
  const metadata = (key: string): unknown => attributes[PROPERTY + key];
  if (step.kind === "model") return { input: undefined, output: undefined, metadata };
  if (!("traceloop.span.kind" in attributes)) return undefined;

  const given = step.call ? step.call.arguments : (step.input ?? parsed(attributes["traceloop.entity.input"]));
  const output = step.output ?? parsed(attributes["traceloop.entity.output"]);
  // A function that the user decorated is no run. Text that a limit has cut short tells nothing.
  if (!isJsonObject(given) || !("kwargs" in given && "tags" in given)) {
    const isLost = given === undefined || (typeof given === "string" && /^\{"input(s|_str)":/.test(given));
    return isLost ? { input: undefined, output: undefined, metadata } : undefined;
  }
  if (step.call && isJsonObject(given.kwargs)) step.call.id ??= textOf(given.kwargs.tool_call_id);
  return {
    input: firstOf(given, "inputs", "input_str"),
    output: isJsonObject(output) ? firstOf(output, "outputs", "output", "documents") : undefined,
    metadata,
  };
}
