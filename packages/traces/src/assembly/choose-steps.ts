import type { StepSelector } from "@crivo/core/executions/step";
import { type StepLabel, selects } from "@crivo/core/executions/step";
import type { SpanKind } from "../conventions/convention.ts";
import type { SpanNode, Step } from "../senders/sender.ts";
import { nameStep, namesOfStep } from "./name-steps.ts";
import { above } from "./tree.ts";

export type Chosen = { top: Step; label: StepLabel & { kind: SpanKind } };

/** The spans that the selector takes, each piece of work once. Tools are left to the run's calls, which join them to their requests. */
export function chooseSteps(steps: readonly Step[], selector: StepSelector): Chosen[] {
  const matching = steps.flatMap((top): Chosen[] => {
    const label = { id: top.span.id, kind: kindAsStep(top, selector), name: nameStep(top) };
    const isTaken = label.kind !== "tool" && namesOfStep(top).some((name) => selects(selector, { ...label, name }));
    return isTaken ? [{ top, label }] : [];
  });
  const twins = new Set([...findNested(steps, matching), ...findHollow(steps, matching)]);
  return matching.filter(({ top }) => !twins.has(top));
}

/** Mastra records a search only as the tool that made it. */
function kindAsStep({ kind, isSubAgent, sources }: Step, selector: StepSelector): SpanKind {
  if (selector.kind === kind) return kind;
  if (isSubAgent) return "agent";
  return sources && selector.kind === "retrieval" ? "retrieval" : kind;
}

const isPlain = ({ label }: Chosen): boolean => label.kind === "step" || label.kind === "other";

function isSameWork(outer: Chosen, inner: Chosen): boolean {
  const [{ kind, name }, own] = [outer.label, inner.label];
  if (kind !== own.kind) return name === own.name && (isPlain(outer) || isPlain(inner));
  return name === own.name || !(kind === "agent" || isPlain(outer));
}

/**
 * Of two spans for the same work, one inside the other, the outer stays: a retriever's has the last word. But a span round
 * several model calls or agents only leads them, and one of no particular kind says less than what it wraps.
 */
function findNested(steps: readonly Step[], matching: readonly Chosen[]): Step[] {
  const chosen = new Map<SpanNode, Chosen>(matching.map((one) => [one.top, one]));
  const enclosing = new Map<SpanNode | undefined, Chosen | undefined>();
  const members = new Map<Chosen, Step[]>();
  for (const step of steps) {
    const [outer, own] = [enclosing.get(step.parent), chosen.get(step)];
    const isActor = step.kind === "tool" || step.kind === "agent" || step.isSubAgent;
    enclosing.set(step, own ?? (isActor ? undefined : outer));
    if (!outer || !(own || (step.kind === "agent" && outer.label.kind === "agent"))) continue;
    if (!members.has(outer)) members.set(outer, []);
    members.get(outer)?.push(step);
  }
  return [...members].flatMap(([outer, inside]) => {
    const same = inside.flatMap((step) => chosen.get(step) ?? []).filter((inner) => isSameWork(outer, inner));
    if (same.length === 0) return [];
    const { kind } = outer.label;
    const leads = (kind === "model" || kind === "agent") && inside.length > 1;
    return leads || (isPlain(outer) && !same.every(isPlain)) ? [outer.top] : same.map(({ top }) => top);
  });
}

/** OpenLLMetry puts an empty span for a LangGraph agent beside the one that holds its work. */
function findHollow(steps: readonly Step[], matching: readonly Chosen[]): Step[] {
  const parents = above(steps);
  const agents = matching.filter(({ label }) => label.kind === "agent");
  const keyOf = ({ top, label }: Chosen): string => `${top.parent?.span.id} ${label.name}`;
  const graphs = new Set(agents.filter(({ top }) => top.isSubAgent).map(keyOf));
  return agents.filter((one) => !parents.has(one.top) && graphs.has(keyOf(one))).map(({ top }) => top);
}
