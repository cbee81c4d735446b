import { readTranscript } from "../../executions/conversation.ts";
import type { ToolCall } from "../../executions/execution.ts";
import type { Trajectory } from "../../executions/read-trajectory.ts";
import { gapOf } from "../../executions/trajectory-gap.ts";
import { parseEmbedded, quote } from "../../messages/fields.ts";
import { hasOutcome } from "../../messages/message.ts";
import { readMessage } from "../../messages/read-message.ts";
import { isJsonObject } from "../../values/json.ts";
import { findMessages, withoutSignature } from "./exchange.ts";
import { compact } from "./row.ts";
import type { Step } from "./steps.ts";

/**
 * A trace's calls, from its steps in order: the tools that ran, and those that a model asked for and that left no step.
 * `state` is the conversation that the run returned, which tells of its calls if its models' steps are not there.
 */
export function readStepCalls(steps: readonly Step[], state: unknown[] | undefined): Trajectory {
  const models = steps.filter(({ kind, error }) => kind === "model" && !error);
  const byId = new Map(steps.map((step) => [step.id, step]));
  const isRepeat = ({ parentId = "", name }: Step): boolean =>
    byId.get(parentId)?.kind === "tool" && byId.get(parentId)?.name === name;
  const asked = models.flatMap((step) =>
    (findMessages(step.output) ?? []).flatMap((message) => readMessage(message).calls.map((call) => ({ step, call }))),
  );
  // Before Langfuse had a type for tools, they were plain spans.
  const names = new Set(steps.some(({ kind }) => kind === "tool") ? [] : asked.map(({ call }) => call.name));
  const tools = steps.filter(
    (step) => (step.kind === "tool" && !isRepeat(step)) || (step.kind === "other" && names.has(step.name ?? "")),
  );
  if (models.length === 0 && tools.length === 0) return readLastTurn(state);

  const later = [...models.map(({ input }) => findMessages(input) ?? []), state ?? []].flat();
  const results = new Map(later.flatMap((message) => readMessage(message).results.map((one) => [one.id, one])));
  const unclaimed = Map.groupBy(tools, ({ name }) => name);
  const found = tools.map((step) => ({ at: step.startMs ?? 0, call: toCall(step) }));
  for (const { step, call } of asked) {
    if (unclaimed.get(call.name)?.shift()) continue;
    const { result, error } = (call.id && results.get(call.id)) || call;
    found.push({ at: step.startMs ?? 0, call: { ...call, ...compact({ result, error }) } });
  }
  const calls = found.sort((a, b) => a.at - b.at).map(({ call }) => call);

  const isReplyLost = ({ output }: Step): boolean =>
    typeof output !== "string" && !findMessages(output)?.every((message) => readMessage(message).unread.length === 0);
  const gaps = calls.flatMap((call) =>
    hasOutcome(call) ? [] : gapOf("result_missing", "gap.no_span", { tool: quote(call.name) }),
  );
  if (tools.length === 0 && models.some(isReplyLost)) gaps.push(gapOf("not_recorded", "gap.no_replies"));
  return { calls, gaps: gaps.slice(-10) };
}

/** Earlier turns' calls were earlier runs'. A lone reply says nothing of what came before it. */
function readLastTurn(state: unknown[] = []): Trajectory {
  const request = state.findLastIndex((message) => readMessage(message).role === "user");
  if (request < 0) return { calls: [], gaps: [gapOf("not_recorded", "gap.not_recorded")] };
  const { turns, gaps } = readTranscript(state.slice(request));
  return { calls: turns.flatMap(({ tool_calls }) => tool_calls), gaps };
}

function toCall({ name = "tool", input, output, error, endMs }: Step): ToolCall {
  const returned = unwrap(output, "output") ?? null;
  // LangGraph catches a tool's exception, and returns a message that says so.
  const [message] = isJsonObject(returned) ? readMessage(returned).results : [];
  const outcome = message ? compact({ result: message.result, error: message.error }) : { result: returned };
  const written = unwrap(withoutSignature(input), "input");
  const parsed = parseEmbedded(written);
  return {
    name,
    arguments: isJsonObject(parsed) ? parsed : withoutSignature(input),
    ...(error ? { error } : (endMs !== undefined || returned !== null) && outcome),
  };
}

function unwrap(value: unknown, key: string): unknown {
  return isJsonObject(value) && key in value && Object.keys(value).length === 1 ? value[key] : value;
}
