import { createMasker } from "@crivo/core/privacy/create-masker";
import { hideCopies, maskSpans } from "@crivo/traces/mask-spans";
import { readExports } from "@crivo/traces/otlp/read-exports";
import { expect, test } from "vitest";
import { readCapture } from "./capture.ts";
import { readManual, updateManual } from "./manual.ts";
import { assembleTake, judgeTakes } from "./replay.ts";
import { loadSenders } from "./sender.ts";

const senders = await loadSenders();

test.each(senders)("what $id sent is read as what its agent did", (sender) => {
  const cells = judgeTakes(sender, readCapture(sender.id));
  expect(cells.filter(({ wrong }) => wrong.length > 0)).toEqual([]);
});

test.each(senders)("what $id sent is read right without its scopes, as format 1 stored it", (sender) => {
  const takes = JSON.parse(JSON.stringify(readCapture(sender.id)), (key, value) =>
    key === "scopeSpans" ? value.map(({ spans }) => ({ spans })) : value,
  );
  expect(judgeTakes(sender, takes).filter(({ wrong }) => wrong.length > 0)).toEqual([]);
});

test.each(senders)("a masked field of a tool's result is nowhere in what $id sent", ({ id }) => {
  const { requests } = readCapture(id).find(({ truth }) => truth.scenario === "parallel");
  const saved = requests.map((request) => ({ body: Buffer.from(JSON.stringify(request)), encoding: "json" }));
  const spans = [...readExports(saved).traces.values()].flat();
  const [byName, byPath] = ["city", "tool_calls.result.city"].map((field) =>
    createMasker({ kinds: [], patterns: [], fields: [field] }),
  );
  expect(JSON.stringify(spans)).toContain("Paulo");
  expect(JSON.stringify(maskSpans(byName, spans))).not.toContain("Paulo");
  const shown = spans.flatMap((span) => [span, ...span.events]).map(({ attributes }) => hideCopies(byPath, attributes));
  expect(JSON.stringify(shown)).not.toContain("Paulo");
});

test("the manual shows the set-ups that were run, and what came of them", () => {
  expect(readManual()).toContain(`<summary>${senders[0].title}</summary>`);
  expect(readManual(), "run bin/conformance --replay").toBe(updateManual(senders));
});

/** As format 1 had it, on which users' policies hang. The others are named by their agent's span. */
const NAMED_BY_SERVICE = /^(claude|crewai|langfuse|langgraph-(openinference|langsmith|langfuse)|llama-index|openai)/;

test.each(senders)("the agent of $id keeps its name", ({ id }) => {
  const takes = JSON.parse(JSON.stringify(readCapture(id)), (_, value) =>
    value?.key === "service.name" ? { ...value, value: { stringValue: "shop" } } : value,
  );
  const names = new Set(takes.flatMap(assembleTake).map(({ agent }) => agent));
  expect([...names]).toEqual([NAMED_BY_SERVICE.test(id) ? "shop" : "support"]);
});
