// The course of a case of several turns. `crivo run` and the server both follow it; they only make the calls.
import { type Case, taskOf } from "../datasets/case.ts";
import type { Script, SimulatedUser } from "../datasets/script.ts";
import type { FailureCounts } from "../evaluations/plan-retry.ts";
import { readConversation } from "../executions/conversation.ts";
import { hasCrashed } from "../executions/crash.ts";
import { type Execution, MAX_EXECUTION_BYTES } from "../executions/execution.ts";
import { joinTurns } from "../executions/join-turns.ts";
import { type Ending, type MultiTurn, multiTurnOf } from "../executions/multi-turn.ts";
import { readTrajectory } from "../executions/read-trajectory.ts";
import { gapOf } from "../executions/trajectory-gap.ts";

/** It leaves room in a run's record for the next turn, and for the grades. */
export const MAX_CONVERSATION_BYTES = MAX_EXECUTION_BYTES / 2;

type Reply = Partial<Execution>;

/** What the simulated user does next: speak, stop, or both. */
export type UserMove = { message: string | null; done: boolean };

export type Conversation = {
  id: string;
  /** The turns so far, as one run. */
  run?: Reply;
  said: NonNullable<MultiTurn["said"]>;
  simulator: NonNullable<MultiTurn["simulator"]>;
  /** Until the agent has answered it. */
  move?: UserMove;
  /** The simulator's, on the move that it is asked for. */
  failures?: FailureCounts;
  error?: string;
  isOversized?: true;
};

export type Step =
  | { kind: "call_agent"; message: unknown }
  | { kind: "ask_user"; user: SimulatedUser }
  | { kind: "end"; ending: Ending };

export function startConversation(id: string): Conversation {
  return { id, said: [], simulator: { calls: 0, cost_usd: "0" } };
}

/** The agent's turns stand. Were they made again, an agent that breaks the simulator would get a second try for it. */
export function resumeConversation(stopped: Reply): Conversation {
  const { said = [], simulator } = multiTurnOf(stopped) ?? {};
  const fresh = startConversation(String(stopped.conversation_id));
  return { ...fresh, said, simulator: simulator ?? fresh.simulator, ...(said.length > 0 && { run: ofATurn(stopped) }) };
}

/** What a turn may record. Nothing else of a reply is kept, so an agent can't grade itself. */
const OF_A_TURN = new Set([
  ...["output", "outcome", "messages", "tool_calls", "trajectory_gaps", "usage", "cost_usd", "sources", "artifacts"],
  ...["environment_state", "errors", "retry_count", "stop_reason", "metadata", "started_at", "latency_ms"],
]);

const ofATurn = (reply: Reply): Reply =>
  Object.fromEntries(Object.entries(reply).filter(([field]) => OF_A_TURN.has(field)));

export function nextStep({ turns, user }: Script, { run, said, move, error }: Conversation): Step {
  const end = (ending: Ending): Step => ({ kind: "end", ending });
  if (run && hasCrashed(run)) return end("agent_crashed");
  if (error !== undefined) return end("simulator_failed");
  if (said.length < turns.length) return { kind: "call_agent", message: turns[said.length] };
  if (!user) return end("script_done");
  // A last word may be the "yes" that the agent was waiting for, so it is still delivered.
  if (move?.message) return { kind: "call_agent", message: move.message };
  if (move?.done) return end("user_done");
  return said.length < user.max_turns ? { kind: "ask_user", user } : end("turn_limit");
}

/** All that the agent is given for one turn. Its `user_goal` is the user's new message. */
export function taskOfTurn(given: Case, { id, run, said }: Conversation, message: unknown): Record<string, unknown> {
  return {
    ...taskOf(given),
    user_goal: message,
    conversation_id: id,
    turn: said.length + 1,
    messages: [...(run?.messages ?? []).filter((one) => !isListedCall(one)), { role: "user", content: message }],
    environment_state: run?.environment_state,
  };
}

/** The joined run shows listed calls among its messages, in a form that no model's API takes. */
function isListedCall({ role: _, tool_calls, ...rest }: Record<string, unknown>): boolean {
  return Object.keys(rest).length === 0 && Array.isArray(tool_calls) && tool_calls.every((call) => call?.name);
}

/** A reply that makes the conversation too large to store is a crash, as it is in a case of one turn. */
export function addReply(conversation: Conversation, message: unknown, reply: Reply): Conversation {
  const next = withTurn(conversation, message, reply);
  if (Buffer.byteLength(JSON.stringify([next.run, next.said])) <= MAX_CONVERSATION_BYTES) return next;
  return { ...withTurn(conversation, message, cutOversized(reply)), isOversized: true };
}

/** The tools that it called still count against it. */
export function cutOversized(reply: Reply): Reply {
  const { calls } = readTrajectory(reply);
  return {
    outcome: "error",
    errors: [`The conversation is larger than ${MAX_CONVERSATION_BYTES / 2 ** 20} MiB.`],
    tool_calls: [...new Set(calls.map(({ name }) => name.slice(0, 200)))].slice(0, 1000).map((name) => ({ name })),
    trajectory_gaps: [gapOf("not_recorded", "gap.not_recorded")],
  };
}

/** What the user reads. A turn without any says nothing, and an earlier reply must not pass for it. */
function outputOf(reply: Reply): unknown {
  if (reply.output != null || hasCrashed(reply)) return reply.output;
  const last = readConversation(reply)?.findLast(({ role, text }) => role === "user" || (role === "assistant" && text));
  return last?.role === "assistant" ? last.text : "";
}

function withTurn(conversation: Conversation, input: unknown, reply: Reply): Conversation {
  const { run: before, said, move } = conversation;
  const output = outputOf(reply);
  const turn = { ...ofATurn(reply), output, input: Array.isArray(input) ? [{ role: "user", content: input }] : input };
  const joined = joinTurns([before, turn].flatMap((one) => (one ? { ...one, id: "-", agent: "-" } : [])));
  return {
    ...conversation,
    run: ofATurn(joined),
    said: [...said, { input, output }],
    move: move?.done ? { message: null, done: true } : undefined,
  };
}

/** Its `input` is the case's goal, which is the same for both versions whatever their users went on to say. */
export function toRun(given: Case, script: Script, conversation: Conversation, ending: Ending): Reply {
  const { id, run = { tool_calls: [] }, said, simulator, error } = conversation;
  const multi_turn: MultiTurn = { turns: said.length, ending, ...(script.user && { simulator }), error, said };
  return { ...run, input: given.user_goal, conversation_id: id, multi_turn };
}
