import { expect, test } from "vitest";
import { stepSelectorSchema } from "./step.ts";

test("a selector that could never match is refused", () => {
  expect(stepSelectorSchema.safeParse({ kind: "agent" }).success).toBe(true);
  expect(stepSelectorSchema.safeParse({ kind: "evaluator" }).error?.issues).toMatchObject([{ path: ["kind"] }]);
});
