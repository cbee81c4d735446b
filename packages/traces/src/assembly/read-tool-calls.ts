import type { Execution, ToolCall } from "@crivo/core/executions/execution";
import { gapOf, keepFirstGaps, type TrajectoryGap } from "@crivo/core/executions/trajectory-gap";
import { quote } from "@crivo/core/messages/fields";
import { type Call, hasOutcome, type Result } from "@crivo/core/messages/message";
import { OpenCalls } from "@crivo/core/messages/open-calls";
import { canonicalJson } from "@crivo/core/values/json";
import { parsedIfStructured } from "../conventions/attributes.ts";
import { type Message, UNNAMED } from "../conventions/messages.ts";
import type { SpanNode, Step } from "../senders/sender.ts";
import { findRepeats } from "./find-repeats.ts";
import { above } from "./tree.ts";

/** How many open requests are compared with a tool span that has no call id. */
const MAX_CANDIDATES = 50;

type Timed = { at: number; call: ToolCall; hidesOutcome?: boolean };
/** `asked` is when its model call began: a streamed call may be run before the reply ends. */
type Request = Timed & { call: Call; asked: number; isRun?: true };

/**
 * A call that a model asked for and the span that ran it are one call. Calls in a prompt belong to earlier turns, so
 * only replies count. The gaps say why there may be more: a reply that is unreadable or was not recorded.
 */
export function readToolCalls(steps: readonly Step[]): Pick<Execution, "tool_calls" | "trajectory_gaps"> {
  const models = steps.filter(({ kind }) => kind === "model");
  const speakers = models.length > 0 ? models : steps.filter(({ kind }) => kind === "agent");
  // Two instrumentations may each wrap the same call.
  const wrappers = above(speakers.filter(({ reply }) => reply));
  const innermost = speakers.filter((step) => !wrappers.has(step));
  const requests = innermost
    .flatMap(({ span, reply }) =>
      callsIn(reply ?? []).map((call): Request => ({ at: span.end_us, asked: span.start_us, call })),
    )
    .sort(byTime);
  addResultsFromPrompts(requests, speakers, wrappers);

  const runs = listRuns(steps);
  const byId = Map.groupBy(requests, ({ call }) => call.id);
  const byName = Map.groupBy(requests, ({ call }) => call.name);
  const calls: Timed[] = [...requests];
  // All that ids can join come first, so that a name takes only what is left.
  const taken = runs.map(({ call }) => take(call.id === undefined ? undefined : byId.get(call.id)?.find(isOpen)));
  for (const [index, run] of runs.entries()) {
    const request = taken[index] ?? take(findByName(run, byName));
    if (!request) calls.push(run);
    else {
      const { id, name, arguments: args, result, error } = request.call;
      const { call } = run;
      // A request that only an agent's span records is known as late as that span's end.
      request.at = Math.min(request.at, run.at);
      request.hidesOutcome = run.hidesOutcome;
      Object.assign(request.call, call, {
        id: id ?? call.id,
        name: call.name === UNNAMED ? name : call.name,
        arguments: args ?? call.arguments,
        result: call.result ?? result,
        error: call.error ?? error,
      });
    }
  }

  const isPaused = steps.some(({ isPause }) => isPause);
  const gaps = keepFirstGaps([
    ...innermost.flatMap((step) => findReplyGaps(step, runs.length > 0)),
    ...(calls.some(({ call }) => call.name === UNNAMED) ? [gapOf("unreadable", "gap.unnamed_span")] : []),
    ...requests
      .filter(({ isRun, call }) => !isRun && !hasOutcome(call) && !isPaused)
      .map(({ call }) => gapOf("result_missing", "gap.no_span", { tool: quote(call.name) })),
    ...calls
      .filter(({ call, hidesOutcome }) => hidesOutcome && !hasOutcome(call))
      .map(({ call }) => gapOf("result_missing", "gap.span_without_result", { tool: quote(call.name) })),
  ]);
  return {
    tool_calls: calls.length > 0 || gaps.length === 0 ? calls.sort(byTime).map(({ call }) => call) : undefined,
    trajectory_gaps: gaps.length > 0 ? gaps : undefined,
  };
}

