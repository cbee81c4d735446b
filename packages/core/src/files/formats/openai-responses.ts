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

/** A line of a batch's results has its Response under `response.body`. */
function findResponse(row: Row): Row | undefined {
  return [row, row.row("response"), row.row("response").row("body")].find((one) => one.text("object") === "response");
}

function toExecution(row: Row, translation: Translation): object {
  const response = findResponse(row);
  if (!response) throw new RowError(issueAt("object", "format.not_response"));
  // OpenAI does not return the input, so it is there only if whoever saved the Response put it beside.
  const given = response.get("input") ?? row.get("input") ?? row.row("request").get("input");
  if (given === undefined) translation.note("no_input");
  const [instructions, output, usage] = [response.get("instructions"), response.list("output"), response.row("usage")];
  const [started, ended] = [response.number("created_at"), response.number("completed_at")];
  if (started !== undefined && !(started > 0 && started < MAX_SECONDS))
    throw new RowError(issueAt("created_at", "format.not_seconds"));
  const asItems = (value: unknown, role: string): unknown[] =>
    typeof value === "string" ? [{ role, content: value }] : [value ?? []].flat();
  const { turns, gaps } = readTranscript(output);
  return {
    id: response.need("id"),
    agent: translation.options.agent ?? AGENT,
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
  recognises: ({ row }) => findResponse(row) !== undefined,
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

/** Each list is a conversation, and is then read as any chat is. */
async function* readItems({ file, translation }: Source): AsyncGenerator<FileRecord> {
  const layout = { ...RAW_LAYOUT, listKey: "executions", otherListKeys: [] };
  for await (const record of joinMessages(readPlain(file, layout), layout, () => true)) {
    if (!record.ok) {
      yield record;
      continue;
    }
    const [row, agent] = [new Row(record.value), translation.options.agent ?? AGENT];
    if (!row.hasAny("data", "messages")) yield invalidRecord(record.line, phrase("chat.single_message"));
    else yield* attempt(record.line, () => ({ agent, messages: row.get("messages") ?? readPage(row) }));
  }
}

export const OPENAI_ITEMS: FileFormat = {
  name: "OpenAI Responses items",
  recognises: ({ row }) => isItem(row),
  gives: { executions: readItems },
};
