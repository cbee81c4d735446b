import { isJsonObject } from "../values/json.ts";
import { firstGiven, firstName, firstOf, isFilled, quote } from "./fields.ts";
import { findUnreadKeys, isShapedAsCall, mayHoldCall, offersTools, resemblesCall } from "./find-unread-keys.ts";
import { type Fields, type Message, type Piece, textPiece, unreadPiece } from "./message.ts";
import { CALL_ID_KEYS, readResult } from "./read-call.ts";
import { describeUnknown, readPart, readParts } from "./read-part.ts";
import { findWrittenObservation, readCallsInJson, readWrittenCalls, readWrittenResults } from "./read-written-calls.ts";

/** `call` is a message that is nothing but a call, as in ShareGPT. */
const ROLES = new Map(
  Object.entries({
    system: ["system"],
    developer: ["developer"],
    user: ["user", "human"],
    assistant: ["assistant", "ai", "model", "gpt", "chatgpt", "chatbot"],
    tool: ["tool", "function", "observation", "ipython", "tool_response", "function_response"],
    call: ["function_call", "tool_call"],
  }).flatMap(([role, names]) => names.map((name) => [name, role] as const)),
);

const BODY_KEYS = ["parts", "content", "value", "text"];
const CALL_KEYS = [
  ...["tool_calls", "toolCalls", "invalid_tool_calls", "toolInvocations"],
  ...["function_call", "functionCall"],
];
/** Those that are read, those that only offer tools, and the chunks from which LangChain made its `tool_calls`. */
const KNOWN_KEYS = new Set([...BODY_KEYS, ...CALL_KEYS, "tools", "functions", "tool_choice", "tool_call_chunks"]);
/** What Cohere and Claude Code say about a call or a result, which the same message then holds. */
const REMARK_KEYS = ["tool_plan", "toolUseResult", "sourceToolAssistantUUID"];
const KNOWN_BESIDE_STEPS = new Set([...KNOWN_KEYS, ...REMARK_KEYS]);
/** A message may consist of these alone, and then says nothing. */
const LABEL_KEYS = new Set(["role", "from", "type", "id", "name", "index", "finish_reason"]);

/**
 * The one reader of messages, for ingest, imports and traces. It takes the forms that docs/importing.md lists, mixed
 * as they come. Nothing is passed over in silence: what it can't place is named in `unread`.
 */
export function readMessage(given: unknown, defaultRole?: string): Message {
  if (!isJsonObject(given)) return gather("unknown", [unreadPiece("unread.not_object")]);
  const fields = unwrap(given);
  // Gemini takes content without a role for the user's.
  const assumed = defaultRole ?? (fields.parts ? "user" : undefined);
  const named = nameRole(fields) ?? (fields.type == null || fields.type === "message" ? assumed : undefined);
  if (named === undefined || isItem(fields)) return readItem(fields);

  const role = ROLES.get(named.toLowerCase());
  const body = firstGiven(fields, ...BODY_KEYS);
  if (role === "call") return gather("assistant", readCallsInJson(body));
  if (role === "tool") return gather(role, [...readToolMessage(fields, body), ...readCallKeys(fields)]);
  const pieces = readSpeech(fields, role);
  if (role) return gather(role, pieces);
  return gather(named, [unreadPiece("unread.role", { role: quote(named) }), ...pieces]);
}

/** A system or developer prompt, which belongs to the agent's version. */
export function isInstruction(given: unknown): boolean {
  return ["system", "developer"].includes(readMessage(given).role);
}

export function isKnownRole(role: string): boolean {
  return ROLES.has(role);
}

/** LangChain's two ways of saving a message, and logs that keep it under `message`. */
function unwrap(given: Fields): Fields {
  const { lc, id, kwargs, type, data, message } = given;
  if (lc !== undefined && Array.isArray(id) && isJsonObject(kwargs)) return { type: id.at(-1), ...kwargs };
  if (firstOf(given, ...BODY_KEYS) !== undefined) return given;
  if (typeof type === "string" && isJsonObject(data) && "content" in data) return { ...data, type };
  return isJsonObject(message) ? { ...given, message: undefined, ...message } : given;
}

