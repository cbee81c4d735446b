import { evaluator, policy } from "../fixtures.ts";
import { type Grade, isFeedback, type Scale } from "./events.ts";
import { DUE_HOURS, IDLE_HOURS, type OracleRecord, WINDOW } from "./oracle-record.ts";
import type { Edition, Run } from "./oracle-subjects.ts";

// The record as Crivo's settings, executions and feedback.

const MAX_PROMPT_CHARS = 4000;
const TURNS_START = Date.parse("2020-01-01");

export const valueOn = (scale: Scale, grade: Grade): number =>
  ({ higher: { good: 5, middling: 3, bad: 1 }, lower: { good: 1, middling: 3, bad: 5 } })[scale][grade];

const PROMPTS = {
  execution: "{{ id }}, which answered {{ output }}",
  conversation: "{{ execution_ids }}, which went {{ conversation }}",
  step: "{{ id }} at {{ step.id }}, which gave {{ output }}",
};

/** The first two always disagree, so the third decides, and without it nothing is known. */
export const PANEL = ["stand-in", "gloomy", "deciding"];

function unitOf({ setup: { unit } }: OracleRecord, tool?: string): object {
  const steps = { kind: "tool", name: tool };
  return { unit, ...{ execution: {}, conversation: { idle_seconds: IDLE_HOURS * 3600 }, step: { steps } }[unit] };
}

export function evaluatorOf(record: OracleRecord, { number, scale, truncate, tool }: Edition): object {
  const { unit, kind, thumbs } = record.setup;
  const common = {
    name: "quality",
    task: `Was it solved, by edition ${number}?`,
    measures: [{ name: "solved", type: "integer", min: 1, max: 5, better: scale, may_abstain: true }],
    ...unitOf(record, tool),
  };
  if (isFeedback(record.setup))
    return { ...common, kind: "feedback", ...(kind === "owed" && { expected_within: `${DUE_HOURS}h` }) };
  const signals = ["tool_error", ...(thumbs ? ["bad_feedback"] : [])];
  const sampling = { ...record.sampling, always: ["failure", "error"], signals };
  if (kind === "code") return { ...common, kind, revision: String(number), sampling };
  const others = PANEL.slice(1).map((model) => ({ provider: "main", model }));
  return evaluator({
    ...common,
    prompt: `Edition ${number} judges ${PROMPTS[unit]}`,
    max_prompt_chars: MAX_PROMPT_CHARS,
    truncate,
    sampling,
    ...(kind === "panel" && { panel: { mode: "all", others } }),
  });
}

export function settingsOf(record: OracleRecord): object {
  const { current, strict, setup } = record;
  const over = { evaluations: WINDOW.length, share: WINDOW.breaches / WINDOW.length };
  const threshold = strict === (current.scale === "higher") ? 4 : 2;
  const when = current.scale === "higher" ? "below" : "above";
  const evaluators = [evaluatorOf(record, current)];
  const policies: object[] = [policy({ when, threshold, ...(setup.windowed && { over }) })];
  if (setup.thumbs) {
    const measures = [{ name: "liked", type: "boolean" }];
    evaluators.push({ name: "thumbs", kind: "feedback", task: "Liked?", measures, ...unitOf(record) });
    policies.push(policy({ name: "thumbs", evaluator: "thumbs", measure: "liked", when: "equals", threshold: false }));
  }
  return { evaluators, policies };
}

export function feedbackOf({ setup, current }: OracleRecord, grade: Grade): object {
  return setup.thumbs
    ? { evaluator: "thumbs", scores: { liked: grade === "good" } }
    : { evaluator: "quality", scores: { solved: valueOn(current.scale, grade) } };
}

export function executionOf({ id, version, shape, long, turn, calls }: Run): object {
  const wordsOf = (isLong: boolean): string => (isLong ? "again ".repeat(MAX_PROMPT_CHARS) : "Done.");
  const made = calls?.tools?.map((name, at) => ({ name, arguments: { at }, result: wordsOf(long && at === calls.at) }));
  const output = wordsOf(long && !calls);
  const trajectory_gaps = calls?.tools === null ? [{ kind: "not_recorded", reason: "Only one was kept." }] : undefined;
  const byShape = {
    plain: { output },
    failure: { output, outcome: "failure" },
    crash: { outcome: "error" },
    tool_error: { output, tool_calls: [...(made ?? []), { name: "look_up", error: "down" }], trajectory_gaps },
  };
  return {
    ...{ id, agent: "support", version: version ?? undefined, input: `Help me with ${id}.`, tool_calls: made },
    ...(turn && {
      conversation_id: turn.of,
      conversation_ended: turn.ends,
      started_at: new Date(TURNS_START + turn.place * 60_000).toISOString(),
    }),
    ...byShape[shape],
  };
}
