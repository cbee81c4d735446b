import { readTranscript, type Transcript, type Turn } from "./conversation.ts";
import { type Execution, isLoss, otlpSummarySchema, type ToolCall } from "./execution.ts";
import { gapOf, hidesCalls, keepFirstGaps, type TrajectoryGap } from "./trajectory-gap.ts";

/** The calls that were recognised. They are the whole trajectory only if there are no gaps. */
export type Trajectory = { calls: ToolCall[]; gaps: TrajectoryGap[] };

type Recorded = Partial<Execution>;

const NOT_RECORDED = gapOf("not_recorded", "gap.not_recorded");
const NAME_MASKED = gapOf("unreadable", "gap.name_masked");
/** How masking's placeholders begin. */
const MASKED = "[masked:";

/**
 * The calls as listed, else as read from the messages. It is worked out on every read and never stored, so executions
 * that were stored earlier gain from each form that the reader learns. Pass `transcript` if it has been read already.
 */
export function readTrajectory(execution: Recorded, transcript?: Transcript): Trajectory {
  const { calls, gaps } = findCalls(execution, transcript);
  return {
    calls,
    gaps: keepFirstGaps(calls.some(({ name }) => name.includes(MASKED)) ? [...gaps, NAME_MASKED] : gaps),
  };
}

function findCalls(execution: Recorded, transcript: Transcript | undefined): Trajectory {
  const { tool_calls: listed, trajectory_gaps: stated = [], messages } = execution;
  const trace = execution.otlp === undefined ? undefined : otlpSummarySchema.safeParse(execution.otlp).data;
  const known = [
    ...stated,
    ...(trace?.gaps ?? []).filter(isLoss).map((gap) => gapOf("trace_incomplete", `gap.${gap}`)),
  ];

  // A trace's messages are its last prompt, which may hold earlier runs' calls and lack this one's.
  if (trace || !messages || listed?.length) {
    return { calls: listed ?? [], gaps: listed || stated.some(hidesCalls) ? known : [NOT_RECORDED, ...known] };
  }
  const { turns, gaps } = transcript ?? readTranscript(messages);
  // An empty list is believed unless the messages refute it. Calls before the last request may be an earlier run's.
  if (listed && callsIn(turns.slice(findLastRequest(turns) + 1)).length === 0) return { calls: [], gaps: known };
  const isPromptOnly = gaps.length === 0 && !turns.some(({ role }) => role === "assistant");
  const own = isPromptOnly ? [gapOf("not_recorded", "gap.prompt_only")] : gaps;
  return { calls: callsIn(turns), gaps: [...known, ...own] };
}

/** The two fields as the API gives them. An empty list is "no calls", so a run that may have made some has no list. */
export function showTrajectory(execution: Recorded): { tool_calls?: ToolCall[]; trajectory_gaps: TrajectoryGap[] } {
  const { calls, gaps } = readTrajectory(execution);
  return { tool_calls: calls.length > 0 || gaps.length === 0 ? calls : undefined, trajectory_gaps: gaps };
}

/** Every call that the run made, or undefined if there may be others. */
export function readToolCalls(execution: Recorded): ToolCall[] | undefined {
  const { calls, gaps } = readTrajectory(execution);
  return gaps.some(hidesCalls) ? undefined : calls;
}

function callsIn(turns: readonly Turn[]): ToolCall[] {
  return turns.flatMap(({ tool_calls }) => tool_calls);
}

/** The last of the user's turns that the agent answered. */
function findLastRequest(turns: readonly Turn[]): number {
  const answer = turns.findLastIndex(({ role }) => role === "assistant");
  return turns.findLastIndex(({ role }, index) => role === "user" && index < answer);
}
