import { canonicalJson } from "@crivo/core/values/json";
import type { SpanNode, Step } from "../senders/sender.ts";
import { above } from "./tree.ts";

/** How many earlier calls with the same result are compared with one that may be their twin. */
const MAX_CANDIDATES = 50;

/**
 * A framework that traces by callbacks doesn't make its span the current one, so an instrumentation of the model's
 * client records the same call beside it rather than inside. The framework's span stays, since it has its place in the run.
 */
export function dropTwins(steps: readonly Step[]): Step[] {
  const models = steps.filter(({ kind }) => kind === "model");
  const wrappers = above(models);
  const inside = new Set<SpanNode | undefined>();
  for (const step of steps) if (step.parent?.kind === "model" || inside.has(step.parent)) inside.add(step);

  const single = new Map<string, Step[]>();
  const twins = new Set<Step>();
  for (const step of models.toSorted((a, b) => a.span.start_us - b.span.start_us)) {
    const result = resultOf(step);
    if (result === undefined || inside.has(step)) continue;
    const earlier = single.get(result) ?? [];
    const first = wrappers.has(step) ? undefined : earlier.find((one) => isBeside(one, step));
    if (first) {
      twins.add(step);
      first.prompt ??= step.prompt;
      first.reply ??= step.reply;
    }
    single.set(result, first ? earlier.filter((one) => one !== first) : [...earlier.slice(-MAX_CANDIDATES), step]);
  }
  return steps.filter((step) => !twins.has(step));
}

function resultOf({ tokens, reply }: Step): string | undefined {
  if (tokens?.output_tokens) return `${tokens.input_tokens} ${tokens.output_tokens}`;
  return reply && canonicalJson(reply.map(({ content, calls }) => [content || "", calls.map(({ id }) => id ?? "")]));
}

/** Calls that one instrumentation records are different calls, however alike. */
function isBeside({ span: first, sender }: Step, { span: second }: Step): boolean {
  const isOther = first.scope === undefined ? first.name !== second.name : first.scope !== second.scope;
  // A streamed call's span may end when the stream is handed over, and so before the event of its first token.
  const end_us = Math.max(first.end_us, first.events.at(-1)?.time_us ?? 0);
  return sender !== undefined && isOther && second.start_us < end_us;
}
