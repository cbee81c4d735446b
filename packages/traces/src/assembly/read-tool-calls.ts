import type { ToolCall } from "@crivo/core/executions/execution";
import { canonicalJson } from "@crivo/core/values/json";
import { parsedIfStructured } from "../conventions/attributes.ts";
import type { RequestedCall } from "../conventions/messages.ts";
import { errorOf } from "../conventions/read-span.ts";
import type { Step } from "./read-dialogue.ts";
import { above } from "./tree.ts";

/** How many open requests are compared with a tool span that has no call id. */
const MAX_CANDIDATES = 50;

type Timed = { at: number; call: ToolCall };
type Request = Timed & { call: RequestedCall; isRun?: true };

/**
 * A call that a model asked for and the span that ran it are one call. Calls in a prompt belong to earlier turns, so
 * only replies count. Undefined when the trace has no tool span and doesn't record what its models replied.
 */
export function readToolCalls(steps: readonly Step[]): ToolCall[] | undefined {
  const models = steps.filter(({ kind }) => kind === "model");
  const speakers = models.length > 0 ? models : steps.filter(({ kind }) => kind === "agent");
  // Two instrumentations may each wrap the same call.
  const wrappers = above(speakers.filter(({ content }) => content.reply));
  const requests = speakers
    .filter((step) => !wrappers.has(step))
    .flatMap(({ span, content }) =>
      (content.reply ?? []).flatMap(({ calls }) =>
        calls.map((call): Request => ({ at: span.end_us, call: { ...call } })),
      ),
    )
    .sort(byTime);
  addResultsFromPrompts(requests, speakers);

  const runs = steps
    .flatMap(({ span, content: { call, output } }) =>
      call ? [{ at: span.start_us, call: { ...call, result: output, error: errorOf(span) } }] : [],
    )
    .sort(byTime);
  const byId = Map.groupBy(requests, ({ call }) => call.id);
  const byName = Map.groupBy(requests, ({ call }) => call.name);
  const calls: Timed[] = [...requests];
  for (const run of runs) {
    const request = takeRequest(run.call, byId, byName);
    if (!request) calls.push(run);
    else {
      const { id, arguments: args, result } = request.call;
      const { call } = run;
      Object.assign(request.call, call, {
        id: id ?? call.id,
        arguments: args ?? call.arguments,
        result: call.result ?? result,
      });
    }
  }

  const isRecorded = speakers.every((step) => step.content.reply || wrappers.has(step) || errorOf(step.span));
  return calls.length > 0 || isRecorded ? calls.sort(byTime).map(({ call }) => call) : undefined;
}

function byTime(a: Timed, b: Timed): number {
  return a.at - b.at;
}

/** By id where both have one; else the oldest open request for that tool, preferring one with the same arguments. */
function takeRequest(
  run: RequestedCall,
  byId: Map<string | undefined, Request[]>,
  byName: Map<string, Request[]>,
): Request | undefined {
  let request = run.id === undefined ? undefined : byId.get(run.id)?.find(({ isRun }) => !isRun);
  if (!request) {
    const open = byName.get(run.name)?.filter(({ isRun, call }) => !isRun && !(run.id && call.id)) ?? [];
    const args = canonicalJson(run.arguments);
    request = open.slice(0, MAX_CANDIDATES).find(({ call }) => canonicalJson(call.arguments) === args) ?? open[0];
  }
  if (request) request.isRun = true;
  return request;
}

/** Where tools have no spans, their results show in the prompt of the next model call. */
function addResultsFromPrompts(requests: readonly Request[], speakers: readonly Step[]): void {
  const open = Map.groupBy(requests, ({ call }) => call.id);
  for (const { span, content } of speakers.toSorted((a, b) => a.span.start_us - b.span.start_us)) {
    const prompt = content.prompt ?? [];
    for (const { answers, content: result } of prompt.slice(
      prompt.findLastIndex(({ role }) => role === "assistant") + 1,
    )) {
      const waiting = answers === undefined ? undefined : open.get(answers);
      const request = waiting?.[0] && waiting[0].at < span.end_us ? waiting.shift() : undefined;
      if (request) request.call.result = parsedIfStructured(result);
    }
  }
}
