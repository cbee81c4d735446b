import { listAttachments, writeReference } from "../attachments/reference.ts";
import type { Case } from "../datasets/case.ts";
import type { Execution } from "../executions/execution.ts";
import { isInstruction, readMessage } from "../messages/read-message.ts";

/**
 * What the agent was asked, and nothing of what it then did: its answer is no answer key, and `environment_state` is
 * the state that it left. Without an `input`, the goal is the user's last turn and the turns before are the state.
 */
export function taskFromExecution({
  input,
  messages = [],
}: Pick<Execution, "input" | "messages">): Partial<Pick<Case, "user_goal" | "initial_state">> {
  if (input !== undefined && input !== "") {
    const attachments = listAttachments(input).length > 0 ? [] : listSentByUser(messages);
    return { user_goal: input, ...(attachments.length > 0 && { initial_state: { attachments } }) };
  }
  // The system prompt belongs to the version, and the next version brings its own.
  const turns = messages.filter((message) => !isInstruction(message));
  const said = turns.map((message) => readMessage(message));
  // Several forms send a tool's result as a turn of the user, which has no text.
  const last = said.findLastIndex(({ role, text }) => role === "user" && text);
  if (last < 0) return {};
  return {
    user_goal: turns[last]?.content ?? said[last]?.text,
    ...(last > 0 && { initial_state: { messages: turns.slice(0, last) } }),
  };
}

/** The files of the user's last turn, as data URLs. A chat's or a trace's `input` has only that turn's words. */
function listSentByUser(messages: readonly unknown[]): string[] {
  const last = messages.map((message) => readMessage(message)).findLast(({ role, text }) => role === "user" && text);
  return listAttachments(last?.text).map((one) => `data:${one.media_type};base64,${writeReference(one)}`);
}
