import { exceedsJsonDepth, isJsonObject, parseJson } from "../values/json.ts";
import type { Execution, ToolCall } from "./execution.ts";

type Message = Record<string, unknown>;

/** One message in a form common to OpenAI's and Anthropic's. A tool's result is joined to its call. */
export type Turn = { role: string; text: string; tool_calls: ToolCall[] };

/** Anthropic's blocks, also those of the tools that it runs itself, such as `mcp_tool_use` and `web_search_tool_result`. */
const isCall = ({ type }: Message): boolean => typeof type === "string" && type.endsWith("tool_use");
const isResult = ({ type }: Message): boolean => typeof type === "string" && type.endsWith("tool_result");

/** The execution's messages as turns, or undefined if it recorded none. */
export function readConversation(execution: Pick<Execution, "messages">): Turn[] | undefined {
  if (!execution.messages) return undefined;
  const turns: Turn[] = [];
  const unanswered: ToolCall[] = [];

  // Some agents reuse call ids, so a result answers the oldest open call with its id.
  const answer = (id: unknown, outcome: Pick<ToolCall, "result" | "error">): void => {
    const index = unanswered.findIndex((call) => (call.id ?? undefined) === (id ?? undefined));
    const [call] = index < 0 ? [] : unanswered.splice(index, 1);
    if (call) Object.assign(call, outcome);
    else turns.push({ role: "tool", text: textOf(outcome.error ?? outcome.result), tool_calls: [] });
  };

  for (const message of execution.messages) {
    if (message.role === "tool" || message.role === "function") {
      answer(message.tool_call_id, { result: message.content });
      continue;
    }
    const text = textOf(message.content) || textOf(message.refusal);
    const turn = { role: message.role, text, tool_calls: callsIn(message) };
    // A tool that the provider runs is answered in the message that calls it.
    unanswered.push(...turn.tool_calls);
    const results = objectsIn(message.content).filter(isResult);
    for (const { tool_use_id, is_error, content } of results) {
      answer(tool_use_id, is_error === true ? { error: content ?? "error" } : { result: content });
    }
    if (turn.text || turn.tool_calls.length || !results.length) turns.push(turn);
  }
  return turns;
}

/** The calls as recorded, else as read from the messages. Undefined is "not recorded"; an empty list is "no calls". */
export function readToolCalls(execution: Pick<Execution, "messages" | "tool_calls">): ToolCall[] | undefined {
  return execution.tool_calls ?? readConversation(execution)?.flatMap((turn) => turn.tool_calls);
}

function objectsIn(value: unknown): Message[] {
  return Array.isArray(value) ? value.filter(isJsonObject) : [];
}

function callsIn(message: Message): ToolCall[] {
  const requests = [...objectsIn(message.tool_calls), ...objectsIn([message.function_call])];
  const openai = requests.map((request) => {
    if (isJsonObject(request.custom)) return toCall(request.id, request.custom.name, request.custom.input);
    const called = isJsonObject(request.function) ? request.function : request;
    return toCall(request.id, called.name, readArguments(called.arguments));
  });
  const anthropic = objectsIn(message.content)
    .filter(isCall)
    .map((block) => toCall(block.id, block.name, block.input));
  return [...openai, ...anthropic];
}

function toCall(id: unknown, name: unknown, args: unknown): ToolCall {
  return { ...(typeof id === "string" && { id }), name: typeof name === "string" ? name : "", arguments: args };
}

/** OpenAI sends arguments as JSON text. Text that is not JSON is what the agent really wrote, so it stays. */
function readArguments(value: unknown): unknown {
  if (typeof value !== "string") return value;
  try {
    const parsed = parseJson(value);
    return exceedsJsonDepth(parsed) ? value : parsed;
  } catch {
    return value;
  }
}

function textOf(content: unknown): string {
  if (content === null || content === undefined) return "";
  if (typeof content === "string") return content;
  if (Array.isArray(content)) return content.map(textOf).filter(Boolean).join("\n");
  if (!isJsonObject(content) || typeof content.type !== "string") return JSON.stringify(content);
  if (typeof content.text === "string") return content.text;
  if (typeof content.refusal === "string") return content.refusal;
  return isCall(content) || isResult(content) ? "" : `[${content.type}]`;
}
