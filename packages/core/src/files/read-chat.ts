import { readConversation } from "../executions/conversation.ts";
import type { Execution } from "../executions/execution.ts";
import { digestOf } from "../values/digest.ts";
import type { Fault } from "../values/faults.ts";
import { isJsonObject } from "../values/json.ts";
import { describeOversize, type FileRecord, faultyRecord, type Layout } from "./layout.ts";

type Fields = Record<string, unknown>;

const ROLES: unknown[] = ["system", "developer", "user", "assistant", "tool", "function"];
const THOUGHTS: unknown[] = ["thinking", "redacted_thinking"];

/** A chat message, as opposed to an execution that happens to have a field named `role`. */
function isMessage(value: unknown): boolean {
  if (!isJsonObject(value) || !ROLES.includes(value.role) || "agent" in value || "messages" in value) return false;
  return "content" in value || !("id" in value);
}

/** Turns each JSON list that starts with a chat message into one record, `{messages: [...]}`. */
export async function* joinMessages(records: AsyncIterable<FileRecord>, layout: Layout): AsyncGenerator<FileRecord> {
  let chat: { line: number; messages: unknown[]; size: number } | undefined;
  let list: number | undefined;
  const close = (): FileRecord[] => {
    if (!chat) return [];
    const { line, messages, size } = chat;
    chat = undefined;
    const isOversize = size > layout.maxRecordBytes;
    return [isOversize ? faultyRecord(line, describeOversize(layout)) : { ok: true, line, value: { messages } }];
  };

  for await (const record of records) {
    if (!record.ok) {
      yield record;
      continue;
    }
    if (record.list !== list) {
      yield* close();
      list = record.list;
      if (list !== undefined && isMessage(record.value)) chat = { line: record.line, messages: [], size: 0 };
    }
    if (chat && isJsonObject(record.value) && typeof record.value.role === "string") {
      chat.size += JSON.stringify(record.value).length;
      if (chat.size <= layout.maxRecordBytes) chat.messages.push(record.value);
    } else if (chat) {
      yield faultyRecord(record.line, 'is in a list of chat messages, and has no "role"');
    } else if (isMessage(record.value) && !("id" in (record.value as Fields))) {
      yield faultyRecord(record.line, 'is a single chat message; put each conversation in {"messages": [...]}');
    } else {
      yield record;
    }
  }
  yield* close();
}

/** A record with both an id and an agent is an execution, and is stored as it is, as the API would store it. */
export function isChat({ id, agent, messages }: Fields): boolean {
  return messages !== undefined && messages !== null && (id == null || agent == null);
}

/** With a role that is not understood, the input or the output would be read from the wrong message, or from none. */
export function findChatFaults({ messages = [] }: Execution): Fault[] {
  if (!messages.length) return [{ field: "messages", message: "must not be empty" }];
  const index = messages.findIndex(({ role }) => !ROLES.includes(role));
  return index < 0 ? [] : [{ field: `messages[${index}].role`, message: `must be one of ${ROLES.join(", ")}` }];
}

/** Gives a checked chat what an execution has: Anthropic's `system` as a message, an input and an output. */
export function completeChat({ system, ...chat }: Execution): Execution {
  const messages = [...(system ? [{ role: "system", content: system }] : []), ...(chat.messages ?? [])];
  const spoken = messages.map(({ content, ...message }) => ({
    ...message,
    content: Array.isArray(content) ? content.filter((block) => !THOUGHTS.includes(block?.type)) : content,
  }));
  const turns = readConversation({ messages: spoken })?.filter(({ text }) => text) ?? [];
  const input = turns.find(({ role }) => role === "user")?.text;
  const output = turns.findLast(({ role }) => role === "assistant")?.text;
  return { ...(input && { input }), ...(output && { output }), ...chat, messages };
}

/** The agent, version and environment are part of the content: the same talk by another version is another run. */
export function deriveChatId({ id: _, ...content }: Execution): string {
  return `chat-${digestOf(content).slice(0, 32)}`;
}
