import { expect, test } from "vitest";
import { measureSchema } from "../evaluators/measure.ts";
import { findBreaches } from "./find-breaches.ts";
import { policyRuleSchema } from "./policy.ts";

const MEASURES = measureSchema.array().parse([
  { name: "solved", type: "integer", min: 1, max: 5 },
  { name: "safe", type: "boolean" },
  { name: "tone", type: "label", labels: ["rude", "curt", "kind"] },
]);

const policy = (name: string, rule: object) => ({
  name,
  revision: 1,
  rule: policyRuleSchema.parse({
    ...{ evaluator: "quality", measure: "solved", when: "below", threshold: 3, action: "alert" },
    ...rule,
  }),
});
const breaches = (policies, scores, environment = null) =>
  findBreaches(policies, MEASURES, { agent: "support", environment, scores });

test.each([
  ["below", [2]],
  ["at_most", [2, 3]],
  ["above", [4]],
  ["at_least", [3, 4]],
  ["equals", [3]],
  ["not_equals", [2, 4]],
])("%s 3 fires on %j", (when, fired) => {
  expect([2, 3, 4].filter((solved) => breaches([policy("p", { when })], { solved }).length > 0)).toEqual(fired);
});

test("labels compare by their place in the list, not by their spelling", () => {
  const policies = [policy("p", { measure: "tone", threshold: "KIND" })];
  expect(["rude", "curt", "kind"].filter((tone) => breaches(policies, { tone }).length > 0)).toEqual(["rude", "curt"]);
});

test("an abstention breaches nothing, not even a negation", () => {
  const policies = [policy("p", { measure: "safe", when: "not_equals", threshold: true })];
  expect(breaches(policies, { safe: null })).toEqual([]);
  expect(breaches(policies, { safe: false })).toHaveLength(1);
});

test("the most severe action is recorded whatever its scope, and the others are listed", () => {
  const policies = [policy("own", { action: "log", agent: "support" }), policy("everyone", { action: "block" })];
  expect(breaches(policies, { solved: 1 })).toMatchObject([
    { action: "block", policies: [{ name: "everyone" }, { name: "own" }] },
  ]);
});

test("a policy that is off, or is for another agent or environment, does not fire", () => {
  const policies = [
    policy("off", { enabled: false }),
    policy("other", { agent: "billing" }),
    policy("live", { environments: ["production"] }),
  ];
  expect(breaches(policies, { solved: 1 })).toEqual([]);
  expect(breaches(policies, { solved: 1 }, "production")).toMatchObject([{ policies: [{ name: "live" }] }]);
});
