import { evaluator } from "./fixtures.ts";

export const talkJudge = (more: object = {}) =>
  evaluator({ unit: "conversation", prompt: "{{ conversation }}", ...more });

export const stepJudge = (more: object = {}) =>
  evaluator({ unit: "step", steps: { kind: "tool", name: "search" }, ...more });

export const ENDS = { conversation_ended: true };

export const turn = (conversation: string | undefined, at: number, more: object = {}) => ({
  id: `${conversation}/${at}`,
  agent: "support",
  version: "v1",
  conversation_id: conversation,
  input: `asks ${at}`,
  output: `says ${at}`,
  tool_calls: [],
  ...more,
});

/** A run whose first call is to another tool, so that its searches are `call-2` and on. */
export const searching = (id: string, results: string[]) => ({
  id,
  agent: "support",
  version: "v1",
  output: "done",
  tool_calls: [
    { name: "log_in", result: "ok" },
    ...results.map((result) => ({ name: "search", arguments: { q: 1 }, result })),
  ],
});
