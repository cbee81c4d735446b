import { expect, test } from "vitest";
import { FAULTS, listKinds, planFaults, SHORT_PLANS } from "./plan.ts";

test("the short run has every single kind of fault, each on a backend where it can strike", () => {
  expect(new Set([...Object.values(SHORT_PLANS).flat(), "all-killed"])).toEqual(new Set(Object.keys(FAULTS)));
  expect(listKinds("postgres")).toEqual(expect.arrayContaining(SHORT_PLANS.postgres));
});

test("a long run's plan follows from its seed, and has each kind equally often", () => {
  const kinds = listKinds("postgres");
  const plan = planFaults(kinds, 100, "a");
  expect(planFaults(kinds, 100, "a")).toEqual(plan);
  expect(planFaults(kinds, 100, "b")).not.toEqual(plan);
  expect(kinds.map((kind) => plan.filter((name) => name === kind).length)).toEqual(kinds.map(() => 10));
});
