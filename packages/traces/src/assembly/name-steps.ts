import { firstText } from "../conventions/attributes.ts";
import type { SpanKind } from "../conventions/convention.ts";
import type { Step } from "../senders/sender.ts";

/** What instrumentations put before the name that the user gave. */
const OPERATION = /^(?:invoke_agent|invoke_workflow|execute_task|retrieval|vector_db_retrieve) (?=\S)/;

const NAMING: Partial<Record<SpanKind, string[]>> = {
  agent: [
    ...["gen_ai.agent.name", "agent.name", "gen_ai.workflow.name", "ai.telemetry.functionId"],
    ...["traceloop.entity.name", "graph.node.id"],
  ],
  retrieval: ["gen_ai.data_source.id"],
  step: ["traceloop.entity.name"],
};

/** The name that a user would write for it: an agent's, a tool's or a model's own, else the span's. */
export function nameStep({ kind, span, call, model }: Step): string {
  const own = kind === "model" || kind === "embedding" ? model : call?.name;
  return own ?? firstText(span.attributes, ...(NAMING[kind] ?? [])) ?? span.name.replace(OPERATION, "");
}

/** Every name by which `steps` may choose it. A provider answers with a longer name than the model was asked for by. */
export function namesOfStep(step: Step): string[] {
  const { name, attributes } = step.span;
  const asked = step.kind === "model" ? firstText(attributes, "gen_ai.request.model", "ai.model.id") : undefined;
  return [nameStep(step), name, name.replace(OPERATION, ""), asked ?? name];
}
