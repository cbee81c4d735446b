import { isJsonObject } from "@crivo/core/values/json";
import type { Attributes } from "../span.ts";
import { firstOf, firstText, objectsIn, parsed, parsedIfStructured, textOf } from "./attributes.ts";

export type RequestedCall = { id?: string; name: string; arguments?: unknown };

/** Every convention's messages are brought to this form, in which a tool's result is a message of its own. */
export type Message = { role: string; content?: unknown; calls: RequestedCall[]; answers?: string };

const ROLES = new Map([
  ["human", "user"],
  ["ai", "assistant"],
  ["model", "assistant"],
  ["developer", "system"],
]);

export function roleOf(value: unknown, fallback: string): string {
  const role = textOf(value)?.toLowerCase() ?? fallback;
  return ROLES.get(role) ?? role;
}

export function requestedCall(id: unknown, name: unknown, args: unknown): RequestedCall {
  return { id: textOf(id), name: textOf(name) ?? "unknown", arguments: parsedIfStructured(args) };
}

/** Reads a call as the GenAI conventions, any version of Vercel's SDK or OpenAI write it. */
export function readCall(call: Attributes): RequestedCall {
  const called = isJsonObject(call.function) ? call.function : call;
  return requestedCall(
    firstOf(call, "id", "toolCallId"),
    firstOf(called, "name", "toolName"),
    firstOf(called, "arguments", "input", "args"),
  );
}

/** Reads `[{role, parts}]` of the GenAI conventions and `[{role, content}]` of Vercel's SDK. */
export function readMessages(value: unknown, defaultRole: string): Message[] | undefined {
  const list = parsed(value);
  if (list === undefined) return undefined;
  if (!Array.isArray(list)) return [{ role: defaultRole, content: list, calls: [] }];
  return objectsIn(list).flatMap((message) => readMessage(message, defaultRole));
}

export function readMessage(message: Attributes, defaultRole: string): Message[] {
  const role = roleOf(message.role, defaultRole);
  const body = firstOf(message, "parts", "content");
  const calls = objectsIn(parsed(message.tool_calls)).map(readCall);
  if (!Array.isArray(body)) {
    return [
      { role, content: body, calls, answers: role === "tool" ? firstText(message, "tool_call_id", "id") : undefined },
    ];
  }

  const texts: string[] = [];
  const results: Message[] = [];
  for (const part of objectsIn(body)) {
    const type = textOf(part.type) ?? "text";
    if (type === "tool_call" || type === "tool-call") calls.push(readCall(part));
    else if (type === "tool_call_response" || type === "tool-result") results.push(readResult(part));
    else if (type === "text") texts.push(firstText(part, "content", "text") ?? "");
    else if (type !== "reasoning") texts.push(`[${type}]`);
  }
  const content = texts.length > 0 ? texts.join("\n") : undefined;
  return results.length > 0 && content === undefined && calls.length === 0
    ? results
    : [...results, { role, content, calls }];
}

function readResult(part: Attributes): Message {
  const result = firstOf(part, "response", "result", "output");
  // Vercel's SDK wraps a result with its type.
  const isWrapped = part.type === "tool-result" && isJsonObject(result) && "type" in result && "value" in result;
  return {
    role: "tool",
    content: isWrapped ? result.value : result,
    calls: [],
    answers: firstText(part, "id", "toolCallId"),
  };
}

export function systemMessage(content: unknown): Message[] {
  if (content === undefined) return [];
  return readMessage({ content: Array.isArray(parsed(content)) ? parsed(content) : content }, "system");
}
