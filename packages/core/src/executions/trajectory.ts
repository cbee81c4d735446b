import { canonicalJson, isJsonObject } from "../values/json.ts";
import { asData } from "../values/read-value.ts";
import type { ToolCall } from "./execution.ts";

/** `{}` is set: it is what JSON makes of a JavaScript error. */
const isSet = (error: unknown): boolean => (Array.isArray(error) ? error.length > 0 : Boolean(error));

/** OpenAI's messages have no place for a tool's error, so frameworks put it in the result, as `Error: …` or `{error}`. */
export function hasFailed(call: ToolCall): boolean {
  return isMarkedFailed(call) || tellsOfFailure(call.result);
}

/** `isError` is MCP's. */
function isMarkedFailed({ error, isError, is_error, status }: Record<string, unknown>): boolean {
  return (
    isSet(error) || isError === true || is_error === true || (typeof status === "string" && /^error$/i.test(status))
  );
}

/** How runtimes and frameworks begin the text that they give a model in place of a result. */
const ERROR_OPENING =
  /^\s*(error(:| (executing|invoking|calling|running|while)\b)|an error occurred\b|[\w.]{0,80}(error|exception):|traceback \(most|mcp error\b|<tool_use_error>)/i;
/** A dict as Python prints it, with a mark of failure before anything nested. */
const PRINTED_FAILURE = /^\{[^{[]*('status': 'error'|'error': ('[^']|["{]|True)|'(success|ok)': False)/;

/** In a message, a result is text or blocks of text, whatever the tool returned. */
function tellsOfFailure(result: unknown): boolean {
  const [block] = Array.isArray(result) ? result : [result];
  const told = isJsonObject(block) && block.type === "text" ? (block.text ?? block.content) : result;
  // Parsing every result would slow ingest.
  const data = typeof told === "string" && /error[":]|"(success|ok)": ?false/i.test(told) ? asData(told) : told;
  if (typeof data === "string") return ERROR_OPENING.test(data) || PRINTED_FAILURE.test(data);
  if (!isJsonObject(data)) return false;
  // A traced LangChain tool returns its whole message.
  const message = data.type === "tool" ? data.data : data.lc && data.kwargs;
  if (isJsonObject(message) && isMarkedFailed(message)) return true;
  // Gemini takes only an object for a result, so whatever else a tool returns is wrapped.
  if (Object.keys(data).length === 1 && tellsOfFailure(data.result ?? data.output)) return true;
  if (data.success === false || data.ok === false) return true;
  return isMarkedFailed(data) || (typeof data.type === "string" && data.type.endsWith("tool_result_error"));
}

/** Whether a call's name is the tool's, alone or after a namespace as in `mcp__crm__refund` or `crm.refund`. */
export function namesTool(name: string, tool: string): boolean {
  return name === tool || (name.endsWith(tool) && /(__|[./:])$/.test(name.slice(0, -tool.length)));
}

/** The failed calls that no later call of the same tool made good. */
export function findUnrecovered(calls: readonly ToolCall[]): ToolCall[] {
  const lastSuccess = new Map(calls.flatMap((call, index) => (hasFailed(call) ? [] : [[call.name, index] as const])));
  return calls.filter((call, index) => hasFailed(call) && index > (lastSuccess.get(call.name) ?? -1));
}

/**
 * The tools that got the same call and gave the same result more than `maxRepeats` times. Polling with changing results
 * is not a loop.
 */
export function findLoops(calls: readonly ToolCall[], maxRepeats: number): string[] {
  const repeated = [...Map.groupBy(calls, ({ name }) => name).values()].filter(({ length }) => length > maxRepeats);
  const alike = Map.groupBy(repeated.flat(), (call) =>
    canonicalJson([call.name, call.arguments, call.result, call.error]),
  );
  return [...alike.values()].flatMap((group) => (group.length > maxRepeats && group[0] ? group[0].name : []));
}
