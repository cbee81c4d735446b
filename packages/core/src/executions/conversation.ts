import { parseEmbedded, quote } from "../messages/fields.ts";
import { hasOutcome, type Result } from "../messages/message.ts";
import { OpenCalls } from "../messages/open-calls.ts";
import { readMessage } from "../messages/read-message.ts";
import { toText } from "../values/json.ts";
import type { Execution, ToolCall } from "./execution.ts";
import { gapOf, keepFirstGaps, type TrajectoryGap } from "./trajectory-gap.ts";

/** One message, in whatever form it came. A tool's result is joined to its call. */
export type Turn = { role: string; text: string; tool_calls: ToolCall[] };

export type Transcript = { turns: Turn[]; gaps: TrajectoryGap[] };

/** Stands in a turn's text for what was not understood, so that nobody takes the turn for whole. */
const UNREAD_MARK = "[not read]";

/** The execution's messages as turns, or undefined if it recorded none. */
export function readConversation({ messages }: Pick<Execution, "messages">): Turn[] | undefined {
  return messages && readTranscript(messages).turns;
}

export function readTranscript(messages: readonly unknown[]): Transcript {
  const turns: Turn[] = [];
  const gaps: TrajectoryGap[] = [];
  const open = new OpenCalls();
  const made: { call: ToolCall; index: number }[] = [];
  let lastSpoken = -1;

  for (const [index, given] of messages.entries()) {
    const { role, text = "", calls, results, unread } = readMessage(given);
    for (const issue of unread) gaps.push(gapOf("unreadable", "gap.message", { index: String(index), issue }));
    // A tool that the provider runs is answered in the message that calls it.
    for (const call of calls) {
      made.push({ call, index });
      if (!hasOutcome(call)) open.add(call);
    }
    for (const result of results.flatMap((one) => splitAmong(one, open.size))) {
      if (open.answer(result)) continue;
      gaps.push(gapOf("call_missing", "gap.call_missing", { index: String(index) }));
      turns.push(toTurnWithoutCall(result));
    }
    if (text) lastSpoken = index;
    const shown = unread.length > 0 ? `${text}\n${UNREAD_MARK}`.trimStart() : text;
    if (shown || calls.length > 0 || results.length === 0) turns.push({ role, text: shown, tool_calls: calls });
  }

  for (const { call, index } of made.filter(({ call }) => !hasOutcome(call))) {
    // A run may stop at a call. One that went on had the result, so something was left out of the record.
    const kind = index < lastSpoken ? "result_skipped" : "result_missing";
    gaps.push(gapOf(kind, "gap.no_result", { tool: quote(call.name), index: String(index) }));
  }
  return { turns, gaps: keepFirstGaps(gaps) };
}

/** ShareGPT answers calls that were made together with one list. */
function splitAmong(whole: Result, waiting: number): Result[] {
  if (waiting < 2 || whole.id !== undefined || whole.name !== undefined || typeof whole.result !== "string")
    return [whole];
  const list = parseEmbedded(whole.result);
  return Array.isArray(list) && list.length === waiting ? list.map((result) => ({ result })) : [whole];
}

/** A result that names its tool shows that the tool was called. */
function toTurnWithoutCall({ name, ...result }: Result): Turn {
  if (name !== undefined) return { role: "tool", text: "", tool_calls: [{ name, ...result }] };
  return { role: "tool", text: toText(result.error ?? result.result ?? ""), tool_calls: [] };
}