/** LangChain gives the role as a type, `ai`, or as a class, `AIMessageChunk`. */
function nameRole(fields: Fields): string | undefined {
  const type = firstName(fields, "type")?.replace(/Message(Chunk)?$/, "");
  const role = type === undefined ? undefined : ROLES.get(type.toLowerCase());
  return firstName(fields, "role", "from") ?? (role === "call" ? undefined : role);
}

/** In OpenAI's Responses API a call, a result or reasoning stands in the list by itself, and needs no role. */
function isItem(fields: Fields): boolean {
  if (fields.type == null || [...BODY_KEYS, ...CALL_KEYS].some((key) => isFilled(fields[key]))) return false;
  return readPart(fields)?.every(({ kind }) => kind !== "text") ?? false;
}

function readItem(item: Fields): Message {
  const pieces = item.type == null ? undefined : readPart(item);
  if (!pieces || pieces.some(({ kind }) => kind === "text")) {
    return gather("unknown", [unreadPiece("unread.no_role", { issue: describeUnknown(item) }), ...readCallKeys(item)]);
  }
  return gather(pieces.some(({ kind }) => kind === "result") ? "tool" : "assistant", pieces);
}

/** It holds results as parts, or is one. Its own `id` is the message's, not the call's. */
function readToolMessage(fields: Fields, body: unknown): Piece[] {
  const id = firstName(fields, ...CALL_ID_KEYS);
  const parts = Array.isArray(body) ? body : [];
  const isApproval = parts.some(
    (part) => isJsonObject(part) && /^tool.approval.response$/.test(firstName(part, "type") ?? ""),
  );
  const pieces = readWrittenResults(body) ?? parts.flatMap(readParts);
  if (!isApproval && !pieces.some(({ kind }) => kind === "result")) {
    return [readResult({ ...fields, content: body }, CALL_ID_KEYS)];
  }
  for (const piece of pieces) if (piece.kind === "result") piece.result.id ??= id;
  return pieces;
}

function readSpeech(fields: Fields, role: string | undefined): Piece[] {
  const body = readBody(fields);
  const pieces = withoutRepeatedCalls(readCallKeys(fields), body);
  const isAgent = role === "assistant" || role === undefined;
  // LangChain keeps the provider's own form of the calls beside its own, and formerly kept only that.
  const raw = fields.additional_kwargs;
  const all = hasCall(pieces) || !isJsonObject(raw) ? pieces : [...pieces, ...readCallKeys(raw)];
  // A server that parsed the calls out of the text may leave them in it too.
  const parsed = new Set(all.flatMap((piece) => (piece.kind === "call" ? piece.call.name : [])));
  const isNews = (piece: Piece): boolean =>
    piece.kind === "call" ? !parsed.has(piece.call.name) : piece.kind === "text" || parsed.size === 0;
  const written = all.flatMap((piece): Piece[] => {
    if (piece.kind !== "text") return [piece];
    if (role === "user") return readWrittenResults(piece.text) ?? [piece, ...findWrittenObservation(piece.text)];
    return isAgent ? readWrittenCalls(piece.text).filter(isNews) : [piece];
  });
  const hasStep = written.some(({ kind }) => kind === "call" || kind === "result");
  const doubts = findUnreadKeys(fields, hasStep ? KNOWN_BESIDE_STEPS : KNOWN_KEYS);
  return [
    ...written,
    ...(doubts.length > 0 || !isAgent || hasCall(written) ? doubts : findSignsOfCall(fields, written)),
  ];
}

