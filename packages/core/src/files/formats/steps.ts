import { Decimal } from "decimal.js";
import { gapOf } from "../../executions/trajectory-gap.ts";
import { findMessages, readAnswer, readQuestion } from "./exchange.ts";
import { compact } from "./row.ts";
import { readStepCalls } from "./step-calls.ts";

export type Usage = { input_tokens?: number; output_tokens?: number };

/** One of Langfuse's observations or of LangSmith's runs. */
export type Step = {
  id: string;
  parentId?: string;
  kind: "model" | "tool" | "retrieval" | "other";
  name?: string;
  input?: unknown;
  output?: unknown;
  error?: string;
  startMs?: number;
  endMs?: number;
  usage?: Usage;
  cost?: number;
};

/** LangGraph raises these to pause for a person and to hand over. */
const NO_FAILURE = /^\W*(GraphInterrupt|NodeInterrupt|ParentCommand)\b/;

/**
 * An execution's fields, from the steps of one trace. `own` is what the tool recorded of the trace as a whole, which
 * outranks its steps.
 */
export function tellRun(given: readonly Step[], own: { input?: unknown; output?: unknown } = {}): object {
  const steps = given
    .map((step) => (NO_FAILURE.test(step.error ?? "") ? { ...step, error: undefined } : step))
    .sort((a, b) => (a.startMs ?? 0) - (b.startMs ?? 0));
  const ids = new Set(steps.map(({ id }) => id));
  const orphans = steps.filter(({ parentId }) => parentId !== undefined && !ids.has(parentId));
  const roots = steps.filter(({ parentId }) => parentId === undefined);
  // Without its root, a trace's last reply is the nearest thing to its answer; a tool's result never is.
  const tops = (roots.length > 0 ? roots : orphans).filter(({ kind }) => kind === "model" || kind === "other");
  const models = steps.filter(({ kind }) => kind === "model");
  const [first, last, lastModel] = [tops[0], tops.at(-1), models.at(-1)];

  const input = own.input ?? first?.input;
  const recorded = own.output ?? last?.output;
  const stated = readAnswer(recorded, input);
  const ending = steps.filter((step) => step !== last).at(-1);
  // Langfuse's older traces have no root: all their steps stand at the top, and the run may have survived the last.
  const isRootsEnd = tops.length === 1 && orphans.length === 0 && last?.kind === "other";
  const crash = stated === undefined ? (last?.error ?? ending?.error) : isRootsEnd ? last?.error : undefined;
  const isUnrecorded = compact({ ...Object(recorded) }) === undefined && crash === undefined;
  const output = stated ?? (isUnrecorded && last?.endMs !== undefined ? readAnswer(lastModel?.output) : undefined);

  const state = findMessages(recorded);
  const prompt = findMessages(lastModel?.input) ?? findMessages(input);
  const reply = findMessages(lastModel?.output) ?? state ?? [];
  const { calls, gaps } = readStepCalls(steps, state);
  if (orphans.length > 0) gaps.push(gapOf("trace_incomplete", roots.length ? "gap.spans_missing" : "gap.root_missing"));
  const ends = steps.flatMap(({ endMs }) => endMs ?? []);
  const start = steps[0]?.startMs;
  const isWhole =
    start !== undefined && orphans.length === 0 && roots.every(({ endMs }) => endMs !== undefined) && ends.length > 0;
  return {
    ...compact({
      outcome: crash === undefined ? undefined : "error",
      input: readQuestion(input) ?? readQuestion(models[0]?.input),
      output,
      started_at: start === undefined ? undefined : new Date(start).toISOString(),
      latency_ms: isWhole ? Math.round(ends.reduce((a, b) => Math.max(a, b)) - start) : undefined,
      messages: state && state.length > 1 && !Array.isArray(recorded) ? state : prompt && [...prompt, ...reply],
      sources: steps.flatMap((step) => (step.kind === "retrieval" ? findDocuments(step.output) : [])),
      errors: [
        ...new Set(steps.flatMap(({ kind, error }) => (kind !== "tool" || error === crash ? (error ?? []) : []))),
      ],
      usage: orphans.length === 0 ? addUsage(models) : undefined,
      cost_usd: orphans.length === 0 ? addCosts(steps) : undefined,
      trajectory_gaps: gaps,
    }),
    ...((calls.length > 0 || gaps.length === 0) && { tool_calls: calls }),
  };
}

function findDocuments(output: unknown): unknown[] {
  const lists = [output, ...Object.values(Object(output))].filter((value) => Array.isArray(value));
  return lists[0] ?? (output == null ? [] : [output]);
}

/** A sum that lacks a call which worked is unknown. */
function addUsage(models: readonly Step[]): Usage | undefined {
  const counted = models.filter(({ usage, error }) => usage || !error);
  const add = (side: keyof Usage): number | undefined =>
    counted.length > 0 && counted.every(({ usage }) => usage?.[side] !== undefined)
      ? counted.reduce((sum, { usage }) => sum + (usage?.[side] ?? 0), 0)
      : undefined;
  return compact({ input_tokens: add("input_tokens"), output_tokens: add("output_tokens") });
}

/** These tools write 0 for a model whose price they don't know. */
function addCosts(steps: readonly Step[]): string | undefined {
  if (steps.some(({ kind, cost, error }) => kind === "model" && !cost && !error)) return undefined;
  const sum = steps.reduce((total, { cost = 0 }) => total.plus(cost), new Decimal(0));
  return sum.isZero() ? undefined : sum.toFixed();
}

/** These tools write zeros where nothing was counted. */
export function usageOf(input_tokens: number | undefined, output_tokens: number | undefined): Usage | undefined {
  return input_tokens || output_tokens ? compact({ input_tokens, output_tokens }) : undefined;
}
