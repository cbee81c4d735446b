import { expect, test } from "vitest";
import { findSignals, usualCostOf } from "./find-signals.ts";

const said = (...texts) => ({ messages: texts.map((content) => ({ role: "user", content })) });

test.each([
  [{}, []],
  [{ output: "Done [1].", sources: ["a"], cost_usd: "0.5", tool_calls: [{ name: "a" }, { name: "a" }] }, []],
  [said("Yes, please.", "Yes, please."), []],
  [{ tool_calls: [{ name: "a", error: "timeout" }] }, ["tool_error"]],
  [{ output: { text: " \n" }, sources: ["a"] }, ["empty_output"]],
  [{ tool_calls: [{ name: "a" }, { name: "a" }, { name: "a" }] }, ["loop"]],
  [{ cost_usd: "0.51" }, ["cost_anomaly"]],
  [{ output: "Done.", sources: ["a"] }, ["missing_citation"]],
  [{ output: "Done [doc-9, doc-7].", sources: [{ id: "doc-7" }] }, []],
  [{ output: "Done [sic].", sources: [{ id: "doc-7" }] }, ["missing_citation"]],
  [said("Where is my order number 7?", "where is my order number 7? "), ["user_retry"]],
  [{ metadata: { user_retry: true } }, ["user_retry"]],
  [{ tool_calls: [{ name: "transfer_to_human_agents" }] }, ["human_takeover"]],
  [{ outcome: "escalated" }, ["human_takeover"]],
])("%j raises %j", (fields, signals) => {
  expect(findSignals({ id: "1", agent: "a", ...fields }, 0.1)).toEqual(signals);
});

test("no cost is an anomaly until twenty say what is usual", () => {
  expect(usualCostOf(Array(19).fill(0.1))).toBeUndefined();
  expect(usualCostOf([900, ...Array(19).fill(0.1)])).toBe(0.1);
  expect(findSignals({ id: "1", agent: "a", cost_usd: "900" }, undefined)).toEqual([]);
});
