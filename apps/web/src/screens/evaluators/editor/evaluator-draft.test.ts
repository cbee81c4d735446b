import { evaluatorEntrySchema } from "@crivo/core/governance/governance-file";
import { canonicalJson } from "@crivo/core/values/json";
import { expect, test } from "vitest";
import { readEntry } from "./evaluator-draft.ts";
import { toJudgeDraft } from "./judge-draft.ts";
import { toSamplingDraft } from "./sampling-draft.ts";

const entry = evaluatorEntrySchema.parse({
  name: "quality",
  owner: "Support",
  risk: "high",
  task: " Solved? ",
  provider: "main",
  model: "m",
  prompt: "{{ output }}\r\n",
  parameters: { temperature: 0, top_p: 0.5, seed: -1, max_output_tokens: 9, reasoning_effort: "low" },
  max_prompt_chars: 5000,
  truncate: true,
  measures: [
    { name: "a", type: "number", min: -1, max: 1e-7, better: "lower", passing: [0], severe: [], description: "" },
    { name: "b", type: "boolean", may_abstain: true, hard_failure: [false] },
    { name: "c", type: "label", labels: ["no, never", "1", "true"], passing: ["1", "true"] },
  ],
  sampling: {
    rate: 1 / 3,
    always: ["failure"],
    salt: " s ",
    signals: ["loop"],
    only: ["a, b"],
    only_environments: ["production"],
    only_metadata: { plan: "" },
    agents: { "a, b": { always: [] } },
    environments: { staging: { rate: 0.07 }, production: { rate: 0 } },
  },
});
const { name, owner, risk, sampling, ...definition } = entry;
const draft = { name, owner, risk, judge: toJudgeDraft(definition), sampling: toSamplingDraft(sampling) };

test("an evaluator that is opened and saved is the same, to its digest", () => {
  expect(canonicalJson(readEntry(draft))).toBe(canonicalJson({ ok: true, value: entry }));
});

test("what is not a number, or is given twice, is refused at its field", () => {
  const judge = { ...draft.judge, temperature: "0,5" };
  expect(readEntry({ ...draft, judge }).faults).toMatchObject([{ field: "parameters.temperature" }]);
  const overrides = [draft.sampling.overrides[1], draft.sampling.overrides[1]];
  expect(readEntry({ ...draft, sampling: { ...draft.sampling, overrides } }).faults).toEqual([
    { field: "sampling.environments.staging", message: "is given twice" },
  ]);
});
