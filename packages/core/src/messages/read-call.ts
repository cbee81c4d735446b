import { isJsonObject } from "../values/json.ts";
import { firstGiven, firstName, firstOf, isFilled, parseEmbedded } from "./fields.ts";
import { type Fields, type Outcome, type Piece, unreadPiece } from "./message.ts";

export const CALL_ID_KEYS = ["tool_call_id", "toolCallId", "tool_use_id", "toolUseId", "call_id", "callId"];
const NAME_KEYS = ["name", "toolName", "tool_name", "function"];
const ARGUMENT_KEYS = ["arguments", "args", "input", "parameters"];
const FAILED_STATE = /^(error|failed|output-error|output-denied|error-text|error-json|execution-denied)$/i;
/** The types with which Vercel's SDK wraps a result. */
const WRAPPER_TYPE = /^(text|json|content|error-text|error-json|execution-denied)$/;

/** A call in any form. `fallback` has the name and arguments for the forms that keep them under other keys. */
export function readCall(given: unknown, fallback: { name?: string; arguments?: unknown } = {}): Piece {
  if (!isJsonObject(given)) return unreadPiece("unread.call_not_object");
  const inner = firstOf(given, "function", "custom");
  const called = isJsonObject(inner) ? inner : given;
  const name = firstName(called, ...NAME_KEYS) ?? fallback.name;
  if (name === undefined) return unreadPiece("unread.call_unnamed");

  const id = firstName(given, ...CALL_ID_KEYS, "id");
  const written = firstOf(called, ...ARGUMENT_KEYS) ?? fallback.arguments;
  // A custom tool takes free text. Other text that is no JSON is what the agent really wrote, so it stays.
  const isFreeText = called === given.custom || given.type === "custom_tool_call";
  // A dump of a call's class has `result: null` before the tool has run.
  const hasRun = given.state === "output-available" || given.state === "result";
  const result = firstOf(given, "result", "output") ?? (hasRun ? null : undefined);
  return {
    kind: "call",
    call: {
      ...(id !== undefined && { id }),
      name,
      arguments: isFreeText ? written : parseEmbedded(written),
      ...readOutcome(given, result),
    },
  };
}

/** A result in any form: a part, an item or a tool's message. */
export function readResult(given: Fields, idKeys: readonly string[] = [...CALL_ID_KEYS, "id"]): Piece {
  const result = firstGiven(given, "response", "result", "output", "content", "server_tool_call_response");
  const outcome =
    given.type === "tool-result" && isJsonObject(result) && WRAPPER_TYPE.test(String(firstName(result, "type")))
      ? readOutcome({ ...given, state: result.type }, firstGiven(result, "value", "reason") ?? result)
      : readOutcome(given, "toolUseId" in given ? withoutBedrockBlock(result) : result);
  return {
    kind: "result",
    result: { id: firstName(given, ...idKeys), name: firstName(given, ...NAME_KEYS), ...outcome },
  };
}

function readOutcome(given: Fields, result: unknown): Outcome {
  const error = firstOf(given, "error", "errorText");
  if (isFilled(error)) return { ...(isFilled(result) && { result }), error };
  const isFailed =
    given.is_error === true ||
    given.isError === true ||
    [given.status, given.state].some((state) => typeof state === "string" && FAILED_STATE.test(state));
  if (isFailed) return { error: isFilled(result) ? result : "error" };
  return result === undefined ? {} : { result };
}

/** Bedrock writes whatever a tool returned as `[{text}]` or `[{json}]`. */
export function withoutBedrockBlock(result: unknown): unknown {
  const [block] = Array.isArray(result) && result.length === 1 ? result : [];
  return isJsonObject(block) && Object.keys(block).length === 1 ? (firstOf(block, "text", "json") ?? result) : result;
}