/** The calls that have spans. The inner of two spans for one call fills in what the outer leaves out. */
function listRuns(steps: readonly Step[]): (Timed & { call: Call })[] {
  const repeats = findRepeats(steps);
  const inner = new Map([...repeats].map(([repeat, original]) => [original, repeat]));
  const runs = steps.flatMap((step) => {
    const { span, call, output, error } = step;
    if (!call || repeats.has(step)) return [];
    const last = inner.get(step);
    const hidesOutcome = step.hidesOutcome || last?.hidesOutcome;
    const told = {
      arguments: call.arguments ?? last?.call?.arguments,
      result: output === undefined ? last?.output : output,
    };
    return [{ at: span.start_us, call: { ...call, ...told, error: error ?? last?.error }, hidesOutcome }];
  });
  return runs.sort(byTime);
}

/** Copies, each with its result if the reply has that too, as for a tool that the provider runs. */
function callsIn(reply: readonly Message[]): Call[] {
  const open = new OpenCalls();
  return reply.flatMap(({ calls, answers }) => {
    if (answers) open.answer(answers);
    const copies = calls.map((call) => ({ ...call }));
    for (const call of copies) open.add(call);
    return copies;
  });
}

/** Where tools have spans, those list the calls even if no reply was recorded. A model call that failed has no reply. */
function findReplyGaps({ kind, span, reply, error }: Step, hasToolSpans: boolean): TrajectoryGap[] {
  if (reply?.length) {
    const issues = reply.flatMap(({ unread = [] }) => unread);
    return issues.map((issue) => gapOf("unreadable", "gap.reply", { span: span.id, issue }));
  }
  if (hasToolSpans || (kind === "model" && error)) return [];
  return [gapOf("not_recorded", "gap.no_replies")];
}

function byTime(a: Timed, b: Timed): number {
  return a.at - b.at;
}

const isOpen = ({ isRun }: Request): boolean => !isRun;

function take(request: Request | undefined): Request | undefined {
  if (request) request.isRun = true;
  return request;
}

/**
 * The oldest open request for that tool, preferring one with the same arguments. Some frameworks run a call under an id
 * of their own, so where the two ids differ the arguments must not, and the request must have come first.
 */
function findByName({ at, call: run }: Timed, byName: Map<string, Request[]>): Request | undefined {
  const open = byName.get(run.name)?.filter(isOpen) ?? [];
  const args = canonicalJson(run.arguments);
  const isRenamed = ({ call }: Request): boolean => Boolean(run.id && call.id);
  const mayBe = (request: Request): boolean => !isRenamed(request) || request.asked <= at;
  const candidates = open.slice(0, MAX_CANDIDATES).filter(mayBe);
  return (
    candidates.find(({ call }) => canonicalJson(call.arguments) === args) ??
    candidates.find((request) => !isRenamed(request) || run.arguments === undefined)
  );
}

/** Where tools have no spans, their results show in the prompt of the next model call. */
function addResultsFromPrompts(requests: readonly Request[], speakers: readonly Step[], wrappers: Set<SpanNode>): void {
  const keyOf = ({ id, name }: Result): string => (id === undefined ? `tool ${name}` : `id ${id}`);
  const unanswered = requests.filter(({ call }) => !hasOutcome(call));
  const open = Map.groupBy(unanswered, ({ call }) => keyOf(call));
  for (const step of speakers.toSorted((a, b) => a.span.start_us - b.span.start_us)) {
    const prompt = step.prompt ?? [];
    for (const { answers } of prompt.slice(prompt.findLastIndex(({ role }) => role === "assistant") + 1)) {
      // Without an id, a result that an outer span repeats would be taken for the next call's.
      if (!answers || (answers.id === undefined && wrappers.has(step))) continue;
      const waiting = open.get(keyOf(answers));
      const request = waiting?.[0] && waiting[0].at < step.span.end_us ? waiting.shift() : undefined;
      if (request) Object.assign(request.call, { result: parsedIfStructured(answers.result), error: answers.error });
    }
  }
}
