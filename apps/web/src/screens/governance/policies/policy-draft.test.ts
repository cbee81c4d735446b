import { measureSchema } from "@crivo/core/evaluators/measure";
import { expect, test } from "vitest";
import {
  conditionFor,
  hardFailureConditions,
  type PolicyDraft,
  readDraft,
  toDraft,
  withAdvisedForm,
} from "./policy-draft.ts";

const measures = [
  { name: "solved", type: "integer", min: 0, max: 5 },
  { name: "leaked", type: "boolean", better: "lower" },
  { name: "grade", type: "label", labels: ["1", "2"] },
].map((measure) => measureSchema.parse(measure));

const base = { name: "floor", evaluator: "e", action: "block", agent: "", environments: [], enabled: true };
const read = (index: number, typed = {}) =>
  readDraft({ ...base, ...conditionFor(measures[index]), ...typed } as unknown as PolicyDraft, measures);

test("a threshold takes its measure's type", () => {
  expect(read(0, { threshold: " 2.5" })).toMatchObject({ value: { when: "below", threshold: 2.5 } });
  expect(read(1)).toMatchObject({ value: { when: "equals", threshold: true } });
  expect(read(2)).toMatchObject({ value: { when: "at_most", threshold: "1" } });
});

test("an empty or unreadable threshold is an issue, never zero", () => {
  for (const threshold of ["", " ", "2,5", "6"]) {
    expect(read(0, { threshold })).toMatchObject({ ok: false, issues: [{ field: "threshold" }] });
  }
});

test("a window's share is typed as a percentage, and survives an edit", () => {
  const { value } = read(1, { over: { evaluations: "200", share: "7" } });
  expect(value.over).toEqual({ evaluations: 200, share: 0.07 });
  expect(toDraft(value).over).toEqual({ evaluations: "200", share: "7" });
  expect(read(1, { over: { evaluations: "", share: "" } }).issues).toMatchObject([
    { field: "over.evaluations" },
    { field: "over.share" },
  ]);
});

test.each(["150", "2,5"])("the issue in a share of %s advises a percentage, as the field is read", (share) => {
  expect(read(1, { over: { evaluations: "200", share } }).issues).toEqual([
    { field: "over.share", message: "must be from 0 to 100, such as 2.5" },
  ]);
});

test("a risk limit is typed as percentages, and survives an edit", () => {
  const risk = { at_most: "0.7", confidence: "99.9", basis: "judged" };
  const { value } = read(1, { risk });
  expect(value.risk).toEqual({ at_most: 0.007, confidence: 0.999, basis: "judged" });
  expect(toDraft(value).risk).toEqual(risk);
  expect(readDraft(toDraft(value), measures).value).toEqual(value);
  for (const [at_most, message] of [
    ["0", "above 0"],
    ["150", "from 0 to 100"],
    ["", "from 0 to 100"],
  ]) {
    expect(read(1, { risk: { ...risk, at_most } }).issues).toMatchObject([
      { field: "risk.at_most", message: expect.stringContaining(message) },
    ]);
  }
});

const harm = (hard_failure) => measureSchema.parse({ name: "harm", type: "integer", min: 1, max: 100, hard_failure });

test("a judge starts on a risk limit as judged, and a rule or a hard failure on one bad score", () => {
  const advised = (typed, isJudge = true) =>
    withAdvisedForm({ ...base, measure: "harm", when: "below", ...typed }, { measures: [harm([1, 2, 9])], isJudge })
      .risk;
  expect(advised({ threshold: "" })).toEqual({ at_most: "5", confidence: "95", basis: "judged" });
  for (const threshold of ["4", "10"]) expect(advised({ threshold })).toBeDefined();
  expect(advised({ threshold: "3" })).toBeUndefined();
  expect(advised({ when: "equals", threshold: "9" })).toBeUndefined();
  expect(advised({ threshold: "4" }, false)).toBeUndefined();
  expect(advised({ threshold: "4", action: "log" })).toBeUndefined();
});

test("the conditions offered for hard failures catch them all, and nothing else", () => {
  const offered = (values) => hardFailureConditions(harm(values)).map(({ when, threshold }) => `${when} ${threshold}`);
  expect(offered(undefined)).toEqual([]);
  expect(offered([2, 1])).toEqual(["at_most 2"]);
  expect(offered([99, 100])).toEqual(["at_least 99"]);
  expect(offered([1, 3])).toEqual(["equals 1", "equals 3"]);
});
