import { canonicalJson, parseJson } from "@crivo/core/values/json";
import { expect, test } from "vitest";
import { changeFormat, readCaseDraft, readValue, toCaseDraft } from "./case-draft.ts";

const stored = parseJson(`{
  "id": "007", "split": "dev", "user_goal": "12", "allowed_tools": [], "slices": ["a, b"], "region": "Sul",
  "initial_state": { "order": "007", "count": "12", "big": 12345678901234567890, "lines": "a\\nb", "none": null, "tag": "[x" },
  "expected_outcome": [1], "variants": [{ "kind": "slow_tool", "delay_ms": 5 }]
}`);

test("a case that is opened and saved is the same case, in whichever form its state was shown", () => {
  const draft = toCaseDraft(stored);
  for (const initial_state of [
    draft.initial_state,
    changeFormat(draft.initial_state, "json"),
    changeFormat(draft.initial_state, "fields"),
  ]) {
    const { value, issues } = readCaseDraft({ ...draft, initial_state }, stored);
    expect([canonicalJson(value), issues]).toEqual([canonicalJson(stored), []]);
  }
});

test("turns and a simulated user stay as they were, and a blank turn is an issue", () => {
  const talk = {
    ...stored,
    turns: ["Hi", { content: [{ type: "text", text: "12" }] }],
    simulated_user: { facts: ["007"], ends_when: null },
    variants: [{ kind: "reworded", turns: ["Hey"] }],
  };
  const draft = toCaseDraft(talk);
  expect(canonicalJson(readCaseDraft(draft, talk).value)).toBe(canonicalJson(talk));
  const blank = { format: "text", text: " ", pairs: [] };
  const { value, issues } = readCaseDraft({ ...draft, turns: [blank], user: { ...draft.user, max_turns: "4" } }, talk);
  expect([value.simulated_user, issues]).toMatchObject([{ facts: ["007"], max_turns: 4 }, [{ field: "turns[0]" }]]);
});

test("a slip in a list, or a name given twice, is an issue and not lost", () => {
  const pairs = [
    { key: "a", value: '["x"' },
    { key: "a", value: "1" },
  ];
  const { issues } = readCaseDraft(
    { ...toCaseDraft(stored), initial_state: { format: "fields", text: "", pairs } },
    stored,
  );
  expect(issues.map(({ field }) => field)).toEqual(["initial_state.a", "initial_state[1]"]);
});

test.each([
  [{ format: "text", text: "Five euros\nback" }, { output: "Five euros\nback" }],
  [{ format: "text", text: "12" }, { output: "12" }],
  [{ format: "text", text: '{"a": 1}' }, { a: 1 }],
  [{ format: "json", text: "[1, 2]" }, { output: [1, 2] }],
  [{ format: "json", text: '{"a": ' }, { output: '{"a": ' }],
  [{ format: "text", text: "" }, undefined],
])("%j is kept as fields, and is itself again when the form changes back", (typed, expected) => {
  const draft = { ...typed, pairs: [{ key: "outdated", value: "1" }] };
  const fields = changeFormat(draft, "fields", "output");
  expect(readValue("", fields, [])).toEqual(expected);
  expect(changeFormat(fields, draft.format)).toEqual(draft);
});

test("fields with a slip in them are still shown as text", () => {
  const draft = { format: "fields", text: "outdated", pairs: [{ key: "steps", value: '["x"' }] };
  expect(changeFormat(draft, "text").text).toBe('steps: ["x"');
});

test("tools typed with a space between them are not saved as one", () => {
  const typed = (forbidden_actions) => readCaseDraft({ ...toCaseDraft(stored), forbidden_actions }, stored);
  expect(typed("find_order refund").issues).toMatchObject([{ field: "forbidden_actions" }]);
  expect(typed("find_order, refund").value.forbidden_actions).toEqual(["find_order", "refund"]);
  expect(typed(toCaseDraft({ forbidden_actions: ["Web search"] }).forbidden_actions).value.forbidden_actions).toEqual([
    "Web search",
  ]);
});
