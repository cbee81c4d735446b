// Open models write their calls into the text of a message, and datasets keep them so.

import { isJsonObject } from "../values/json.ts";
import { parseEmbedded, quote } from "./fields.ts";
import { type Piece, textPiece, unreadPiece } from "./message.ts";
import { readCall, readResult } from "./read-call.ts";

/** How other models and prompts mark a call. After a backtick, the marker is only being talked about. */
const OTHER_MARKER = new RegExp(
  `(?<!\`)(${[
    /<function[= ]|<function_?calls?>|<tool_(use|calls|code)>|<tool_call |<TOOLCALL>|<\w{1,20}:tool_call>|<invoke name=/,
    /\[TOOL_CALLS\]|<[|｜](python_tag|tool.calls?|START_ACTION)|\bto=functions\.|```tool_(code|call)/,
    // ReAct, in text and in JSON.
    /\nAction Input:|(?<!"Final Answer",\s{0,20})"action_input"/,
    // Llama's calls in Python.
    /^\s*\[[\w.]{1,100}\((\w{1,100}=|\)[,\]])/,
  ]
    .map(({ source }) => source)
    .join("|")})`,
);
/** Parts or a whole message that were saved as text, in JSON or as Python prints them. */
const SAVED_AS_TEXT = /^\s*(\[\s*)?\{/;
const CALL_KEY = /["'](tool|function)[-_]?(call|use)s?["'](?!\s*:\s*(null|None|\[\]))/i;
/** Llama's form: the whole text is one call. */
const BARE_CALL =
  /^\s*(?:```(?:json)?\s*)?(?:\[\s*)?\{\s*(?:"type"\s*:\s*"function"\s*,\s*)?"(?:name|tool|tool_name)"\s*:\s*"[^"]{1,200}"\s*,\s*"(arguments|args|parameters)"/;

/** An agent's text, with each call in Hermes' form, `<tool_call>{"name", "arguments"}</tool_call>`, taken out. */
export function readWrittenCalls(text: string): Piece[] {
  const pieces = splitByTag(text, "tool_call", readCallsInJson);
  const marker =
    OTHER_MARKER.exec(text)?.[0].trim() ??
    BARE_CALL.exec(text)?.[1] ??
    (SAVED_AS_TEXT.test(text) ? CALL_KEY.exec(text)?.[0] : undefined);
  return marker ? [...pieces, unreadPiece("unread.call_marker", { marker: quote(marker) })] : pieces;
}

/** Agents that write their calls as text or code get the results back as the user's words. */
export function findWrittenObservation(text: string): Piece[] {
  const marker = /^\s*(Observation:|<(?:tool|function)_results?>)/.exec(text)?.[1];
  return marker ? [unreadPiece("unread.result_marker", { marker: quote(marker) })] : [];
}

/** One call or a list of them, as JSON text. */
export function readCallsInJson(text: unknown): Piece[] {
  const calls = parseEmbedded(text);
  if (typeof calls === "string") return [unreadPiece("unread.call_not_json")];
  return [calls].flat().map((call) => readCall(call));
}

/** The results in a text that begins with Hermes' `<tool_response>`; undefined for any other. */
export function readWrittenResults(text: unknown): Piece[] | undefined {
  if (typeof text !== "string" || !/^\s*<tool_response>/.test(text)) return undefined;
  return splitByTag(text, "tool_response", (inside) => {
    const result = parseEmbedded(inside);
    const isNamed = isJsonObject(result) && "name" in result && "content" in result;
    return [readResult(isNamed ? result : { result })];
  });
}

/** A tag that is never closed runs to the next one, since a model may be stopped at the closing tag. */
function splitByTag(text: string, tag: string, read: (inside: string) => Piece[]): Piece[] {
  if (!text.includes(`<${tag}>`)) return [textPiece(text)];
  const [before = "", ...blocks] = text.split(new RegExp(`(?<!\`)<${tag}>`));
  const said = (words: string): Piece[] => (words.trim() ? [textPiece(words.trim())] : []);
  return [
    ...said(before),
    ...blocks.flatMap((block) => {
      const [inside = "", ...after] = block.split(`</${tag}>`);
      return [...read(inside.trim()), ...said(after.join(""))];
    }),
  ];
}
