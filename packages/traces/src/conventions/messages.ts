import { firstOf } from "@crivo/core/messages/fields";
import { type Call, hasOutcome, type Result } from "@crivo/core/messages/message";
import { readMessage as readAnyMessage } from "@crivo/core/messages/read-message";
import { readPart } from "@crivo/core/messages/read-part";
import { isJsonObject } from "@crivo/core/values/json";
import { type Phrase, phrase } from "@crivo/core/wording/phrase";
import { parsed, parsedIfStructured, textOf } from "./attributes.ts";

/** Core's reading of a message, in which a tool's result is a message of its own and a structured answer stays data. */
export type Message = { role: string; content?: unknown; calls: Call[]; answers?: Result; unread?: Phrase[] };

/** The call that a tool span ran. */
export function requestedCall(id: unknown, name: unknown, args: unknown): Call {
  return { id: textOf(id), name: textOf(name) ?? UNNAMED, arguments: parsedIfStructured(args) };
}

export const UNNAMED = "unknown";

/** A list of messages, or one, as JSON text or as data. Anything else is the content of one message. */
export function readMessages(value: unknown, defaultRole: string): Message[] | undefined {
  const given = parsed(value);
  if (given === undefined) return undefined;
  if (Array.isArray(given)) {
    return given.flatMap((one) => readMessage(typeof one === "string" ? { content: one } : one, defaultRole));
  }
  if (isJsonObject(given) && firstOf(given, "role", "parts") !== undefined) return readMessage(given, defaultRole);
  // Nothing says whether the part that was cut off held a call.
  const isCut = typeof given === "string" && /^\s*\[\s*\{/.test(given);
  return readMessage({ content: given }, defaultRole).map((message) =>
    isCut ? { ...message, unread: [phrase("unread.cut")] } : message,
  );
}

export function readMessage(given: unknown, defaultRole: string): Message[] {
  const { role, text, calls, results, unread } = readAnyMessage(given, defaultRole);
  const body = isJsonObject(given) ? given.content : undefined;
  const content = isJsonObject(body) && text === JSON.stringify(body) ? body : text;
  const own = { role: role === "developer" ? "system" : role, content, calls, unread };
  const toMessage = (answers: Result): Message => ({ role: "tool", content: answers.result, calls: [], answers });
  const answers = results.map(toMessage);
  if (calls.length === 0)
    return answers.length > 0 && content === undefined && !unread.length ? answers : [...answers, own];
  const inline = calls.filter(hasOutcome).map(({ arguments: _, ...result }) => toMessage(result));
  return [own, ...inline, ...answers];
}

/** Content that is flattened into one attribute. A list of parts is written as JSON; any other text is the text itself. */
export function partsOrText(content: unknown): unknown {
  const parts = parsedIfStructured(content);
  return Array.isArray(parts) && parts.some((part) => isJsonObject(part) && readPart(part)?.length) ? parts : content;
}

export function systemMessage(content: unknown): Message[] {
  return content === undefined ? [] : readMessage({ content: partsOrText(content) }, "system");
}
