import { expect, test } from "vitest";
import { parseJson } from "../values/json.ts";
import { readExecution } from "./execution.ts";
import { readToolCalls } from "./read-trajectory.ts";

const read = (fields: object) => readExecution({ id: "run-1", agent: "support", ...fields });

test("stores aliases under their names, the outcome in lower case and money as a decimal string", () => {
  expect(read({ system_version: 2, final_output: "Done.", outcome: "FAILURE", cost_usd: 1e-7, input: null })).toEqual({
    ok: true,
    value: { id: "run-1", agent: "support", version: "2", output: "Done.", outcome: "failure", cost_usd: "0.0000001" },
  });
});

test("keeps every digit, and fields that it does not know", () => {
  const text = '{"id":9007199254740993,"agent":"a","input":{"n":12345678901234567890},"__proto__":{"x":1}}';
  const checked = readExecution(parseJson(text));
  expect(checked.ok && JSON.stringify(checked.value)).toBe(text.replace("9007199254740993", '"9007199254740993"'));
});

test.each([
  [{ version: 1.1 }, "version"],
  [{ version: "v1", system_version: "v2" }, "system_version"],
  [{ started_at: "2026-01-31 09:30" }, "started_at"],
  [{ cost_usd: "free" }, "cost_usd"],
  [{ tool_calls: [{ arguments: {} }] }, "tool_calls[0].name"],
])("%j is refused by its field", (fields, field) => {
  expect(read(fields)).toMatchObject({ ok: false, issues: [{ field }] });
});

test("reads the same tool calls from OpenAI's and Anthropic's messages", () => {
  const openai = [
    { role: "assistant", tool_calls: [{ id: "1", function: { name: "find", arguments: '{"id":7}' } }] },
    { role: "tool", tool_call_id: "1", content: "shipped" },
  ];
  const anthropic = [
    { role: "assistant", content: [{ type: "tool_use", id: "1", name: "find", input: { id: 7 } }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "1", content: "shipped" }] },
  ];
  for (const messages of [openai, anthropic]) {
    expect(readToolCalls({ messages })).toEqual([{ id: "1", name: "find", arguments: { id: 7 }, result: "shipped" }]);
  }
});

test("no trajectory is not an empty one", () => {
  expect(readToolCalls({})).toBeUndefined();
  expect(readToolCalls({ tool_calls: [] })).toEqual([]);
});
