import { textOf } from "../../conventions/attributes.ts";
import type { Step } from "../sender.ts";

/** What LangChain told its callbacks of one run, which each tracer writes in a span in its own way. */
export type Run = {
  input: unknown;
  output: unknown;
  metadata(key: string): unknown;
  /** A traced function, of whose arguments the question is one at most. */
  hasArguments?: boolean;
};
export type RunStep = { step: Step; run: Run };

/** A graph, a node, a chain or a traced function. */
export const isChain = ({ kind }: Step): boolean => kind === "agent" || kind === "step";

/** Every run inside a node inherits its name. */
export const isInNode = (metadata: Run["metadata"]): boolean => metadata("langgraph_node") !== undefined;

/** An outermost graph is an agent's run even if it calls no model, as when a guardrail answers. */
export function isGraph(metadata: Run["metadata"]): boolean {
  const integration = textOf(metadata("ls_integration")) ?? "";
  return /^(langgraph|langchain_create_agent|deepagents)$/.test(integration) && !isInNode(metadata);
}

/** Each node has a namespace of its own, which the runs inside it inherit. */
export function isNodeOf(graph: Run, { metadata }: Run): boolean {
  return isInNode(metadata) && metadata("langgraph_checkpoint_ns") !== graph.metadata("langgraph_checkpoint_ns");
}
