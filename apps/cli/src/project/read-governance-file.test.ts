// biome-ignore-all lint/suspicious/noTemplateCurlyInString: governance files write variables this way
import { readFileSync } from "node:fs";
import { governanceFileSchema } from "@crivo/core/governance/governance-file";
import { expect, test } from "vitest";
import { parseGovernance } from "./read-governance-file.ts";

const parse = (text, variables = {}) => parseGovernance("g.yaml", text, variables);
const issuesOf = (text, variables) => {
  try {
    return parse(text, variables);
  } catch (error) {
    return error.issues;
  }
};

test("the example is a valid governance file", () => {
  const text = readFileSync(new URL("../../../../examples/governance.yaml", import.meta.url), "utf8");
  expect(governanceFileSchema.parse(parse(text, { OPENAI_API_KEY: "k" }).config).providers[0].api_key).toBe("k");
});

test("keeps names, tags and prices as they were written", () => {
  const { config } = parse(`
providers: [{ name: 007, prices: { 1.10: { input: 0.12345678901234567890 } }, concurrency: 4 }]
evaluators: [{ name: 1.10, model: true, sampling: { rate: .5, only_metadata: { build: 2.0 }, agents: { 007: {} } } }]
policies: [{ name: 1e3, threshold: 0x10 }]`);
  expect(config).toEqual({
    providers: [{ name: "007", prices: { "1.10": { input: "0.12345678901234567890" } }, concurrency: 4 }],
    evaluators: [
      { name: "1.10", model: "true", sampling: { rate: 0.5, only_metadata: { build: "2.0" }, agents: { "007": {} } } },
    ],
    policies: [{ name: "1e3", threshold: "0x10" }],
  });
});

test("expands variables in providers only, and never reads them as YAML", () => {
  const text = "providers:\n  - api_key: ${KEY}\n    concurrency: ${N}\nevaluators:\n  - prompt: ${KEY}";
  expect(parse(text, { KEY: "a: [b #${N}", N: "4" }).config).toEqual({
    providers: [{ api_key: "a: [b #${N}", concurrency: 4 }],
    evaluators: [{ prompt: "${KEY}" }],
  });
});

test("places a field on its line, or on that of the entry that lacks it", () => {
  const { config, place } = parse("policies:\n  - &first\n    name: a\n    when: below\n  - <<: *first\n    name: b");
  expect(config.policies[1]).toEqual({ name: "b", when: "below" });
  const lines = ["policies[0].when", "policies[1].name", "policies[1].action"].map((field) => place({ field }).line);
  expect(lines).toEqual([4, 6, 5]);
});

test.each([
  ["an unset variable", "providers:\n  - api_key: ${KEY}", 2, "KEY is not set"],
  ["an empty variable", "providers:\n  - api_key: ${EMPTY}", 2, "EMPTY is empty"],
  ["a shell's default", "providers:\n  - api_key: ${KEY:-x}", 2, "write a variable as"],
  ["a variable between braces", "providers:\n  - { api_key: ${KEY} }", 2, "in quotes"],
  ["an unquoted template", "evaluators:\n  - prompt: {{ input }}", 2, "in quotes"],
  ["a tab", "agents:\n  - name: a\n\trisk: low", 3, "with a tab"],
  ["a no-break space", "agents:\n  - name:\u00a0a\n    risk: low", 2, "no-break space"],
  ["a repeated key", "agents: []\nagents: []", 2, "unique"],
  ["a second document", "agents: []\n---\npolicies: []", 3, "second document"],
  ["an alias that holds itself", "agents: &a [*a]", 1, "too deeply nested"],
  ["an empty file", "# nothing\n", undefined, "is empty"],
])("refuses %s", (_, text, line, message) => {
  const [issue] = issuesOf(text, { EMPTY: "" });
  expect([issue.file, issue.line, issue.message]).toEqual(["g.yaml", line, expect.stringContaining(message)]);
});

test.each([
  ["too little", "   kind: judge", 3],
  ["too much", "     kind: judge", 2],
])("a line with %s indentation is one fault, not one for each line after it", (_, slip, line) => {
  const issues = issuesOf(`evaluators:\n  - name: a\n${slip}\n    task: b\n    provider: c\n    model: d`);
  expect(issues).toEqual([{ file: "g.yaml", line, message: expect.stringContaining("check the indentation") }]);
});
