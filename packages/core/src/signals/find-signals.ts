import { readTranscript, type Turn } from "../executions/conversation.ts";
import type { Execution } from "../executions/execution.ts";
import { readTrajectory } from "../executions/read-trajectory.ts";
import { findLoops, hasFailed } from "../executions/trajectory.ts";
import { citesById, countCitations } from "../rules/citations.ts";
import { isBlank } from "../values/read-value.ts";
import { SIGNALS, type Signal } from "./signal.ts";

/** How many of an agent's latest executions say what its usual cost is. */
export const COST_HISTORY = 200;
const FEWEST_COSTS = 20;
const ANOMALY_FACTOR = 5;
/** Shorter messages, such as "Yes, please.", repeat in any conversation. */
const SHORTEST_RETRY = 20;
const HANDOVER = /(transfer|hand_?(off|over)|escalate).{0,20}human|human.?(takeover|hand_?(off|over))/i;

/** The median, or undefined while there are too few costs to tell. */
export function usualCostOf(costs: readonly number[]): number | undefined {
  return costs.length < FEWEST_COSTS ? undefined : costs.toSorted((a, b) => a - b)[costs.length >> 1];
}

/**
 * Cheap checks that run on every execution. A signal asks for a closer look and is no score: one that is absent may
 * only mean that nothing was recorded.
 */
export function findSignals(execution: Execution, usualCost: number | undefined): Signal[] {
  const { output, outcome, sources = [], stop_reason = "", metadata } = execution;
  const transcript = readTranscript(execution.messages ?? []);
  const { calls } = readTrajectory(execution, transcript);
  const isEmpty = output !== undefined && isBlank(output);
  const found: Record<Signal, boolean> = {
    tool_error: calls.some(hasFailed),
    empty_output: isEmpty,
    loop: findLoops(calls, 2).length > 0,
    cost_anomaly: Boolean(usualCost) && Number(execution.cost_usd) > ANOMALY_FACTOR * Number(usualCost),
    missing_citation:
      sources.length > 0 &&
      output !== undefined &&
      !isEmpty &&
      countCitations(output, sources).sure === 0 &&
      !citesById(output, sources),
    user_retry: repeatsRequest(transcript.turns),
    human_takeover: outcome === "escalated" || [stop_reason, ...calls.map(({ name }) => name)].some(isHandover),
  };
  // The application often knows better than any heuristic, as when someone pressed "try again".
  return SIGNALS.filter((signal) => found[signal] || metadata?.[signal] === true);
}

function isHandover(name: string): boolean {
  return HANDOVER.test(name.slice(0, 200));
}

function repeatsRequest(turns: readonly Turn[]): boolean {
  const requests = turns
    .filter(({ role }) => role === "user")
    .map(({ text }) => text.trim().toLowerCase())
    .filter(({ length }) => length >= SHORTEST_RETRY);
  return new Set(requests).size < requests.length;
}
