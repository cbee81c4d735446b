import { count, list, number, oneOf, t, when, words } from "./template.ts";

const quoted = (p: { text: string }): string => JSON.stringify(p.text);
const names = (p: { names: string[] }): string => p.names.map((name) => `"${name}"`).join(" or ");
const columns = (p: { columns: string[] | null }): string =>
  p.columns ? `. Its columns are: ${p.columns.join(", ")}` : "";
const most = (p: { most: number }): string => p.most.toLocaleString("en-US");

/** What is wrong with a file, or with a record or a definition that one may hold. Most follow a line or a field. */
export const FILES = {
  "file.not_utf8":
    'is not UTF-8 text; save it as UTF-8 (in a spreadsheet, "CSV UTF-8"), or unpack it if it is compressed',
  "file.oversize": t`the record that starts here is larger than the limit of ${number("mib")} MiB`,
  "csv.no_column": t`was read as CSV, and its header has no column named ${names}${columns}`,
  "csv.column_twice": t`the header has two columns named "${"name"}"`,
  "csv.whole_and_member": t`the header has both "${"field"}" and "${"name"}"`,
  "csv.unclosed_quote": "a quote that opens in this row is not closed",
  "csv.width": t`has ${count("fields", "field")} where the header has ${number("width")}${when("is_wider", "; put text that holds the separator in double quotes")}`,
  "csv.beside": t`can't be given beside ${"field"}`,
  "csv.no_heading": t`column ${number("column")} has a value but no heading`,
  "cell.not_boolean": t`${quoted} is neither true nor false`,
  "cell.rounded": t`${quoted} is a long number that a spreadsheet has rounded; export the column as text`,
  "cell.not_json": t`must hold JSON, with double quotes around keys and text; it holds ${quoted}`,
  "cell.not_number": t`${quoted} is not a number`,
  "cell.ambiguous": t`${quoted} could be ${"whole"} or ${"fraction"}; write ${"whole"} or ${"fraction"}0`,
  "json.invalid": t`is not valid JSON: ${"cause"}`,
  "json.open_string": "is not valid JSON: a string is not closed by the end of this line",
  "json.unexpected": t`is not valid JSON: expected ${when("after_item", '"," or "]"', 'a record that starts with "{"')}, found ${quoted}`,
  "json.unclosed": t`the ${when("is_object", "object", "list")} that starts here is never closed; is the file cut short?`,
  "json.record_and_list": t`is both a record and a list of "${"key"}"; put it in [ ] if it is one record`,
  "json.many_containers": t`holds more than ${most} lists and objects`,
  "chat.no_role": 'is in a list of chat messages, and has no "role"',
  "chat.single_message": 'is a single chat message; put each conversation in {"messages": [...]}',
  "chat.unknown_speaker": t`${words("cause")}, so the chat's input and output can't be told`,
  "chat.unread": t`${words("cause")}, so the chat's ${"field"} can't be read`,
  "chat.silent": "have no text or tool call of the user or the agent",
  "chat.no_agent": "a chat names none, so give the import an agent (--agent)",
  "record.not_object": t`${oneOf("kind", { execution: "an execution", case: "a case", run: "a run" })} must be a JSON object`,
  "record.too_deep": t`is nested more than ${number("most")} levels deep`,
  "record.alias_differs": t`is another name for ${"field"}, and the two differ`,
  "record.totals": t`"${"id"}" looks like a row of totals; remove it, or give it an agent if it is a run`,
  "record.stray_content": t`has no input, output or messages, but has ${list("fields")}; rename those that hold them`,
  "record.contradiction": t`"${"tool"}" is both required and forbidden`,
  "record.foreign_label": t`says ${quoted}, but the row would become a label of "${"measure"}" of "${"evaluator"}". Head the column measure or evaluator and keep only the rows to import, or remove it if it names neither`,
  "import.no_content": t`No input, output, messages or tool calls in ${count("count", "execution")}, first in "${"id"}".`,
  "import.unknown_calls": t`Tool calls are unknown in ${count("count", "execution")}, first in "${"id"}": ${words("why")}`,
  "definition.name_twice": t`"${"name"}" is given twice`,
  "definition.not_in_charter": t`is not one of the charter's hard failures: ${list("known")}`,
  "definition.unusable_rule": t`can't be used: ${"cause"}${when("needs_re2", "; patterns are RE2's, which has no look-around or back-references")}`,
  "definition.never_shown": t`reads ${"name"}, which a pairwise judge is never shown. It can read ${list("known")}`,
  "definition.both_runs": "must show both runs, as in {{ a.output }} and {{ b.output }}",
};
