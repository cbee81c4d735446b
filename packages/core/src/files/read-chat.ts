import { readTranscript } from "../executions/conversation.ts";
import { hasCrashed } from "../executions/crash.ts";
import type { Execution } from "../executions/execution.ts";
import { hasFailed } from "../executions/trajectory.ts";
import { isFilled } from "../messages/fields.ts";
import { hasOutcome, type Message } from "../messages/message.ts";
import { isKnownRole, readMessage } from "../messages/read-message.ts";
import { digestOf } from "../values/digest.ts";
import { type Issue, issueAt } from "../values/issues.ts";
import { isJsonObject } from "../values/json.ts";
import { type Phrase, phrase, verbatim } from "../wording/phrase.ts";
import { firstReleaseExchange } from "./first-release-chat.ts";
import { describeOversize, type FileRecord, invalidRecord, type Layout } from "./layout.ts";

type Fields = Record<string, unknown>;
type Exchange = { input?: string; output?: string };

/** Where ShareGPT and Gemini keep a chat's messages. */
const OTHER_LIST_KEYS = ["conversations", "contents"];
const SIDES = [
  ["input", "user"],
  ["output", "assistant"],
] as const;

const hasRole = (value: unknown): boolean => isKnownRole(readMessage(value).role);

/** A chat message, as opposed to an execution that happens to have a field named `role` or `type`. */
export function isMessage(value: unknown): boolean {
  if (!isJsonObject(value) || "agent" in value || "messages" in value || !hasRole(value)) return false;
  if (!("id" in value) || "kwargs" in value || "parts" in value) return true;
  return "content" in value && ("role" in value || "additional_kwargs" in value);
}

/** Turns each JSON list that starts with a chat message into one record, `{messages: [...]}`. */
export async function* joinMessages(
  records: AsyncIterable<FileRecord>,
  layout: Layout,
  opensChat: (first: unknown) => boolean = isMessage,
): AsyncGenerator<FileRecord> {
  let chat: { line: number; messages: unknown[]; size: number } | undefined;
  let list: number | undefined;
  const close = (): FileRecord[] => {
    if (!chat) return [];
    const { line, messages, size } = chat;
    chat = undefined;
    const isOversize = size > layout.maxRecordBytes;
    return [isOversize ? invalidRecord(line, describeOversize(layout)) : { ok: true, line, value: { messages } }];
  };

  for await (const record of records) {
    if (!record.ok) {
      yield record;
      continue;
    }
    if (record.list !== list) {
      yield* close();
      list = record.list;
      if (list !== undefined && opensChat(record.value)) chat = { line: record.line, messages: [], size: 0 };
    }
    if (chat && isJsonObject(record.value) && (record.value.role ?? record.value.type ?? hasRole(record.value))) {
      chat.size += JSON.stringify(record.value).length;
      if (chat.size <= layout.maxRecordBytes) chat.messages.push(record.value);
    } else if (chat) {
      yield invalidRecord(record.line, phrase("chat.no_role"));
    } else if (isMessage(record.value) && !("id" in (record.value as Fields))) {
      yield invalidRecord(record.line, phrase("chat.single_message"));
    } else {
      yield record;
    }
  }
  yield* close();
}

/** The record with its conversation under `messages`, if it is a chat. */
export function asChat(record: Fields): Fields | undefined {
  // A record with both an id and an agent is an execution, and is stored as it is, as the API would store it.
  if (record.id != null && record.agent != null) return undefined;
  if (record.messages != null) return record;
  const key = OTHER_LIST_KEYS.find((one) => Array.isArray(record[one]) && record[one].some(hasRole));
  if (key === undefined) return undefined;
  const { [key]: messages, ...others } = record;
  return { ...others, messages };
}

