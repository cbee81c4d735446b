import type { Execution } from "@crivo/core/executions/execution";
import { hidesCalls } from "@crivo/core/executions/trajectory-gap";
import { firstOf } from "@crivo/core/messages/fields";
import { isJsonObject } from "@crivo/core/values/json";
import { parsedIfStructured } from "../conventions/attributes.ts";
import { shown } from "../conventions/open-inference.ts";
import { unwrapArguments } from "../conventions/open-llmetry.ts";
import type { SpanNode, Step } from "../senders/sender.ts";
import { type AssemblyOptions, describeWork } from "./assemble-execution.ts";
import type { Chosen } from "./choose-steps.ts";

/** Where senders keep what a span was given and gave back, which a run's own reading has no use for. */
const SIDES = {
  input: [
    ...["crivo.input", "gen_ai.retrieval.query.text", "input.value", "langfuse.observation.input"],
    ...["traceloop.entity.input", "gen_ai.prompt", "db.query.text"],
  ],
  output: [
    ...["crivo.output", "gen_ai.retrieval.documents", "output.value", "langfuse.observation.output"],
    ...["traceloop.entity.output", "gen_ai.completion"],
  ],
};

/** What the span and those below it did. `steps` is the whole run in reading order. What was not recorded is left out. */
export function describeStep(
  steps: readonly Step[],
  { top, label: { kind } }: Chosen,
  price: AssemblyOptions["price"],
): Partial<Execution> {
  const own = cutOut(steps, top);
  const work = describeWork(own, price);
  if (kind === "retrieval") Object.assign(work, readRetrieval(top));
  else if (kind !== "agent" && kind !== "model") {
    work.input ??= sideOf(top, "input");
    work.output ??= sideOf(top, "output");
  }
  // A model only asks for calls, so their results are no part of it.
  if (kind === "model" && !work.trajectory_gaps?.some(hidesCalls)) work.trajectory_gaps = undefined;
  if (top.error !== undefined || work.outcome === "error") return { ...work, outcome: "error" };
  const output = work.output ?? (kind === "retrieval" ? undefined : lastRequests(own));
  return { ...work, output, outcome: (output ?? work.sources) == null ? "unknown" : "success" };
}

/** Copies, with `top` as their root. */
function cutOut(steps: readonly Step[], top: Step): Step[] {
  const copies = new Map<SpanNode | undefined, Step>([
    [top, { ...top, parent: undefined, isAside: false, span: { ...top.span, parent_id: null } }],
  ]);
  for (const step of steps) {
    const parent = copies.get(step.parent);
    if (parent) copies.set(step, { ...step, parent });
  }
  return [...copies.values()];
}

function sideOf({ span }: Step, side: keyof typeof SIDES): unknown {
  return parsedIfStructured(shown(firstOf(span.attributes, ...SIDES[side])));
}

/** No documents count as none only where the span says so: hidden ones look the same. */
function readRetrieval(top: Step): Pick<Execution, "input" | "output" | "sources"> {
  const given = unwrapArguments(top.call?.arguments ?? sideOf(top, "input"));
  const query = isJsonObject(given) ? firstOf(given, "query", "query_str", "queryText") : undefined;
  const returned = sideOf(top, "output");
  const listed = isJsonObject(returned) ? firstOf(returned, "documents", "output") : returned;
  const sources = top.sources?.length ? top.sources : Array.isArray(listed) ? listed : undefined;
  return { input: query ?? given, sources, output: sources ? undefined : returned };
}

/** A model that asks for tools, or an agent that hands over, has answered with that. */
function lastRequests(own: readonly Step[]): unknown {
  const calls = own.findLast(({ kind }) => kind === "model")?.reply?.at(-1)?.calls ?? [];
  if (calls.length === 0) return undefined;
  return { tool_calls: calls.map((call) => ({ name: call.name, arguments: call.arguments })) };
}
