export { DAY_MS, HOUR_MS } from "@crivo/core/time/durations";

/** With the stand-in's default usage, 1,000 tokens in and 100 out, a call costs $0.003. */
export const provider = (url: string, more: object = {}) => ({
  name: "main",
  type: "openai",
  base_url: `${url}/v1`,
  api_key: "key-for-the-stand-in",
  max_attempts: 2,
  prices: { "stand-in": { input: 2, output: 10 } },
  ...more,
});

export const evaluator = (more: object = {}) => ({
  name: "quality",
  task: "Was the request solved?",
  provider: "main",
  model: "stand-in",
  prompt: "Run {{ id }} answered {{ output }}",
  measures: [{ name: "solved", type: "integer", min: 1, max: 5 }],
  sampling: { rate: 1 },
  ...more,
});

export const policy = (more: object = {}) => ({
  name: "floor",
  evaluator: "quality",
  measure: "solved",
  when: "below",
  threshold: 2,
  action: "block",
  ...more,
});

/** The evaluator and the block policy that most tests need. */
export const GOVERNED = { evaluators: [evaluator()], policies: [policy()] };

export const verdict = (solved: unknown, rationale = "As the test scripted.") =>
  JSON.stringify({ rationale, scores: { solved } });

/** The output `score:2` is scored 2, `status:503` gets that status, and `reply:prose` gets a reply without a verdict. */
export function answerByOutput({ prompt }: { prompt: string }) {
  const status = prompt.match(/status:(\d+)/)?.[1];
  if (status) return { status: Number(status) };
  if (prompt.includes("reply:prose")) return "It looks fine to me.";
  return verdict(JSON.parse(prompt.match(/score:(\w+)/)?.[1] ?? "5"));
}

let nextRun = 0;

/** Executions of the agent "support", with ids that no other call gives. */
export const runs = (count: number, version: string | undefined, output = "score:5", more: object = {}) =>
  Array.from({ length: count }, () => ({ id: `run-${nextRun++}`, agent: "support", version, output, ...more }));
