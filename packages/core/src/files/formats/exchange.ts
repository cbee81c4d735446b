// What a traced function took and returned is seldom just the question and the answer.
import { firstName } from "../../messages/fields.ts";
import type { Message } from "../../messages/message.ts";
import { isKnownRole, readMessage } from "../../messages/read-message.ts";
import { isJsonObject } from "../../values/json.ts";
import { compact } from "./row.ts";

/** Keys that only wrap an answer. Any other single key, such as `sentiment`, is part of a structured one. */
const ANSWER_KEY = /^(final_?)?(outputs?|answer|result|response|reply|text|content|completion|generation|message)$/i;

const REQUEST_KEY =
  /^(input|model|instructions|tools|tool_choice|parallel_tool_calls|temperature|top_p|max_output_tokens|reasoning|text|stream|store|previous_response_id)$/;

const isMessage = (value: unknown): boolean => isJsonObject(value) && isKnownRole(readMessage(value).role);

/** The messages in a model's prompt or reply, or in a graph's state, wherever these tools keep them. */
export function findMessages(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) {
    // LangChain sends a batch of one prompt, and LangGraph takes a message as a role and a text.
    if (value.length === 1 && Array.isArray(value[0]) && !isPair(value[0])) return findMessages(value[0]);
    const items = value.map((item) => (isPair(item) ? { role: item[0], content: item[1] } : item));
    return items.some(isMessage) ? items.filter(isJsonObject) : undefined;
  }
  if (!isJsonObject(value)) return undefined;
  const { messages, choices, generations, input, output, contents } = value;
  const [reply] = [choices ?? generations ?? []].flat(3);
  if (isJsonObject(reply) && (reply.message ?? reply.text) != null)
    return [reply.message ?? { role: "assistant", content: reply.text }];
  if (messages != null) return findMessages(Array.isArray(messages) ? messages : [messages]);
  // Data too may have a `role` or `parts`.
  if (isMessage(value) && ("content" in value || readMessage(value).role === "assistant")) return [value];
  return [output, input, contents].flatMap((inner) => (Array.isArray(inner) ? [findMessages(inner)] : []))[0];
}

function isPair(item: unknown): item is [string, string] {
  return (
    Array.isArray(item) &&
    item.length === 2 &&
    item.every((one) => typeof one === "string") &&
    isKnownRole(String(item[0]))
  );
}

/** Langfuse's decorator records a call as `{args, kwargs}`. */
export function withoutSignature(value: unknown): unknown {
  if (!isJsonObject(value) || Object.keys(value).length !== 2) return value;
  const { args, kwargs } = value;
  if (!Array.isArray(args) || !isJsonObject(kwargs)) return value;
  if (args.length === 0) return kwargs;
  return args.length === 1 && Object.keys(kwargs).length === 0 ? args[0] : value;
}

/** The user's last words, the only argument, or else all of them. */
export function readQuestion(given: unknown): unknown {
  const value = withoutSignature(given);
  const asked = readAll(value)?.findLast(({ role, text }) => role === "user" && text);
  // Beside a question, messages are the turns before it.
  if (asked) return (isJsonObject(value) && firstName(value, "question", "query", "input")) || asked.text;
  if (!isJsonObject(value)) return value ?? undefined;
  // A request to a model has its settings beside the words, and LangChain gives it a batch of one prompt.
  const words = "model" in value && Object.keys(value).every((key) => REQUEST_KEY.test(key)) ? value.input : undefined;
  if (typeof words === "string") return words;
  const filled = Object.values(compact(value) ?? {}).flatMap((one) => (one === value.prompts ? one : [one]));
  if (filled.length === 0) return undefined;
  return filled.length === 1 && typeof filled[0] === "string" ? filled[0] : value;
}

/** `input` tells a chain's state, which repeats it, from a structured answer. */
export function readAnswer(value: unknown, input?: unknown): unknown {
  if (isJsonObject(value) && value.structured_response != null) return value.structured_response;
  const messages = readAll(value);
  if (messages) {
    const last = messages.findLast(({ role, text, calls }) => role !== "system" && (text || calls.length > 0));
    if (last?.role === "assistant" && last.calls.length === 0) return last.text;
    const beside = isJsonObject(value) ? Object.keys(value).find((key) => ANSWER_KEY.test(key)) : undefined;
    const text = beside && beside !== "content" && (value as Record<string, unknown>)[beside];
    return typeof text === "string" && text ? text : undefined;
  }
  if (!isJsonObject(value)) return value ?? undefined;
  const keys = Object.keys(compact(value) ?? {});
  if (keys.length === 0) return undefined;
  const answers = keys.filter((key) => ANSWER_KEY.test(key));
  const isState = isJsonObject(input) && keys.some((key) => !ANSWER_KEY.test(key) && key in input);
  const [answer] = answers.length === 1 && (keys.length === 1 || isState) ? answers : [];
  return answer ? readAnswer(value[answer]) : value;
}

function readAll(value: unknown): Message[] | undefined {
  return findMessages(value)?.map((message) => readMessage(message));
}
