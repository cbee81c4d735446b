import { type Execution, readExecution } from "../executions/execution.ts";
import { isFilled, quote } from "../messages/fields.ts";
import { type Checked, refuse } from "../values/issues.ts";
import { isJsonObject } from "../values/json.ts";
import { EXECUTION_LAYOUT } from "./execution-layout.ts";
import { Translation } from "./formats/translation.ts";
import type { Layout, OwnIds } from "./layout.ts";
import { asChat, completeChat, findChatIssues, isMessage, joinMessages } from "./read-chat.ts";
import { readRecords } from "./read-records.ts";
import { type Reading, withReading } from "./reading.ts";

/** What other tools call an input, an output or a conversation. */
const STRAY_CONTENT =
  /(^|[_. ])(inputs?|outputs?|questions?|answers?|prompts?|responses?|completions?|quer(y|ies)|requests?|repl(y|ies)|conversations?|transcripts?|dialog(ue)?s?|history|turns|chat|contents?|messages?|choices)$|^(inputs?|outputs?)\./i;

/** For records that don't name their own. */
export type ExecutionDefaults = { agent?: string; version?: string; environment?: string };

/** No line means the file as a whole. */
export type FileExecution = Checked<Execution> & { line?: number; file?: string };

/** The one reader behind every way of importing: a file's executions in the form that is stored, or their issues. */
export async function* readExecutions(
  bytes: AsyncIterable<Uint8Array>,
  fileName: string,
  defaults: ExecutionDefaults,
  reading?: Reading,
): AsyncGenerator<FileExecution> {
  const layout = withReading(executionLayout(defaults), { translation: new Translation(defaults), ...reading });
  for await (const record of joinMessages(readRecords(bytes, fileName, layout), layout)) {
    const checked = record.ok ? toExecution(record.value, defaults) : record;
    // Nobody has said that such a file is in Crivo's terms, so its `answer` may well be its output.
    const isUnvouched = record.ok && record.hasDerivedId && !layout.map;
    yield {
      ...(isUnvouched && checked.ok ? refuseHalf(checked.value) : checked),
      line: record.line,
      ...(record.file && { file: record.file }),
    };
  }
}

export function executionLayout({ agent, version, environment }: ExecutionDefaults): Layout {
  const ownIds: OwnIds = {
    contentFields: ["input", "output", "final_output", "messages"],
    // The same rows by another version are other runs.
    identify: (record) =>
      asChat(record) || isMessage(record) ? undefined : { agent, version, environment, ...record },
    allowsEqual: true,
  };
  return { ...EXECUTION_LAYOUT, defaultedFields: agent ? ["agent"] : [], ownIds };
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

function refuseHalf(execution: Execution): Checked<Execution> {
  const { input, output, ...others } = execution;
  const fields = input === undefined || output === undefined ? findStrayContent(others) : [];
  return fields.length > 0 ? refuse("", "record.stray_half", { fields }) : { ok: true, value: execution };
}

function findStrayContent(record: Record<string, unknown>): string[] {
  return Object.keys(record)
    .filter((key) => STRAY_CONTENT.test(key) && isFilled(record[key]))
    .map(quote);
}
