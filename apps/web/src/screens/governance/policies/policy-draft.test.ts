import { measureSchema } from "@crivo/core/evaluators/measure";
import { expect, test } from "vitest";
import { conditionFor, type PolicyDraft, readDraft, toDraft } from "./policy-draft.ts";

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
