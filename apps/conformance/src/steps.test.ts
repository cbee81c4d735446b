import { assembleExecution } from "@crivo/traces/assembly/assemble-execution";
import { findSpanSteps } from "@crivo/traces/assembly/find-span-steps";
import { arrangeSpans } from "@crivo/traces/assembly/tree";
import { readExports } from "@crivo/traces/otlp/read-exports";
import { expect, test } from "vitest";
import { readCapture } from "./capture.ts";
import { DOCUMENTS } from "./scenarios.ts";
import { loadSenders } from "./sender.ts";

const ids = (await loadSenders()).map(({ id }) => id);
const options = { judgeOpening: "\0", price: () => undefined };

function stepsOf(id: string, scenario: string, selector: object) {
  const { requests, truth } = readCapture(id).findLast(({ truth }) => truth.scenario === scenario);
  const saved = requests.map((request) => ({ body: Buffer.from(JSON.stringify(request)), encoding: "json" }));
  const steps = [...readExports(saved).traces].flatMap(([trace, spans]) => {
    const { execution } = assembleExecution(trace, arrangeSpans(spans), options);
    return execution ? [...findSpanSteps(execution, arrangeSpans(spans), selector, options)] : [];
  });
  return { truth, steps: steps.map(({ content }) => content) };
}

/** These give a sub-agent no span under its name, or have no sub-agents. */
const WITHOUT_SUB_AGENT = /^(claude|crewai|llama-index|openai-open)/;

test.each(ids.filter((id) => !WITHOUT_SUB_AGENT.test(id)))(
  "the sub-agent of %s is one step, with its own work",
  (id) => {
    expect(stepsOf(id, "handoff", { kind: "agent", name: "billing" }).steps).toMatchObject([
      { output: "B-2 is not charged yet.", outcome: "success", tool_calls: [{ name: "find_order" }] },
    ]);
  },
);

test.each(ids.filter((id) => /^(lang|llama|mastra)/.test(id)))("the retrieval of %s is one step", (id) => {
  const { steps } = stepsOf(id, "retrieval", { kind: "retrieval" });
  expect(steps).toMatchObject([{ input: "returns" }]);
  expect(steps[0].sources.map((one) => one.content ?? one)).toEqual([DOCUMENTS[0]]);
});

test.each(ids.filter((id) => !id.startsWith("claude")))("each model call of %s is one step, with an output", (id) => {
  const { steps, truth } = stepsOf(id, "parallel", { kind: "model" });
  expect(steps.map(({ outcome }) => outcome)).toEqual(truth.tokens.map(() => "success"));
});
