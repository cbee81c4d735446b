import { readTranscript } from "../../executions/conversation.ts";
import { readMessage } from "../../messages/read-message.ts";
import { issueAt } from "../../values/issues.ts";
import { phrase } from "../../wording/phrase.ts";
import { type FileRecord, invalidRecord } from "../layout.ts";
import { joinMessages } from "../read-chat.ts";
import { readPlain } from "../read-plain.ts";
import { readAnswer, readQuestion } from "./exchange.ts";
import type { FileFormat, Source } from "./format.ts";
import { attempt, RAW_LAYOUT, readRows } from "./read-rows.ts";
import { compact, Row, RowError } from "./row.ts";
import { usageOf } from "./steps.ts";
import type { Translation } from "./translation.ts";

const AGENT = "openai";
const MAX_SECONDS = 1e11;
const OUTCOMES: Record<string, string> = { completed: "success", failed: "error" };

const asItems = (value: unknown, role: string): unknown[] =>
  typeof value === "string" ? [{ role, content: value }] : [value ?? []].flat();

/** A line of a batch's results has its Response under `response.body`. */
function findResponse(row: Row): Row | undefined {
  return [row, row.row("response"), row.row("response").row("body")].find((one) => one.text("object") === "response");
}

/** A request of a batch that got no Response. */
function findBatchError(row: Row): string | undefined {
  if (!row.has("custom_id", "response")) return undefined;
  const errors = [row.row("error"), row.row("response").row("body").row("error")];
  return errors.map((error) => error.text("message", "code")).find((text) => text !== undefined);
}

function toExecution(row: Row, translation: Translation): object {
  const agent = translation.options.agent ?? AGENT;
  const failure = findBatchError(row);
  if (failure !== undefined) return { id: row.need("id"), agent, outcome: "error", errors: [failure] };
  const response = findResponse(row);
  if (!response) throw new RowError(issueAt("object", "format.not_response"));
  // OpenAI does not return the input, so it is there only if whoever saved the Response put it beside.
  const given = response.get("input") ?? row.get("input") ?? row.row("request").get("input");
  if (given === undefined) translation.note("no_input");
  const [instructions, output, usage] = [response.get("instructions"), response.list("output"), response.row("usage")];
  const [started, ended] = [response.number("created_at"), response.number("completed_at")];
  if (started !== undefined && !(started > 0 && started < MAX_SECONDS))
    throw new RowError(issueAt("created_at", "format.not_seconds"));
  const { turns, gaps } = readTranscript(output);
  return {
    id: response.need("id"),
    agent,
    ...compact({
      outcome: OUTCOMES[response.text("status") ?? ""],
      input: readQuestion(given),
      output: readAnswer(output.length > 0 ? output : undefined),
      started_at: started ? new Date(started * 1000).toISOString() : undefined,
      latency_ms: started && ended ? Math.round((ended - started) * 1000) : undefined,
      conversation_id: response.row("conversation").text("id"),
      messages: [...asItems(instructions, "system"), ...asItems(given, "user"), ...output],
      trajectory_gaps: gaps,
      usage: usageOf(usage.number("input_tokens"), usage.number("output_tokens")),
      errors: [response.row("error").text("message") ?? []].flat(),
      stop_reason: response.row("incomplete_details").text("reason"),
      metadata: compact({ ...response.row("metadata").fields, model: response.text("model") }),
    }),
    tool_calls: turns.flatMap((turn) => turn.tool_calls),
  };
}

export const OPENAI_RESPONSES: FileFormat = {
  name: "OpenAI Responses",
  recognises: ({ row }) => findResponse(row) !== undefined || findBatchError(row) !== undefined,
  gives: { executions: (source) => readRows(source, (row) => toExecution(row, source.translation)) },
};

function isItem(row: Row): boolean {
  const isOwnPart = (part: Row): boolean => /^(input|output)_(text|image|file)$/.test(part.text("type") ?? "");
  const type = row.text("type") ?? "";
  if (type === "reasoning") return row.has("summary");
  return row.rows("content").some(isOwnPart) || (/_call(_output)?$/.test(type) && row.hasAny("call_id", "status"));
}

/** The API lists items newest first unless asked otherwise, and a page does not say which it is. */
function readPage(page: Row): unknown[] {
  if (page.get("has_more") === true) throw new RowError(issueAt("has_more", "format.more_items"));
  const items = page.list("data");
  const roles = items.map((item) => readMessage(item).role);
  const opens = (role: string | undefined): boolean => role !== "assistant" && role !== "tool";
  if (items.length < 2 || opens(roles[0]) !== opens(roles.at(-1))) return opens(roles[0]) ? items : items.toReversed();
  throw new RowError(issueAt("data", "format.item_order"));
}

/** A record that keeps a run's items under a key, or its input and its new items apart. */
function findItems(row: Row): unknown[] | undefined {
  if (row.rows("items").some(isItem)) return row.list("items");
  const input = row.get("input");
  if (row.has("messages") || input === undefined || !row.rows("output").some(isItem)) return undefined;
  return [...asItems(input, "user"), ...row.list("output")];
}

/** Each list is a conversation, and is then read as any chat is. */
async function* readItems({ file, translation }: Source): AsyncGenerator<FileRecord> {
  const layout = { ...RAW_LAYOUT, listKey: "executions", otherListKeys: [] };
  for await (const record of joinMessages(readPlain(file, layout), layout, () => true)) {
    if (!record.ok) {
      yield record;
      continue;
    }
    const [row, agent] = [new Row(record.value), translation.options.agent ?? AGENT];
    const messages = findItems(row);
    // It keeps its other fields, and is left to take the import's agent so that it is read as a chat.
    const others = Object.entries(row.fields).filter(
      ([key]) => !(row.has("items") ? ["items"] : ["input", "output"]).includes(key),
    );
    if (messages) yield { ...record, value: { ...Object.fromEntries(others), messages } };
    else if (!row.hasAny("data", "messages")) yield invalidRecord(record.line, phrase("chat.single_message"));
    else yield* attempt(record.line, () => ({ agent, messages: row.get("messages") ?? readPage(row) }));
  }
}

export const OPENAI_ITEMS: FileFormat = {
  name: "OpenAI Responses items",
  recognises: ({ row }) => isItem(row) || findItems(row) !== undefined,
  gives: { executions: readItems },
};
