import { firstOf } from "@crivo/core/messages/fields";
import { isJsonObject } from "@crivo/core/values/json";
import { objectsIn } from "../../conventions/attributes.ts";
import { type Message, readMessage } from "../../conventions/messages.ts";
import type { Attributes } from "../../span.ts";

const MESSAGE_TYPE = /^(human|ai|system|tool|(AI|Human|System|Tool)Message(Chunk)?)$/;
const ROLE = /^(user|human|assistant|ai|system|developer)$/;

/** Data may have a `role` or a `type` too, so this asks for more than the reader of messages does. */
export function isMessage(value: unknown): boolean {
  if (!isJsonObject(value)) return false;
  const { lc, id, type, data, role } = value;
  const label = lc !== undefined && Array.isArray(id) ? id.at(-1) : type;
  if (typeof label === "string" && MESSAGE_TYPE.test(label)) {
    return [value, data, value.kwargs].some((fields) => isJsonObject(fields) && "content" in fields);
  }
  return (
    typeof role === "string" && (role === "tool" || ROLE.test(role)) && ("content" in value || "tool_calls" in value)
  );
}

function isPair(value: unknown): value is [string, unknown] {
  return Array.isArray(value) && value.length === 2 && typeof value[0] === "string" && ROLE.test(value[0]);
}

export function isMessageList(value: unknown): boolean {
  return Array.isArray(value) && (isMessage(value.at(-1)) || isPair(value.at(-1)));
}

/** LangChain takes one message or several, each of which may be bare text or a pair of role and content. */
export function toMessages(value: unknown, defaultRole = "user"): Message[] {
  const list = Array.isArray(value) && !isPair(value) ? value : [value];
  return list.flatMap((one) => {
    if (isPair(one)) return readMessage({ role: one[0], content: one[1] }, defaultRole);
    return one == null ? [] : readMessage(typeof one === "string" ? { content: one } : one, defaultRole);
  });
}

/** A model's prompt as LangChain gives it, in a batch of one, or as a provider's client is given it. */
export function readPrompt(request: unknown): Message[] | undefined {
  const isRequest = isJsonObject(request) && !isMessage(request);
  const given = isRequest ? firstOf(request, "messages", "input", "prompts", "prompt", "contents") : request;
  const [first] = Array.isArray(given) ? given : [];
  const prompt = toMessages(Array.isArray(first) && !isPair(first) ? first : given);
  const system = isRequest ? firstOf(request, "system", "instructions") : undefined;
  if (prompt.length === 0) return undefined;
  return system === undefined ? prompt : [...readMessage({ content: system }, "system"), ...prompt];
}

/** LangChain's generations, a provider's response, or the answer alone. */
export function readReply(response: unknown): Message[] | undefined {
  if (response == null) return undefined;
  const { generations, choices, output } = isJsonObject(response) ? response : ({} as Attributes);
  const alternatives = objectsIn([generations ?? choices].flat(2)).flatMap(
    (one) => firstOf(one, "message", "text") ?? [],
  );
  if (alternatives.length > 0) return toMessages(alternatives, "assistant");
  const items = Array.isArray(output) ? output : [response].flat();
  const isSpoken =
    typeof response === "string" || (items.length > 0 && items.every((one) => isMessage(one) || isResponsesItem(one)));
  return isSpoken ? toMessages(items, "assistant") : [{ role: "assistant", content: response, calls: [] }];
}

function isResponsesItem(value: unknown): boolean {
  return (
    isJsonObject(value) && typeof value.type === "string" && /^(reasoning|message|mcp_\w+|\w+_call)$/.test(value.type)
  );
}
