import { isDeepStrictEqual } from "node:util";
import { firstOf, isFilled } from "@crivo/core/messages/fields";
import { readPart } from "@crivo/core/messages/read-part";
import { isJsonObject } from "@crivo/core/values/json";
import { textOf } from "../../conventions/attributes.ts";
import type { Message } from "../../conventions/messages.ts";
import { isMessage, isMessageList, toMessages } from "./messages.ts";

type State = Record<string, unknown>;

/** What LangChain's own chains and tutorials call a run's question and its answer, the likeliest first. */
const QUESTION_KEYS = ["input", "question", "user_input", "user_message", "user_query", "message", "query", "prompt"];
const ANSWER_KEYS = ["answer", "output", "response", "reply", "generation"];
const FINAL_KEY = /^final_?(answer|output|response|reply|report|result|summary|text)$/i;
const STRUCTURED_KEYS = ["structured_response", "structuredResponse"];

export function isCommand(value: unknown): value is State {
  return isJsonObject(value) && (value.lg_name === "Command" || ("goto" in value && "update" in value));
}

/** What a node or a tool wrote to the state: its output, or the updates of the `Command`s that it returned. */
export function updatesIn(output: unknown): unknown[] {
  const list = Array.isArray(output) && output.some(isCommand) ? output : [output];
  return list.map((one) => (isCommand(one) ? one.update : one));
}

export function messagesIn(state: unknown): Message[] {
  if (isMessage(state) || isMessageList(state)) return toMessages(state);
  return isJsonObject(state) ? toMessages(state.messages ?? Object.values(state).find(isMessageList)) : [];
}

export function hasStructuredAnswer(state: unknown): boolean {
  return isJsonObject(state) && firstOf(state, ...STRUCTURED_KEYS) !== undefined;
}

/** What was asked, without the earlier turns. Undefined if nothing marks one part of the state as that. */
export function findQuestion(state: unknown): unknown {
  if (typeof state === "string") return state;
  if (Array.isArray(state) && state.length > 0 && state.every((part) => isJsonObject(part) && readPart(part))) {
    return toMessages({ content: state })[0]?.content;
  }
  const messages = messagesIn(state);
  const said = messages.findLast(({ role }) => role === "user");
  if (!isJsonObject(state) || (said && said === messages.at(-1) && "messages" in state)) return said?.content;
  const named = QUESTION_KEYS.map((key) => state[key]).find(isFilled);
  if (named !== undefined) return isMessage(named) || Array.isArray(named) ? (findQuestion(named) ?? named) : named;
  const [only, ...others] = Object.values(state);
  return said?.content ?? (typeof only === "string" && others.length === 0 ? only : undefined);
}

/**
 * A graph returns its whole state, which on a thread holds earlier turns too, so only what its nodes wrote in this run
 * can be its answer. Null if they wrote none. `before` is the state that they began with.
 */
export function findGraphAnswer(state: unknown, updates: readonly unknown[], before: unknown): unknown {
  if (!isJsonObject(state)) return isMessageList(state) ? findLastWord(state) : state;
  const keys = new Set(updates.flatMap((update) => (isJsonObject(update) ? Object.keys(update) : [])));
  // OpenInference leaves out the key of an update that has only one, if it holds text.
  const texts = new Set(updates.filter((update) => typeof update === "string"));
  // It does the same with `output`, whatever that holds.
  if (isDeepStrictEqual(updates.at(-1), state.output)) keys.add("output");
  const isWritten = (key: string): boolean => state[key] != null && (keys.has(key) || texts.has(state[key] as string));

  const isAnswer = (key: string): boolean => isWritten(key) && state[key] !== "";
  const final = [...STRUCTURED_KEYS, ...Object.keys(state).filter((key) => FINAL_KEY.test(key))].find(isAnswer);
  if (final) return findAnswer(state[final]);

  const [earlier, messages] = [messagesIn(before), messagesIn(state)];
  const isOld = earlier.length === messages.length && earlier.at(-1)?.content === messages.at(-1)?.content;
  const word = isOld ? null : findLastWord(state);
  // Of a message and a field, the one that was written last.
  const named = ANSWER_KEYS.find(isAnswer);
  const writesIt = (update: unknown): boolean =>
    named !== undefined && (isJsonObject(update) ? named in update : update === state[named]);
  const last = updates.findLast((update) => writesIt(update) || messagesIn(update).length > 0);
  if (named && (word === null || writesIt(last))) return findAnswer(state[named]);
  if (word !== null) return word;
  // Beside messages stand routes, counters and the like.
  if ("messages" in state) return null;
  const written = Object.entries(state).filter(([key, value]) => isWritten(key) && !isMessageList(value));
  return written.length > 1 ? Object.fromEntries(written) : findAnswer(written[0]?.[1] ?? null);
}

/** What a chain or a function returned. Data stays whole, unless it only wraps the answer or repeats the input. */
export function findAnswer(output: unknown, input?: unknown): unknown {
  if (isMessage(output) || isMessageList(output)) return findLastWord(output);
  // A provider's whole response, or its chunks, of which the model's own span has the answer.
  const [first] = [output].flat();
  if (isJsonObject(first) && /^(chat\.completion(\.chunk)?|response)$/.test(textOf(first.object) ?? ""))
    return undefined;
  if (!isJsonObject(output)) return output;
  if ("raw" in output && "parsed" in output) return output.parsed;
  const given = new Set(isJsonObject(input) ? Object.values(input) : [input]);
  const isState =
    isMessageList(output.messages) || QUESTION_KEYS.some((key) => isFilled(output[key]) && given.has(output[key]));
  if (!isState) return Object.keys(output).length === 1 ? (output.output ?? output) : output;
  const named = firstOf(output, ...STRUCTURED_KEYS, "final_answer", ...ANSWER_KEYS, "result", "text");
  if (named !== undefined) return findAnswer(named);
  return isMessageList(output.messages) ? findLastWord(output) : output;
}

/** The last message unless it is the user's. A tool that returns directly has the last word. */
function findLastWord(state: unknown): unknown {
  const last = messagesIn(state).at(-1);
  if (last?.role !== "assistant" && last?.role !== "tool") return null;
  return last.content === "" && last.calls.length > 0 ? null : (last.content ?? null);
}
