import { expect, test } from "vitest";
import { decideCalibration } from "../calibration/standard.ts";
import { ALL_TEMPLATES } from "../evaluators/templates.ts";
import { showExecution } from "../executions/show-execution.ts";
import { assessRun } from "../experiments/assess-run.ts";
import { reportOn } from "../experiments/report.ts";
import { describeCondition } from "../policies/policy.ts";
import { GAP_REASONS } from "./gaps.ts";
import { phrase, verbatim, word, worded } from "./phrase.ts";
import { reasonPhrase } from "./reason-phrase.ts";
import { jobError, summaryOf, wordedOrNull } from "./stored-errors.ts";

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
  const missing = worded({ error: phrase("provider_missing", { name: "main" }) });
  expect(jobError(missing)).toEqual(missing.wording.error);
  expect(jobError({ ...missing, error: word(phrase("job.study")) })).toEqual({ key: "job.study" });
  expect(jobError({ error: "Overloaded", wording: {} })).toEqual(verbatim("Overloaded"));
  expect(wordedOrNull({ error: jobError({ ...missing, error: null }) })).toEqual({ error: null });
  expect(summaryOf("cut_off").key).toBe("evaluation.cut_off");
  expect(summaryOf("of_a_later_release").key).toBe("evaluation.other");
});

test.each(Object.keys(GAP_REASONS))("the text of %s leads back to its key and parameters", (key) => {
  const params = {};
  const sample = (name) => (name === "issue" ? phrase("unread.form.type", { type: '"x"' }) : `"$&(${name}).\n"`);
  const entry = GAP_REASONS[key];
  if (typeof entry !== "string") entry(new Proxy({}, { get: (_, name) => (params[name] = sample(name)) }));
  const said = typeof entry === "string" ? { key } : { key, params };
  expect(reasonPhrase(word(said))).toEqual(said);
});

test("a shown gap has wording, whether it was read now or stored, and holds only what its masked text does", () => {
  const stored = ["The call of [masked:email] has no tool span and no result.", "Our logger was down."];
  const { trajectory_gaps } = showExecution({
    messages: [{ role: "assistant", content: [{ type: "invoke" }] }],
    trajectory_gaps: stored.map((reason) => ({ kind: "unreadable", reason })),
  });
  const part = phrase("unread.part", { issue: phrase("unread.form.type", { type: '"invoke"' }) });
  expect(trajectory_gaps.map(({ reason, wording }) => [reason, wording.reason])).toEqual([
    [stored[0], phrase("gap.no_span", { tool: "[masked:email]" })],
    [stored[1], verbatim(stored[1])],
    [
      'messages[0] has a part of an unknown type or form, "invoke".',
      phrase("gap.message", { index: "0", issue: part }),
    ],
  ]);
});

test("a report has the key of each cause that it counts by", () => {
  expect(reportOn([assessRun({ case_id: "a" }, { id: "a", user_goal: "Help" })]).wording).toEqual({
    "no tool calls were recorded": phrase("trajectory.gap", { kind: "not_recorded" }),
    "nothing graded it": phrase("run.no_grader"),
  });
});

test.each(ALL_TEMPLATES)("the template $name has keys for its title and needs", ({ title, needs, wording }) => {
  expect([word(wording.title), word(wording.needs)]).toEqual([title, needs]);
});