/** Vercel's UI messages of version 4 repeat their text in `content`, beside `parts`. */
function readBody(fields: Fields): Piece[] {
  const pieces = BODY_KEYS.reduce<Piece[]>((earlier, key) => {
    if (fields[key] == null) return earlier;
    const hasText = earlier.some(({ kind }) => kind === "text");
    const own = readContent(fields[key], key).filter(({ kind }) => kind !== "text" || !hasText);
    return withoutRepeatedCalls(earlier, own);
  }, []);
  const spoken = isJsonObject(fields.audio) ? fields.audio.transcript : undefined;
  const other = fields.refusal ?? spoken;
  return typeof other === "string" && other !== "" ? [...pieces, textPiece(other)] : pieces;
}

/** An object that is no part is data, such as a structured answer. */
function readContent(content: unknown, key: string): Piece[] {
  if (Array.isArray(content)) return content.flatMap(readParts);
  const pieces = readPart(content);
  if (pieces && (!isJsonObject(content) || "type" in content || hasCall(pieces))) return pieces;
  return [textPiece(JSON.stringify(content)), ...(resemblesCall(content) ? [mayHoldCall(key)] : [])];
}

function readCallKeys(fields: Fields): Piece[] {
  return CALL_KEYS.reduce<Piece[]>(
    (pieces, key) => (isFilled(fields[key]) ? withoutRepeatedCalls(pieces, readCallsInJson(fields[key])) : pieces),
    [],
  );
}

function hasCall(pieces: readonly Piece[]): boolean {
  return pieces.some(({ kind }) => kind === "call");
}

/** Both lists, less the calls of `later` that `earlier` has: some forms give each call in two places. */
function withoutRepeatedCalls(earlier: Piece[], later: Piece[]): Piece[] {
  if (!hasCall(earlier)) return [...earlier, ...later];
  const keyOf = (piece: Piece): string | undefined =>
    piece.kind === "call" ? JSON.stringify([piece.call.id, piece.call.name]) : undefined;
  const known = new Set(earlier.map(keyOf));
  return [...earlier, ...later.filter((piece) => piece.kind !== "call" || !known.has(keyOf(piece)))];
}

/** For an agent's message in which no call was found: what says that it made one all the same. */
function findSignsOfCall(fields: Fields, pieces: readonly Piece[]): Piece[] {
  const others = Object.keys(fields).filter((key) => !KNOWN_KEYS.has(key) && !LABEL_KEYS.has(key));
  const holder = others.find((key) => resemblesCall(fields[key]));
  if (holder) return [mayHoldCall(holder)];
  if (isShapedAsCall(fields)) return [unreadPiece("unread.content_and_call")];
  const list = ["tools", "functions"].find((key) => isFilled(fields[key]) && !offersTools(fields[key]));
  if (list) return [mayHoldCall(list)];
  if (isFilled(fields.tool_call_chunks)) return [mayHoldCall("tool_call_chunks")];
  // OpenAI's Harmony form addresses a message to the tool.
  if (typeof fields.recipient === "string" && !/^(all|user)$/.test(fields.recipient)) return [mayHoldCall("recipient")];
  const stop = firstName(fields, "finish_reason", "finishReason", "stop_reason", "stopReason");
  if (stop && /^(tool|function)[-_](calls?|use)$/i.test(stop)) {
    return [unreadPiece("unread.stop", { stop: quote(stop) })];
  }
  const isBare = pieces.length === 0 && firstGiven(fields, ...BODY_KEYS) === undefined;
  const filled = isBare ? others.find((key) => isFilled(fields[key])) : undefined;
  return filled ? [unreadPiece("unread.no_content", { key: quote(filled) })] : [];
}

function gather(role: string, pieces: readonly Piece[]): Message {
  const message: Message = { role, calls: [], results: [], unread: [] };
  for (const piece of pieces) {
    if (piece.kind === "call") message.calls.push(piece.call);
    else if (piece.kind === "result") message.results.push(piece.result);
    else if (piece.kind === "unread") message.unread.push(piece.issue);
    else message.text = message.text && piece.text ? `${message.text}\n${piece.text}` : message.text || piece.text;
  }
  return message;
}
