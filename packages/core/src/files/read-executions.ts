import { type Execution, readExecution } from "../executions/execution.ts";
import { isFilled, quote } from "../messages/fields.ts";
import { type Checked, refuse } from "../values/issues.ts";
import { isJsonObject } from "../values/json.ts";
import { EXECUTION_LAYOUT } from "./execution-layout.ts";
import { asChat, completeChat, findChatIssues, joinMessages } from "./read-chat.ts";
import { readRecords } from "./read-records.ts";

/** A spreadsheet's last row, which a default agent would make an execution of. */
const TOTALS = /^(grand |sub)?(total|sum|average|mean)s?:?$/i;

/** What other tools call an input, an output or a conversation. */
const STRAY_CONTENT =
  /(^|[_. ])(inputs?|outputs?|questions?|answers?|prompts?|responses?|completions?|quer(y|ies)|requests?|repl(y|ies)|conversations?|transcripts?|dialog(ue)?s?|history|turns|chat|contents?|messages?)$|^(inputs?|outputs?)\./i;

/** For records that don't name their own. */
export type ExecutionDefaults = { agent?: string; version?: string; environment?: string };

/** No line means the file as a whole. */
export type FileExecution = Checked<Execution> & { line?: number };

/** The one reader behind every way of importing: a file's executions in the form that is stored, or their issues. */
export async function* readExecutions(
  bytes: AsyncIterable<Uint8Array>,
  fileName: string,
  defaults: ExecutionDefaults,
): AsyncGenerator<FileExecution> {
  const layout = { ...EXECUTION_LAYOUT, defaultedFields: defaults.agent ? ["agent"] : [] };
  for await (const record of joinMessages(readRecords(bytes, fileName, layout), layout)) {
    yield record.ok ? { ...toExecution(record.value, defaults), line: record.line } : record;
  }
}

function toExecution(record: unknown, { agent, version, environment }: ExecutionDefaults): Checked<Execution> {
  if (!isJsonObject(record)) return readExecution(record);
  const chat = asChat(record);
  const filled = {
    ...(chat ?? record),
    agent: record.agent ?? agent ?? null,
    version: record.version ?? record.system_version ?? version ?? null,
    environment: record.environment ?? environment ?? null,
  };
  if (record.agent == null && typeof record.id === "string" && TOTALS.test(record.id)) {
    return refuse("id", "record.totals", { id: record.id });
  }
  if (!chat) {
    const checked = readExecution(filled);
    // One that names its agent was written for Crivo, and its own fields may be meant for a prompt.
    const strays = checked.ok && record.agent == null && lacksContent(checked.value) ? findStrayContent(record) : [];
    if (strays.length === 0) return checked;
    return refuse("", "record.stray_content", { fields: strays });
  }

  if (filled.agent === null) return refuse("agent", "chat.no_agent");
  const checked = readExecution({ ...filled, id: record.id ?? "chat" });
  if (!checked.ok) return checked;
  const issues = findChatIssues(checked.value);
  if (issues.length) return { ok: false, issues };
  // Read again, since moving `system` into the messages nests it deeper.
  return readExecution(completeChat(checked.value, record.id != null));
}

/** Whether it has nothing that a judge or a reviewer would read as the run. */
export function lacksContent({ input, output, messages, tool_calls }: Execution): boolean {
  return [input, output, messages, tool_calls].every((field) => field === undefined);
}

function findStrayContent(record: Record<string, unknown>): string[] {
  return Object.keys(record)
    .filter((key) => STRAY_CONTENT.test(key) && isFilled(record[key]))
    .map(quote);
}
