import { parseEmbedded } from "../messages/fields.ts";
import type { Fields, Message } from "../messages/message.ts";
import { isKnownRole, readMessage } from "../messages/read-message.ts";
import { canonicalJson, isJsonObject, toText } from "../values/json.ts";
import { describeEnding, hasCrashed } from "./crash.ts";
import type { Execution, ToolCall } from "./execution.ts";

/** A message as it reads, and as it was sent. */
export type Said = Message & { given: Fields };

/** Stands where a turn's record has no reply, so that nobody takes the conversation for whole. */
const NOT_RECORDED = "[not recorded]";

const toSaid = (given: Fields): Said => ({ ...readMessage(given), given });
const saying = (role: string, content: string): Said => toSaid({ role, content });

export const isRequest = ({ role, results }: Said): boolean => role === "user" && results.length === 0;
export const isReply = (said: Said | undefined): boolean => said?.role === "assistant" && Boolean(said.text);
export const isInstruction = ({ role }: Said): boolean => role === "system" || role === "developer";

export const callKeyOf = ({ name, arguments: given }: ToolCall): string => canonicalJson([name, parseEmbedded(given)]);

/** Its `messages`, or an `input` that is a list of them, as it is for an agent that is called with the history. */
export function recordedMessages({ messages, input }: Execution): Fields[] | undefined {
  if (messages) return messages;
  const list = isJsonObject(input) ? input.messages : input;
  const isMessage = (one: unknown): boolean => isKnownRole(readMessage(one).role);
  return Array.isArray(list) && list.every(isJsonObject) && list.some(isMessage) ? list : undefined;
}

/** One turn as messages: those that it recorded, history included, and its input, calls and output where they lack them. */
export function messagesOfTurn(turn: Execution, isLast: boolean): Said[] {
  return withOutput(withCalls(withInput((recordedMessages(turn) ?? []).map(toSaid), turn), turn), turn, isLast);
}

const afterRequest = (said: Said[]): Said[] => said.slice(said.findLastIndex(isRequest) + 1);

const holds = (said: Said | undefined, text: string): boolean =>
  said?.text !== undefined && (text.trim() === "" ? said.text.trim() === "" : said.text.includes(text.trim()));

function withInput(said: Said[], { input, output, messages }: Execution): Said[] {
  if (input == null || (said.length > 0 && !messages)) return said;
  const request = saying("user", toText(input));
  if (!said.some(isRequest)) return said.toSpliced(said.findLastIndex(isInstruction) + 1, 0, request);
  const isHistoryAlone =
    typeof input === "string" &&
    isReply(said.at(-1)) &&
    !(typeof output === "string" && holds(said.at(-1), output)) &&
    !said.some(
      (one, at) => isRequest(one) && holds(one, input) && (output == null || !said.slice(at + 1).some(isRequest)),
    );
  return isHistoryAlone ? [...said, request] : said;
}

function withCalls(said: Said[], { tool_calls: listed = [] }: Execution): Said[] {
  const own = afterRequest(said);
  if (listed.length === 0 || own.some(({ calls }) => calls.length > 0)) return said;
  const shown = new Set(said.flatMap(({ calls }) => calls.map(callKeyOf)));
  const messages = listed
    .filter((call) => !shown.has(callKeyOf(call)))
    .map(({ id, ...call }) =>
      toSaid({ role: "assistant", tool_calls: [{ ...call, id: id == null ? id : String(id) }] }),
    );
  const place = said.length - Number(isReply(own.at(-1)));
  return [...said.slice(0, place), ...messages, ...said.slice(place)];
}

/** The user may have a conversation's last word, so only an earlier turn owes a reply. */
function withOutput(said: Said[], turn: Execution, isLast: boolean): Said[] {
  const own = afterRequest(said);
  if (turn.output == null) {
    if (hasCrashed(turn)) return [...said, saying("assistant", `[${describeEnding(turn)}]`)];
    return isLast || own.length > 0 ? said : [...said, saying("assistant", NOT_RECORDED)];
  }
  const output = toText(turn.output);
  const reply = (isLast && turn.messages && !own.some(isReply) ? said : own).findLast(isReply);
  // Data restates the reply. Text that differs from it is what the user really saw.
  const isShown = holds(reply, output) || (typeof turn.output !== "string" && isReply(own.at(-1)));
  return isShown ? said : [...said, saying("assistant", output)];
}