/** What would have the input or the output read from the wrong message, or from none. */
export function findChatIssues(chat: Execution): Issue[] {
  const messages = (chat.messages ?? []).map((message) => readMessage(message));
  if (!messages.length) return [issueAt("messages", "issue.empty")];
  const causeAt = (index: number): Phrase => messages[index]?.unread[0] ?? verbatim("");
  const stranger = messages.findIndex(({ role }) => !isKnownRole(role));
  const wanted = SIDES.filter(([field]) => chat[field] === undefined);
  if (stranger >= 0 && wanted.length > 0)
    return [issueAt(`messages[${stranger}]`, "chat.unknown_speaker", { cause: causeAt(stranger) })];

  for (const [field, role] of wanted) {
    const index = findSpeech(messages, role, ({ text, unread }) => Boolean(text) || unread.length > 0);
    if (index >= 0 && !messages[index]?.text)
      return [issueAt(`messages[${index}]`, "chat.unread", { cause: causeAt(index), field })];
  }
  const isEmpty =
    wanted.length === SIDES.length &&
    !messages.some(({ role, text, calls }) => calls.length > 0 || (text && role !== "system"));
  return isEmpty ? [issueAt("messages", "chat.silent")] : [];
}

/** The user's first message that fits, or the agent's last. */
function findSpeech(messages: readonly Message[], role: string, fits: (message: Message) => boolean): number {
  const isWanted = (message: Message): boolean => message.role === role && fits(message);
  return role === "user" ? messages.findIndex(isWanted) : messages.findLastIndex(isWanted);
}

/** The input and the output that a chat's messages give. */
function exchangeOf({ messages: given = [], outcome }: Execution): Exchange {
  const messages = given.map((message) => readMessage(message));
  const [input, output] = SIDES.map(
    ([, role]) => messages[findSpeech(messages, role, ({ text }) => isFilled(text))]?.text,
  );
  return { ...(input && { input }), ...(output && !brokeOff(given, outcome) && { output }) };
}

/**
 * Whether the agent owed an answer when the chat ended, so that an earlier one is not its output. Good chats too end
 * in the user's thanks or in a handover, so such an ending counts only if the outcome is a crash.
 */
function brokeOff(messages: readonly unknown[], outcome: string | undefined): boolean {
  const turns = readTranscript(messages).turns.filter(({ role }) => role === "user" || role === "assistant");
  const end = turns.findLastIndex(({ role, text, tool_calls }) => role === "user" || text || tool_calls.length > 0);
  const last = turns[end];
  const call = last?.tool_calls.at(-1);
  if (last?.role === "assistant" && !call) return false;
  // Vercel's UI messages, and tools that a provider runs, put the calls, their results and the answer in one message.
  const { text, calls, results } = readMessage(messages.findLast((message) => readMessage(message).calls.length > 0));
  if (call && text && (results.length > 0 || calls.some(hasOutcome))) return false;
  const isReplyEmpty = last?.role === "user" && end < turns.length - 1;
  return isReplyEmpty || hasCrashed({ outcome }) || (call !== undefined && hasFailed(call));
}

/**
 * Gives a checked chat what an execution has: Anthropic's `system` as a message, an input, an output and an id. The
 * agent, version and environment are part of the id: the same talk by another version is another run.
 */
export function completeChat({ system, ...given }: Execution, hasOwnId: boolean): Execution {
  const messages = [...(system ? [{ role: "system", content: system }] : []), ...(given.messages ?? [])];
  const { id, ...chat } = { ...given, messages };
  const derivedId = (): string => `chat-${digestOf({ ...firstReleaseExchange(messages), ...chat }).slice(0, 32)}`;
  return { ...exchangeOf({ ...given, messages }), id: hasOwnId ? id : derivedId(), ...chat };
}

/** What the first release stored for the chat that is imported as `execution`, where its text was read otherwise. */
export function earlierImportsOf(execution: Execution): Execution[] {
  const { messages = [] } = execution;
  const [now, then] = [exchangeOf(execution), firstReleaseExchange(messages)];
  // A field that equals the derived text may also have been the record's own, so each is tried both ways.
  const forms = SIDES.filter(([field]) => execution[field] === now[field] && now[field] !== then[field]).reduce(
    (found, [field]) => found.flatMap((form) => [form, { ...form, [field]: then[field] }]),
    [execution],
  );
  return forms.slice(1);
}
