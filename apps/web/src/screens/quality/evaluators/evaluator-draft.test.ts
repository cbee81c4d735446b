import { ruleSchema } from "@crivo/core/evaluators/rule";
import { evaluatorEntrySchema } from "@crivo/core/governance/governance-file";
import { canonicalJson } from "@crivo/core/values/json";
import { expect, test } from "vitest";
import { RULE_CATALOG } from "./editor/rule-catalog.ts";
import { toSamplingDraft } from "./editor/sampling-draft.ts";
import { readDefinition, readEntry } from "./evaluator-draft.ts";
import { viewOf } from "./kinds.tsx";

const entry = evaluatorEntrySchema.parse({
  name: "quality",
  owner: "Support",
  risk: "high",
  task: " Solved? ",
  provider: "main",
  model: "m",
  prompt: "{{ output }}\r\n",
  parameters: { temperature: 0, top_p: 0.5, seed: -1, max_output_tokens: 9, reasoning_effort: "low" },
  panel: { mode: "cascade", confidence_below: 0, others: [{ provider: "b", model: "n", parameters: { seed: 0 } }] },
  max_prompt_chars: 5000,
  truncate: true,
  measures: [
    { name: "a", type: "number", min: -1, max: 1e-7, better: "lower", passing: [0], severe: [], description: "" },
    {
      name: "b",
      type: "boolean",
      may_abstain: true,
      hard_failure: [false],
      hard_failure_name: "leak",
      failure_mode: "permission",
    },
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
const draft = {
  name,
  owner,
  risk,
  definition: viewOf(definition).toDraft(definition),
  sampling: toSamplingDraft(sampling),
};

test("an evaluator that is opened and saved is the same, to its digest", () => {
  expect(canonicalJson(readEntry(draft))).toBe(canonicalJson({ ok: true, value: entry }));
});

test("a new evaluator judges every run that failed, crashed or timed out", () => {
  const { value } = readEntry({ ...draft, sampling: { ...toSamplingDraft(null), isOn: true } });
  expect(value.sampling.always).toEqual(["failure", "error", "timeout"]);
});

test("what is not a number, or is given twice, is refused at its field", () => {
  const judge = { ...draft.definition, temperature: "0,5" };
  expect(readEntry({ ...draft, definition: judge }).issues).toMatchObject([{ field: "parameters.temperature" }]);
  const overrides = [draft.sampling.overrides[1], draft.sampling.overrides[1]];
  expect(readEntry({ ...draft, sampling: { ...draft.sampling, overrides } }).issues).toEqual([
    { field: "sampling.environments.staging", message: "is given twice" },
  ]);
});

test("every key of every type of rule has a field", () => {
  const common = ["name", "type", "description", "hard_failure", "failure_mode"];
  for (const { shape } of ruleSchema.options) {
    const keys = RULE_CATALOG[shape.type.value].fields.map(({ key }) => key);
    expect([...common, ...keys].sort()).toEqual(Object.keys(shape).sort());
  }
});

test("rules that are opened and saved are the same, and mistyped JSON is refused", () => {
  const rules = [
    { name: "a", type: "json_schema", schema: { type: "object" }, hard_failure: "leak", description: "" },
    { name: "b", type: "equals", value: "42", failure_mode: "retrieval" },
    { name: "c", type: "contains", text: " so ", negate: true, hard_failure: true },
    { name: "d", type: "must_cover", topics: ["two\nlines"] },
    { name: "e", type: "forbidden_tools" },
    { name: "f", type: "cost_limit", max_usd: 0.1 },
  ];
  const stored = evaluatorEntrySchema.parse({ name, owner, risk, sampling, kind: "rule", task: "?", rules });
  const opened = { ...draft, definition: viewOf(stored).toDraft(stored) };
  expect(canonicalJson(readEntry(opened))).toBe(canonicalJson({ ok: true, value: stored }));

  opened.definition.rules[0].values.schema = "{type: object}";
  expect(readDefinition(opened).issues).toEqual([{ field: "rules[0].schema", message: "is not valid JSON" }]);
});

test.each([
  { unit: "conversation", idle_seconds: 0 },
  { unit: "step", steps: { name: "search" } },
])("rules that are opened and saved still score %o", (scoring) => {
  const rules = [{ name: "short", type: "call_limit", at_most: 5 }];
  const { name: _, ...stored } = evaluatorEntrySchema.parse({ name, kind: "rule", task: "Short?", rules, ...scoring });
  expect(readDefinition({ ...draft, definition: viewOf(stored).toDraft(stored) }).value).toMatchObject(scoring);
});
