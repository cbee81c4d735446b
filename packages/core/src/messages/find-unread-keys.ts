import { isJsonObject } from "../values/json.ts";
import { isFilled, quote } from "./fields.ts";
import { type Fields, type Piece, unreadPiece } from "./message.ts";

/** Whole words of a key, so that `transaction` and `recall` are not taken for `action` and `call`. */
const CALL_WORD =
  /(^|[^a-z])(tool|function|call|action|command|invocation|toolcall|functioncall|tooluse)s?($|[^a-z])|steps$/;
const CALL_TYPE = /(^|[-_])tool[-_](use|invocation)$|(tool|function|search|interpreter|computer|shell|mcp)[-_]call$/;
const CALL_NAME = /^(tool|function)[-_]?(call|use|invocation)s?$/i;

/** The keys, other than those that were `read`, whose name says that they may hold a call. */
export function findUnreadKeys(fields: Fields, read?: ReadonlySet<string>): Piece[] {
  return Object.keys(fields)
    .filter((key) => !read?.has(key) && typeof fields[key] !== "number" && typeof fields[key] !== "boolean")
    .filter((key) => isFilled(fields[key]) && CALL_WORD.test(key.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase()))
    .map(mayHoldCall);
}

export function mayHoldCall(key: string): Piece {
  return unreadPiece("unread.call_key", { key: quote(key) });
}

export function isShapedAsCall(fields: Fields): boolean {
  if (typeof fields.type === "string" && CALL_TYPE.test(fields.type)) return true;
  return (
    (fields.name ?? fields.toolName ?? fields.tool_name ?? fields.tool) != null &&
    (fields.arguments ?? fields.args ?? fields.tool_input ?? fields.tool_kwargs) != null
  );
}

/** Whether a list under a key such as `tools` only describes the tools that the agent may call. */
export function offersTools(list: unknown): boolean {
  const isOffer = (tool: unknown): boolean =>
    isJsonObject(tool) &&
    (isOffer(tool.function) || (tool.description ?? tool.parameters ?? tool.input_schema) != null);
  return Array.isArray(list) && list.every(isOffer) && !resemblesCall(list);
}

/** Whether something at any depth has the key, the type or the shape of a call. */
export function resemblesCall(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(resemblesCall);
  if (!isJsonObject(value)) return false;
  if (isShapedAsCall(value)) return true;
  return Object.entries(value).some(
    ([key, member]) => (CALL_NAME.test(key) && typeof member !== "number" && isFilled(member)) || resemblesCall(member),
  );
}
