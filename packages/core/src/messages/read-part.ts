import { listAttachments, writeReference } from "../attachments/reference.ts";
import { isJsonObject } from "../values/json.ts";
import { type Phrase, phrase } from "../wording/phrase.ts";
import { firstName, firstOf, isFilled, quote } from "./fields.ts";
import { findUnreadKeys, mayHoldCall, resemblesCall } from "./find-unread-keys.ts";
import { type Fields, hasOutcome, type Piece, textPiece, unreadPiece } from "./message.ts";
import { readCall, readResult } from "./read-call.ts";

/** Undefined when the part is not what its type or key promised. */
type Reader = (part: Fields, type: string) => Piece[] | undefined;

/** Its reference if Crivo has its bytes, and else its kind. */
function nameFile(part: unknown, kind: string): string {
  return listAttachments(part).map(writeReference).join("\n") || `[${kind}]`;
}

const asNothing: Reader = () => [];
const asFile: Reader = (part, type) => [textPiece(firstName(part, "transcript") ?? nameFile(part, type))];
const asCall: Reader = (part) => [readCall(part)];
// Anthropic's result needs no content, as for a tool that returns nothing.
const asResult: Reader = (part, type) => [readResult(type === "tool_result" ? { content: null, ...part } : part)];

const asText: Reader = (part) => {
  const text = firstOf(part, "text", "content", "value", "refusal");
  if (text === undefined)
    return Object.keys(part).every((key) => key === "type" || !isFilled(part[key])) ? [] : undefined;
  // OpenAI's Assistants API nests the text once more.
  const inner = isJsonObject(text) ? text.value : text;
  return typeof inner === "string" ? [textPiece(inner), ...findUnreadKeys(part)] : undefined;
};

/** A tool that OpenAI defines, such as `web_search_call`. One that OpenAI also runs has no `call_id`, and no answer. */
const asBuiltInCall: Reader = (part, type) => {
  const fallback = {
    name: type.replace(/_call$/, ""),
    arguments: firstOf(part, "action", "actions", "operation", "queries", "code"),
  };
  const piece = readCall({ ...part, result: firstOf(part, "result", "results", "outputs") }, fallback);
  const isOver = part.call_id == null && part.status === "completed";
  if (piece.kind === "call" && isOver && !hasOutcome(piece.call)) piece.call.result = { status: part.status };
  return [piece];
};

/** OpenAI's Agents SDK names such a call after its type, and keeps the item itself in `providerData`. */
const asHostedCall: Reader = (part) => {
  const item = isJsonObject(part.providerData) ? part.providerData : {};
  const type = firstName(part, "name");
  const name = type?.startsWith("mcp_") ? firstName(item, "name") : type?.replace(/_call$/, "");
  if (name === undefined) return undefined;
  return asBuiltInCall({ ...item, ...part, name, result: part.output }, name);
};

/** Parts and items that have a `type`. The first match reads it. */
const BY_TYPE: [RegExp, Reader][] = [
  [/^(text|input_text|output_text|refusal)$/, asText],
  [
    /^(thinking|thought|redacted_thinking|compaction|reasoning([-_](text|content|file))?)$/,
    (part) => findUnreadKeys(part),
  ],
  [/^((input|output)_)?(image|audio|video|file|document)(_url|_file)?$/, asFile],
  [/^(blob|uri|media|search_result|container_upload|text-plain)$/, asFile],
  [
    /^(step-start|reference|source(-url|-document)?|(tool|function)[-_]approval[-_](request|response)|mcp_list_tools)$/,
    asNothing,
  ],
  // An application's own data, in Vercel's UI messages.
  [/^data-./, (part) => (resemblesCall(part) ? [mayHoldCall("data")] : [])],
  // OpenAI records an MCP call that needs approval as a request, a response and, if it was approved, the call.
  [/^mcp_approval_request$/, asCall],
  [
    /^mcp_approval_response$/,
    ({ approve, approval_request_id: id }) => (approve ? [] : [readResult({ id, error: "It was not approved." })]),
  ],
  [
    /^mcp_call$/,
    (part) => [part.approval_request_id ? readResult({ ...part, id: part.approval_request_id }) : readCall(part)],
  ],
  [/^hosted_tool_call$/, asHostedCall],
  [/^(\w+_)?tool_use$|^((server|invalid|custom)_)?tool[-_]call$|^function_call$|^dynamic-tool$/, asCall],
  [
    /^(\w+_)?tool[-_]result$|_call_(output|response|result)$|^(function_result|tool_search_output|tool-error)$/,
    asResult,
  ],
  [/^\w+_call$/, asBuiltInCall],
  // Vercel's UI messages: version 4, then later ones.
  [/^tool-invocation$/, ({ toolInvocation }) => [readCall(toolInvocation)]],
  [/^tool-./, (part, type) => (part.toolCallId == null ? undefined : [readCall(part, { name: type.slice(5) })])],
];

