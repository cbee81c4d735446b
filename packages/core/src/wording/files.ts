import { count, list, number, oneOf, t, when, words } from "./template.ts";

const quoted = (p: { text: string }): string => JSON.stringify(p.text);
const names = (p: { names: string[] }): string => p.names.map((name) => `"${name}"`).join(" or ");
const columns = (p: { columns: string[] }): string => `Its columns are: ${p.columns.join(", ")}`;
const agentHint = (p: { names: string[]; may_map: boolean }): string =>
  p.may_map && p.names.includes("agent") ? "; or give one agent for every row (--agent)" : "";
const HOW_TO_MAP = "Map columns to fields (--map FIELD=COLUMN, or mapping.yaml beside files of cases or runs)";
const most = (p: { most: number }): string => p.most.toLocaleString("en-US");

/** What is wrong with a file, or with a record or a definition that one may hold. Most follow a line or a field. */
export const FILES = {
  "file.not_utf8":
    'is not UTF-8 text; save it as UTF-8 (in a spreadsheet, "CSV UTF-8"), or unpack it if it is compressed',
  "file.oversize": t`the record that starts here is larger than the limit of ${number("mib")} MiB`,
  "file.unrecognised": t`has no field named ${names}. ${columns}. ${() => HOW_TO_MAP}`,
  "csv.no_column": t`was read as a table, and its header has no column named ${names}. ${columns}${when("may_map", `. ${HOW_TO_MAP}`)}${agentHint}${when("may_derive", "; --map id= derives ids from content")}`,
  "map.unknown_field": t`can't be mapped to "${"name"}", which is no field. The fields are: ${list("known")}`,
  "map.whole_and_member": t`can't be mapped to both "${"field"}" and "${"name"}"`,
  "map.nothing_at": t`no record has anything at ${names}. ${columns}`,
  "map.not_object": 'must be a JSON object of fields and their columns, such as {"input": "Question"}',
  "map.too_many": "must map at most 200 fields",
  "map.time_zone": "must be a time zone, such as UTC, Europe/Lisbon or +01:00",
  "workbook.old":
    "is an old Excel workbook (.xls) or one with a password; save it as .xlsx without a password, or as CSV UTF-8",
  "workbook.other":
    "is an archive or a spreadsheet that is not .xlsx, such as .ods, .numbers or .xlsb; save it as .xlsx or CSV UTF-8, or unpack it",
  "workbook.damaged": t`can't be opened as a workbook (${"cause"}); save it again as .xlsx, or as CSV UTF-8`,
  "workbook.too_large": t`is a workbook of more than ${number("mib")} MiB${when("is_unpacked", " when unpacked")}; save the sheet as CSV UTF-8`,
  "workbook.many_cells": t`spans more than ${most} cells, counting empty ones that are formatted; save the sheet as CSV UTF-8`,
  "workbook.which_sheet": t`has the sheets ${list("known")}; choose one (--sheet)`,
  "workbook.no_sheet": t`has nothing in a sheet named "${"name"}". Its sheets are ${list("known")}`,
  "workbook.tall_header": "the header has cells merged over several rows; give each column a heading in one row",
  "workbook.holdout_sheet":
    "must be given, since the sheet's name mentions the holdout; or name the sheet after a split",
  "csv.column_twice": t`the header has two columns named "${"name"}"`,
  "csv.whole_and_member": t`the header has both "${"field"}" and "${"name"}"`,
  "csv.unclosed_quote": "a quote that opens in this row is not closed",
  "csv.width": t`has ${count("fields", "field")} where the header has ${number("width")}${when("is_wider", "; put text that holds the separator in double quotes")}`,
  "csv.beside": t`can't be given beside ${"field"}`,
  "csv.no_heading": t`column ${number("column")} has a value but no heading`,
  "cell.not_boolean": t`${quoted} is neither true nor false`,
  "cell.rounded": t`${quoted} is a long number that a spreadsheet has rounded; export the column as text`,
  "cell.not_json": t`must hold JSON, with double quotes around keys and text; it holds ${quoted}`,
  "cell.error": t`holds the error ${"text"}, which a formula left; correct it`,
  "cell.not_calculated": "holds a formula that was never calculated; open the workbook in a spreadsheet and save it",
  "cell.tools": t`${quoted} could be one tool or several; put commas between tools, or write a JSON list such as ["find order"]`,
  "cell.no_zone": t`${quoted} must be a time with its zone, such as 2026-01-31T09:30:00Z; or give the file's time zone (--time-zone)`,
  "cell.clock_change": t`${quoted} comes twice or never in ${"zone"}, whose clocks change then; write it with its offset`,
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
  "record.totals": t`${quoted} looks like a row of totals or a note; remove it, or if it is a record, give it another id or more text`,
  "record.no_id_or_content": t`has no id, and no ${names} to derive one from`,
  "record.asks_the_same": t`asks the same as line ${number("line")}; remove one of them, or give the file a column of ids`,
  "record.spelled_twice": t`is ${quoted} here and "${"other"}" on line ${number("line")}; spell them alike, or if they are two, import them from separate files`,
  "record.lacks_id": t`is missing, though the record on line ${number("line")} has one`,
  "record.stray_content": t`has no input, output or messages, but has ${list("fields")}; map those that hold them, as in --map input=COLUMN`,
  "record.stray_half": t`lacks an input or an output, but has ${list("fields")}; map those that hold them, as in --map output=COLUMN`,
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
