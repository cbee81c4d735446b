import { expect, test } from "vitest";
import { assessRun } from "./assess-run.ts";

const graded = {
  case_id: "a",
  output: "Half an answer",
  grades: [{ evaluator: "exact", verdict: "passed", scaled: {}, hard_failures: [], checked_for: [] }],
};

test.each([
  ["success", null],
  ...["error", "errored", "crash", "crashed", "exception"].map((outcome) => [outcome, "the agent crashed"]),
  ...["timeout", "timed_out"].map((outcome) => [outcome, "the agent timed out"]),
])("a run whose graders passed it, with the outcome %s, fails for: %s", (outcome, cause) => {
  expect(assessRun({ ...graded, outcome })).toMatchObject({ status: cause ? "failed" : "passed", cause });
});
