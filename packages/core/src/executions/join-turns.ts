import { Decimal } from "decimal.js";
import { sum } from "../statistics/sum.ts";
import { readTranscript } from "./conversation.ts";
import { isUnpriced } from "./cost.ts";
import { hasCrashed } from "./crash.ts";
import { dropHistory, type Fresh, repeatHistory } from "./drop-history.ts";
import type { Execution, ToolCall } from "./execution.ts";
import { readTrajectory } from "./read-trajectory.ts";
import { keepFirstGaps, type TrajectoryGap } from "./trajectory-gap.ts";
import { callKeyOf, isRequest, messagesOfTurn, recordedMessages } from "./turn-messages.ts";

/** These describe one turn, and would pass for the whole. */
const OF_ONE_TURN = ["conversation", "trajectory", "otlp", "passed", "retry_count"];

/**
 * In the order in which they happened: by `started_at`, else by the history that they repeat, else as given.
 */
export function orderTurns<Turn extends Execution>(turns: readonly Turn[]): Turn[] {
  const requests = new Map(turns.map((turn) => [turn, messagesOfTurn(turn, true).filter(isRequest)]));
  const lengthOf = (turn: Turn): number => requests.get(turn)?.length ?? 0;
  const byHistory = turns.toSorted((a, b) => lengthOf(a) - lengthOf(b));
  const isNested = repeatHistory(byHistory.map((turn) => requests.get(turn) ?? []));
  const untimed = isNested ? byHistory : turns;
  if (turns.some(({ started_at }) => !started_at)) return [...untimed];
  return untimed.toSorted((a, b) => Date.parse(a.started_at ?? "") - Date.parse(b.started_at ?? ""));
}

/** The turns of a conversation, in order, as one execution that has the last one's id. There must be at least one. */
export function joinTurns(turns: readonly Execution[]): Execution {
  const [first, last] = [turns[0], turns.at(-1)];
  if (!first || !last) throw new Error("a conversation has no turns");
  const fresh = dropHistory(turns.map((turn) => messagesOfTurn(turn, turn === last)));
  const messages = fresh.flatMap(({ recovered, own }) => [...recovered, ...own].map(({ given }) => given));
  const hasWords = turns.some((turn) => turn.output != null || hasCrashed(turn) || recordedMessages(turn));
  const all = <Item>(read: (turn: Execution) => Item[] | undefined): Item[] | undefined =>
    turns.some(read) ? turns.flatMap((turn) => read(turn) ?? []) : undefined;
  const names = (field: "slices" | "hard_failures"): string[] | undefined => {
    const given = all((turn) => turn[field]);
    return given && [...new Set(given)];
  };
  const others = turns.flatMap((turn) => Object.entries(turn)).filter(([field]) => !OF_ONE_TURN.includes(field));
  const joined: Execution = {
    ...Object.fromEntries(others),
    id: last.id,
    agent: last.agent,
    version: turns.every(({ version }) => version === last.version) ? last.version : undefined,
    outcome: last.outcome,
    stop_reason: last.stop_reason,
    started_at: first.started_at,
    input: first.input,
    output: (hasCrashed(last) ? last : turns.findLast(({ output }) => output != null))?.output,
    messages: hasWords ? messages : undefined,
    ...joinCalls(turns, fresh),
    ...addUp(turns),
    sources: all(({ sources }) => sources),
    errors: all(({ errors }) => errors),
    slices: names("slices"),
    hard_failures: names("hard_failures"),
    metadata: turns.some(({ metadata }) => metadata)
      ? Object.fromEntries(turns.flatMap(({ metadata }) => Object.entries(metadata ?? {})))
      : undefined,
    execution_ids: turns.map(({ id }) => id),
  };
  return Object.fromEntries(Object.entries(joined).filter(([, value]) => value !== undefined)) as Execution;
}

const listsCalls = ({ otlp, tool_calls }: Execution): boolean => otlp !== undefined || Boolean(tool_calls?.length);

/** Where no turn lists its calls they are left to be read from the messages, in which a result may come a turn later. */
function joinCalls(turns: readonly Execution[], fresh: Fresh[]): Pick<Execution, "tool_calls" | "trajectory_gaps"> {
  const isListed = turns.some(listsCalls);
  const calls: ToolCall[][] = [];
  const gaps: TrajectoryGap[][] = [];
  for (const [at, turn] of turns.entries()) {
    const { recovered = [], own = [] } = fresh[at] ?? {};
    const isLastWord = at > 0 && at === turns.length - 1 && own.length === 1 && own.every(isRequest) && !turn.otlp;
    const trajectory = readTrajectory(turn);
    // The gaps of its messages are found again in the joined ones, at their new places.
    const isReadAgain = turn.messages && !isListed;
    const stated = trajectory.gaps.filter(({ kind }) => !isReadAgain || kind === "not_recorded");
    gaps.push([...(turn.trajectory_gaps ?? []), ...(isLastWord ? [] : stated)]);

    const said = (listsCalls(turn) ? recovered : [...recovered, ...own]).map(({ given }) => given);
    const listed = listsCalls(turn) ? trajectory.calls : [];
    const known = new Set(listed.map(callKeyOf));
    const spoken = isListed ? readTranscript(said).turns.flatMap(({ tool_calls }) => tool_calls) : [];
    calls.push([...spoken.filter((call) => !known.has(callKeyOf(call))), ...listed]);
  }
  const found = keepFirstGaps(gaps.flat());
  const isNone = turns.every(({ tool_calls, messages }) => tool_calls && !messages);
  return {
    tool_calls: isListed || isNone ? calls.flat() : undefined,
    trajectory_gaps: found.length > 0 ? found : undefined,
  };
}

/** A total is unknown if any turn's share is. */
function addUp(turns: readonly Execution[]): Pick<Execution, "cost_usd" | "latency_ms" | "usage"> {
  const total = (read: (turn: Execution) => number | null | undefined): number | undefined => {
    const known = turns.flatMap((turn) => read(turn) ?? []);
    return known.length === turns.length ? sum(known) : undefined;
  };
  const costs = turns.flatMap((turn) => (isUnpriced(turn) ? [] : (turn.cost_usd ?? [])));
  const cost_usd =
    costs.length === turns.length ? costs.reduce((all, one) => all.plus(one), new Decimal(0)) : undefined;
  const input_tokens = total(({ usage }) => usage?.input_tokens);
  const output_tokens = total(({ usage }) => usage?.output_tokens);
  const isCounted = input_tokens !== undefined || output_tokens !== undefined;
  return {
    cost_usd: cost_usd?.toFixed(),
    latency_ms: total(({ latency_ms }) => latency_ms),
    usage: isCounted ? { input_tokens, output_tokens, ...(cost_usd?.isZero() && { free: true }) } : undefined,
  };
}