/** Bedrock's and Gemini's parts have no type, and are known by a key, here in lower case without `_`. */
const BY_KEY: [RegExp, (value: unknown, key: string) => Piece[] | undefined][] = [
  [/^text$/, (text) => (typeof text === "string" ? [textPiece(text)] : undefined)],
  [/^json$/, (data) => [textPiece(JSON.stringify(data))]],
  [/^(tooluse|functioncall)$/, (call) => [readCall(call)]],
  [/^(toolresult|functionresponse)$/, (result) => (isJsonObject(result) ? [readResult(result)] : undefined)],
  [/^executablecode$/, (code) => [readCall({ name: "code_execution", arguments: code })]],
  [
    /^codeexecutionresult$/,
    (result) => {
      if (!isJsonObject(result)) return undefined;
      return [readResult({ name: "code_execution", result, is_error: result.outcome !== "OUTCOME_OK" })];
    },
  ],
  [/^(image|document|video|audio|inlinedata|filedata)$/, (file, key) => [textPiece(nameFile(file, key))]],
  [/^guardcontent$/, (guarded) => (isJsonObject(guarded) ? readPart(guarded.text ?? guarded) : undefined)],
  [
    /^citationscontent$/,
    (cited) => (isJsonObject(cited) && Array.isArray(cited.content) ? cited.content.flatMap(readParts) : undefined),
  ],
  [
    /^(reasoningcontent|cache(point|control)|partmetadata|thought|thoughtsignature|videometadata|mediaresolution|qualifiers)$/,
    () => [],
  ],
];

/** What a part of a message holds, or an item of OpenAI's Responses API. Undefined if it is in no known form. */
export function readPart(part: unknown): Piece[] | undefined {
  if (typeof part === "string") return [textPiece(part)];
  if (!isJsonObject(part)) return undefined;
  const type = firstName(part, "type");
  if (type !== undefined) return BY_TYPE.find(([pattern]) => pattern.test(type))?.[1](part, type);

  const keys = Object.keys(part).filter((key) => part[key] != null);
  const read = keys.map((key) => {
    const folded = key.replaceAll("_", "").toLowerCase();
    return BY_KEY.find(([pattern]) => pattern.test(folded))?.[1](part[key], key);
  });
  if (read.length > 0 && read.every((pieces) => !pieces)) return undefined;
  return read
    .flatMap((pieces, index) => pieces ?? unreadPiece("unread.part_key", { key: quote(keys[index] ?? "") }))
    .filter(({ kind }) => kind !== "text" || part.thought !== true);
}

/** As `readPart`, but a part in no known form is an unread piece. */
export function readParts(part: unknown): Piece[] {
  return readPart(part) ?? (part === null ? [] : [unreadPiece("unread.part", { issue: describeUnknown(part) })]);
}

export function describeUnknown(part: unknown): Phrase {
  if (!isJsonObject(part)) return phrase("unread.form.other");
  const type = firstName(part, "type");
  if (type === undefined) return phrase("unread.form.keys", { keys: quote(Object.keys(part).join(", ")) });
  return phrase("unread.form.type", { type: quote(type) });
}
