import { evaluatorDefinitionSchema } from "@crivo/core/evaluators/definition";
import { SAMPLE_EXECUTION } from "@crivo/core/evaluators/sample-execution";
import { EVALUATOR_TEMPLATES } from "@crivo/core/evaluators/templates";
import { renderPrompt } from "@crivo/judges/prompts/render-prompt";
import { expect, test } from "vitest";
import { evaluator, GOVERNED, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { previewEvaluator } from "./preview-evaluator.ts";
import { getEvaluator } from "./read-evaluators.ts";
import { testEvaluator } from "./test-evaluator.ts";

const { newOrg } = await useTestInstall();
const { name: _name, sampling: _sampling, ...definition } = evaluator();

test("a test run is paid for out of the budget, and leaves no evaluation and no alert", async () => {
  const org = await newOrg({ provider: { daily_budget_usd: "0.005" } });
  await org.apply(GOVERNED);
  expect(await testEvaluator(org.admin, { definition })).toMatchObject({ execution_id: null, status: "scored" });

  await org.send([{ id: "bad", agent: "support", version: "v1", output: "score:1" }]);
  const run = await testEvaluator(org.admin, { definition });
  expect(run).toMatchObject({ execution_id: "bad", scores: { solved: 1 }, attempt: { cost_usd: "0.003" } });
  expect(run.prompt?.messages[1]?.content).toContain("score:1");
  expect(await org.evaluations()).toEqual([]);
  expect((await org.gate("v1")).codes).not.toContain("blocking_alert");

  expect((await testEvaluator(org.admin, { definition })).error?.code).toBe("budget_spent");
  expect(org.judge.requests).toHaveLength(2);
});

test("a test run shows its error, and quotes only executions that the caller may read", async () => {
  const [org, other] = [await newOrg(), await newOrg()];
  await org.send([{ id: "one", agent: "support", output: "reply:prose" }]);
  const input = { definition, execution_id: "one" };
  expect(await testEvaluator(org.admin, input)).toMatchObject({
    status: "error",
    attempt: { raw_verdict: "It looks fine to me." },
  });
  const typo = await testEvaluator(org.admin, { definition: { ...definition, prompt: "{{ ouput }}" } });
  expect(typo).toMatchObject({ error: { code: "missing_variable" }, attempt: null });

  await expect(testEvaluator(other.admin, input)).rejects.toThrow('no execution "one"');
  await expect(testEvaluator(await org.key(["configure"]), input)).rejects.toThrow("scope read");
});

test("a preview names the variables that no execution has, and counts what sampling would take", async () => {
  const org = await newOrg();
  await org.send([...runs(5, "v1"), ...runs(1, "v1", ""), ...runs(2, "v1", "x", { outcome: "failure", ticket: 7 })]);
  const prompt = '{% assign a = output %}{{ a }} {{ ticket }} {{ ouput | default: "" }}';
  const sampling = { rate: 0, always: ["failure"], signals: ["empty_output"] };
  expect(await previewEvaluator(org.admin, { definition: { ...definition, prompt }, sampling })).toMatchObject({
    examined: 8,
    unknown_variables: ["ouput"],
    unrenderable: 6,
    volume: { executions: 8, always: 2, sampled: 0, signal: 1, cost_basis: "prompt_length" },
  });
});

test.each(EVALUATOR_TEMPLATES)(
  "the template $name renders whatever an execution lacks",
  ({ name, task, prompt, measures }) => {
    const judge = evaluatorDefinitionSchema.parse({ ...definition, task, prompt, measures });
    const textFor = (execution: object) => JSON.stringify(renderPrompt(judge, { id: "1", agent: "a", ...execution }));
    // These read the sources in place of the answer.
    const isOfRetrieval = ["source_relevance", "source_sufficiency"].includes(name);
    expect(textFor(SAMPLE_EXECUTION)).toContain(isOfRetrieval ? "Unused items" : "12 days ago");
    expect(textFor({ messages: [{ role: "assistant", content: "By Friday." }] })).toContain("By Friday.");
    expect(textFor({ output: "By Friday." }).includes("By Friday.")).toBe(!isOfRetrieval);
    expect(textFor({})).toContain("(not recorded)");
  },
);

test("a governance file starts from a template, and its own keys win", async () => {
  const org = await newOrg();
  const entry = { name: "facts", template: "groundedness", provider: "main", model: "stand-in", task: "Mine" };
  await org.apply({ evaluators: [entry] });
  expect((await getEvaluator(org.admin, { name: "facts" })).current_version?.definition).toMatchObject({
    task: "Mine",
    measures: [{ name: "groundedness" }],
  });
  await org.apply({ evaluators: [{ ...entry, name: "mood", template: "user_frustration" }] });
  expect((await getEvaluator(org.admin, { name: "mood" })).current_version?.definition.unit).toBe("conversation");
  await expect(org.apply({ evaluators: [{ ...entry, template: "grounded" }] })).rejects.toThrow(
    "evaluators[0].template: must be one of general, groundedness",
  );
});
