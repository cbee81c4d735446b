import { isJsonObject } from "@crivo/core/values/json";
import { valueAt } from "@crivo/core/values/read-value";
import { firstText, objectsIn, parsedIfStructured, textOf } from "../conventions/attributes.ts";
import { readMessages } from "../conventions/messages.ts";
import type { Reading } from "../conventions/read-span.ts";
import type { Attributes } from "../span.ts";
import { type Children, isCut, operationOf, readModelCalls, sideOf } from "./mastra-model-calls.ts";
import type { Sender, SpanNode, Step } from "./sender.ts";

const MORE_ITEMS = "serializationOptions: { maxArrayLength: 1000 }";

/** Content is under `mastra.<type of span>.input` and `.output`. */
export const mastra: Sender = {
  name: "Mastra",
  scope: /^@mastra\//,
  isMarked: ({ attributes }) => "mastra.span.type" in attributes,

  kindOf: ({ attributes }) => (attributes["gen_ai.operation.name"] === "scorer_run" ? "evaluator" : undefined),

  read(step) {
    if (operationOf(step) === "invoke_agent") return readAgent(step);
    if (operationOf(step) !== "invoke_workflow") return {};
    const isPause = step.span.attributes["mastra.workflow_run.status"] === "suspended";
    return { input: sideOf(step, "workflow_run.input"), output: sideOf(step, "workflow_run.output"), isPause };
  },

  mend(steps) {
    const children = arrange(steps);
    const runs = steps.filter(({ kind }) => kind === "agent");
    const resumptions = new Map<Step, Step>();
    for (const run of runs.toReversed()) {
      const own = children.get(run) ?? [];
      run.output = readProcessed(own) ?? run.output;
      // What follows a pause is a run within the paused one, and ends it.
      const resumed = run.isPause ? own.findLast(({ kind }) => kind === "agent") : undefined;
      if (!resumed) continue;
      resumptions.set(run, resumed);
      Object.assign(run, { output: resumed.output, error: resumed.error, isPause: resumed.isPause });
      resumed.input = undefined;
    }
    const later = new Set(resumptions.values());
    for (const run of runs.filter((one) => !later.has(one))) {
      const parts = [run];
      for (let next = resumptions.get(run); next; next = resumptions.get(next)) parts.push(next);
      readModelCalls(parts, children);
    }

    // A tool that suspends itself is run again under the same id.
    const lastRuns = new Map(steps.map((step) => [step.call?.id, step]));
    for (const step of steps.filter(({ call }) => call)) {
      const isRepeated = later.size > 0 && step.call?.id !== undefined && lastRuns.get(step.call.id) !== step;
      if (isRepeated && step.output === undefined && step.error === undefined) step.call = undefined;
      const hasSearched = children.get(step)?.some((child) => operationOf(child) === "rag_vector_operation");
      const sources = hasSearched ? valueAt(step.output, "sources") : undefined;
      if (Array.isArray(sources)) step.sources = objectsIn(sources).map(toSource);
    }
  },

  /** The exporter writes these three in a row, and an attribute that the user gives moves to the front. */
  isOwnVersion(resource) {
    const isInPlace = Object.keys(resource).join().includes("service.name,service.version,telemetry.sdk.name");
    return isInPlace && /^(unknown$|[01]\.\d+\.\d+)/.test(firstText(resource, "service.version") ?? "");
  },

  settings: {
    input_missing: `tracingOptions: { hideInput: false }, ${MORE_ITEMS}`,
    output_missing: "tracingOptions: { hideOutput: false }",
    calls_unknown: "tracingOptions: { hideOutput: false }",
  },
};

/**
 * With `includeInternalSpans`, an agent's own loop shows as workflows, and the agents of its processors show too. Neither
 * talks to the user. Gives each step's children, with a generation as its agent's whatever lies between.
 */
function arrange(steps: readonly Step[]): Children {
  const agents = new Map<SpanNode | undefined, Step | undefined>();
  const inProcessor = new Set<SpanNode | undefined>();
  for (const step of steps) {
    const operation = operationOf(step);
    const agent = agents.get(step.parent);
    agents.set(step, operation === "invoke_agent" ? step : step.kind === "tool" ? undefined : agent);
    if (operation === "processor_run" || inProcessor.has(step.parent)) inProcessor.add(step);
    const isAside = inProcessor.has(step) && (step.kind === "agent" || step.kind === "model");
    if (isAside || (agent && operation === "invoke_workflow")) {
      Object.assign(step, { kind: "step", input: undefined, output: undefined, isPause: false });
    }
  }
  return Map.groupBy(steps, (step) => (operationOf(step) === "model_generation" ? agents.get(step) : step.parent));
}

function readAgent(step: Step): Reading {
  const input = questionIn(step.span.attributes["mastra.agent_run.input"]);
  const result = sideOf(step, "agent_run.output");
  if (!isJsonObject(result)) return { input, output: result };
  if (result.status === "suspended") return { input, isPause: true };
  if (result.tripwire === undefined || result.text) return { input, output: result.object ?? result.text };
  // A processor stopped the run, which is all the answer there is.
  const output = { tripwire: result.tripwire };
  return { input, output, reply: [{ role: "assistant", content: output, calls: [] }] };
}

/** Text, a message or a list of either. A list that was cut short has lost the question, which came last. */
function questionIn(given: unknown): unknown {
  const data = parsedIfStructured(given);
  if (isCut(data)) return null;
  const isMessage = (one: unknown): boolean => isJsonObject(one) && "role" in one;
  const isList = Array.isArray(data) && data.every((one) => typeof one === "string" || isMessage(one));
  if (!isList && !isMessage(data)) return given;
  return readMessages(data, "user")?.findLast(({ role }) => role === "user")?.content;
}

/** An agent's span holds the model's text, even where an output processor gave the caller another. */
function readProcessed(parts: readonly Step[]): string | undefined {
  const answerIn = (side: unknown): string | undefined => {
    const message = objectsIn(valueAt(side, "messages")).findLast(({ role }) => role === "assistant");
    const texts = objectsIn(valueAt(message, "content.parts")).filter(({ type }) => type === "text");
    return message && texts.map(({ text }) => textOf(text) ?? "").join("");
  };
  const processors = parts.filter((part) => operationOf(part) === "processor_run");
  const changes = processors.flatMap((processor) => {
    const before = sideOf(processor, "processor_run.input");
    const after = valueAt(before, "result") ? answerIn(sideOf(processor, "processor_run.output")) : undefined;
    return after === undefined || after === answerIn(before) ? [] : [after];
  });
  return changes.at(-1);
}

function toSource({ id, document, score, metadata }: Attributes): object {
  return { id, content: textOf(document) ?? valueAt(metadata, "text"), score, metadata };
}
