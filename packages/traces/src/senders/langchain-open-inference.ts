import { isJsonObject } from "@crivo/core/values/json";
import { firstText, parsed } from "../conventions/attributes.ts";
import { SHOW_CONTENT } from "../conventions/open-inference.ts";
import type { Span } from "../span.ts";
import { readRuns } from "./langchain/read-runs.ts";
import { isGraph, type Run } from "./langchain/run.ts";
import type { Sender, Step } from "./sender.ts";

export const langChainByOpenInference: Sender = {
  name: "LangChain, by OpenInference",
  scope: /openinference.instrumentation.langchain$/,
  isMarked: ({ attributes }) =>
    "openinference.span.kind" in attributes &&
    /"(langgraph_node|ls_provider|ls_integration)":/.test(firstText(attributes, "metadata") ?? ""),

  kindOf(span, standard) {
    const { attributes } = span;
    // The metadata of a node, which most spans are or are in, need not be parsed.
    if (standard === "step") {
      return !firstText(attributes, "metadata")?.includes('"langgraph_node"') && isGraph(metadataOf(span))
        ? "agent"
        : undefined;
    }
    // Whatever has "agent" in its name is marked as one.
    if (standard !== "agent") return undefined;
    if ("tool.name" in attributes) return "tool";
    if ("llm.invocation_parameters" in attributes || "llm.model_name" in attributes) return "model";
    return "retrieval.documents.0.document.content" in attributes ? "retrieval" : undefined;
  },

  mend: (steps) => readRuns(steps, runOf),
  settings: { input_missing: SHOW_CONTENT, output_missing: SHOW_CONTENT, calls_unknown: SHOW_CONTENT },
};

function runOf({ span, kind, call, input, output }: Step): Run | undefined {
  if (!("openinference.span.kind" in span.attributes)) return undefined;
  const metadata = metadataOf(span);
  // The flattened messages lose a tool's status and some parts, so they serve only where these are hidden or cut.
  if (kind === "model") return { input: having(input, "messages"), output: having(output, "generations"), metadata };
  const isCut = typeof output === "string" && span.attributes["output.mime_type"] === "application/json";
  if (!call) return { input, output: isCut || output === "null" ? undefined : output, metadata };
  // In JavaScript, whatever a tool returns is put under this key.
  const isWrapped =
    isJsonObject(output) &&
    span.resource["telemetry.sdk.language"] !== "python" &&
    Object.keys(output).join() === "output";
  return { input: call.arguments, output: isCut ? undefined : isWrapped ? output.output : output, metadata };
}

const having = (value: unknown, key: string): unknown => (isJsonObject(value) && key in value ? value : undefined);

function metadataOf({ attributes }: Span): Run["metadata"] {
  const metadata = parsed(attributes.metadata);
  return (key) => (isJsonObject(metadata) ? metadata[key] : undefined);
}
