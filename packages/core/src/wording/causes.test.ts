import { expect, test } from "vitest";
import { decideCalibration } from "../calibration/standard.ts";
import { assessRun } from "../experiments/assess-run.ts";
import { describeCondition } from "../policies/policy.ts";
import { phrase, verbatim, worded } from "./phrase.ts";
import { jobError, summarizeError } from "./stored-errors.ts";

test("a run's cause has its key and parameters", () => {
  const run = { case_id: "a", tool_calls: [{ name: "wipe" }] };
  expect(assessRun(run, { id: "a", user_goal: "Help", forbidden_actions: ["wipe"] })).toMatchObject({
    cause: "it called the forbidden wipe",
    wording: { cause: { key: "run.forbidden_tools", params: { tools: ["wipe"] } } },
  });
});

test("a condition names its window", () => {
  const rule = { measure: "tone", when: "at_most", threshold: 2, over: { evaluations: 1000, share: 0.05 } };
  expect(describeCondition(rule)).toBe("tone is at most 2 in over 5% of the last 1,000 evaluations");
});

test("unseen traffic is a phrase, or the text of facts that were signed without one", () => {
  const part = phrase("traffic.sampled", { rate: 0.1 });
  const { unseen, wording } = worded({ unseen: [part] });
  const partIn = (more) =>
    decideCalibration([{ measure: "tone", judged: 0, kappa: null, severe: null, ...more }]).wording.missing[1].params
      .lack.params.part;
  expect(partIn({ unseen, wording })).toEqual(part);
  expect(partIn({ unseen })).toEqual(verbatim("the executions sampled at 10%"));
});

test("a stored error gets its key back, and any other text stands as it is", () => {
  expect(jobError("It met an internal error, which the worker's log names.").wording.error).toEqual({
    key: "job.study",
  });
  expect(jobError("Overloaded").wording.error).toEqual(verbatim("Overloaded"));
  expect(jobError(null)).toEqual({ error: null });
  expect(summarizeError("cut_off").wording.summary.key).toBe("evaluation.cut_off");
  expect(summarizeError("of_a_later_release").wording.summary.key).toBe("evaluation.other");
});
