import { expect, test } from "vitest";
import { readTrajectory } from "../executions/read-trajectory.ts";
import { EXCHANGE, MESSAGE_FORMS } from "../testing/message-forms.ts";
import { earlierImportsOf } from "./read-chat.ts";
import { readExecutions } from "./read-executions.ts";

const read = (name, text, defaults = { agent: "support" }) =>
  Array.fromAsync(readExecutions(new Blob([text]).stream(), name, defaults));
const executionsOf = async (...args) => (await read(...args)).map((record) => record.value ?? record.issues);
const json = JSON.stringify;

const OPENAI = [
  { role: "system", content: "Be brief." },
  { role: "user", content: [{ type: "text", text: "Where is it?" }] },
  { role: "assistant", content: null, tool_calls: [{ id: "c", function: { name: "find", arguments: '{"n":7}' } }] },
  { role: "tool", tool_call_id: "c", content: "Porto" },
  { role: "assistant", content: "In Porto." },
  { role: "user", content: "Thanks" },
];
const ANTHROPIC = [
  { role: "user", content: "Where is it?" },
  { id: "msg_1", role: "assistant", content: [{ type: "tool_use", id: "c", name: "find", input: { n: 7 } }] },
  { role: "user", content: [{ type: "tool_result", tool_use_id: "c", content: "Porto" }] },
  {
    role: "assistant",
    content: [
      { type: "thinking", thinking: "Say it." },
      { type: "text", text: "In Porto." },
    ],
  },
];

test.each([{ messages: OPENAI }, { system: "Be brief.", messages: ANTHROPIC }])("reads a chat: %#", async (chat) => {
  const [execution] = await executionsOf("a.jsonl", json(chat));
  expect(execution).toMatchObject({ agent: "support", input: "Where is it?", output: "In Porto." });
  expect(execution.messages[0]).toEqual({ role: "system", content: "Be brief." });
  expect(readTrajectory(execution).calls).toEqual([{ id: "c", name: "find", arguments: { n: 7 }, result: "Porto" }]);
});

test("reads the calls of OpenAI's custom tools, and of the tools that Anthropic runs itself", async () => {
  const content = [
    { type: "server_tool_use", id: "s", name: "web_search", input: { query: "Porto" } },
    { type: "web_search_tool_result", tool_use_id: "s", content: [] },
    { type: "mcp_tool_use", id: "m", name: "delete_account", input: {} },
    { type: "mcp_tool_result", tool_use_id: "m", is_error: true, content: "Denied" },
    { type: "text", text: "I could not." },
  ];
  const custom = { role: "assistant", tool_calls: [{ id: "c", type: "custom", custom: { name: "sql", input: "x" } }] };
  const [execution] = await executionsOf("a.json", json([custom, { role: "assistant", content }]));
  expect(execution.output).toBe("I could not.");
  expect(readTrajectory(execution).calls).toEqual([
    { id: "c", name: "sql", arguments: "x" },
    { id: "s", name: "web_search", arguments: { query: "Porto" }, result: [] },
    { id: "m", name: "delete_account", arguments: {}, error: "Denied" },
  ]);
});

test.each([{ content: null, refusal: "No." }, { content: [{ type: "refusal", refusal: "No." }] }])(
  "a refusal is the output, and an earlier answer is not: %j",
  async (refusal) => {
    const [execution] = await executionsOf("a.json", json([...OPENAI, { role: "assistant", ...refusal }]));
    expect(execution.output).toBe("No.");
  },
);

test.each([
  [undefined, "a call that failed", [OPENAI[2], { ...OPENAI[3], content: "Error: it is down" }]],
  [
    undefined,
    "a failed call and its preamble",
    [
      { ...OPENAI[2], content: "One moment." },
      { ...OPENAI[3], error: "down" },
    ],
  ],
  [undefined, "an empty reply", [{ role: "assistant", content: "" }]],
  [undefined, "a request that timed out", [], "timeout"],
  [undefined, "a request on which the agent crashed", [], "crashed"],
  ["In Porto.", "the user's thanks", []],
  ["In Porto.", "a handover that worked", [OPENAI[2], OPENAI[3]]],
])("the output is %j when a chat ends in %s", async (output, _, ending, outcome = undefined) => {
  const [execution] = await executionsOf("a.json", json({ messages: [...OPENAI, ...ending], outcome }));
  expect([execution.input, execution.output]).toEqual(["Where is it?", output]);
  if (!output) expect(earlierImportsOf(execution)).toEqual([{ ...execution, output: expect.any(String) }]);
});

test("gives a conversation the same id in every form of file, and another for another version", async () => {
  const chats = [{ messages: OPENAI }, { messages: ANTHROPIC }];
  const expected = await executionsOf("a.jsonl", chats.map((chat) => json(chat)).join("\n"));
  expect(await executionsOf("a.json", json(chats, null, 2))).toEqual(expected);
  expect(await executionsOf("a.jsonl", `\uFEFF${json(OPENAI)}\r\n${json(ANTHROPIC)}\r\n`)).toEqual(expected);
  expect(await executionsOf("a.json", json([OPENAI, ANTHROPIC], null, 2))).toEqual(expected);
  expect(await executionsOf("a.json", json({ executions: [OPENAI, chats[1]] }))).toEqual(expected);
  expect(await executionsOf("", json(OPENAI, null, 2))).toEqual([expected[0]]);
  const [other] = await executionsOf("a.json", json(OPENAI), { agent: "support", version: "v2" });
  expect(new Set([other.id, ...expected.map(({ id }) => id)]).size).toBe(3);
});

test("derives ids as it always has, or importing a file again would store it twice", async () => {
  const [{ id }] = await executionsOf("a.json", '[{"role":"user","content":"Hi"}]');
  // The SHA-256 of {"agent":"support","input":"Hi","messages":[{"content":"Hi","role":"user"}]}.
  expect(id).toBe("chat-418775cebbdb2fc83aa338d9cfbd5cdf");
});

test("fills in only what a record lacks, and leaves a whole execution as it is", async () => {
  const defaults = { agent: "support", version: "v2", environment: "staging" };
  const own = { id: "1", agent: "billing", environment: "production", role: "user", content: "x", messages: OPENAI };
  expect(await executionsOf("a.json", json([{ ...own, system_version: "v1" }]), defaults)).toEqual([
    { ...own, version: "v1" },
  ]);
  expect(await executionsOf("a.csv", "Runs\nID;Output\n007;ok", defaults)).toEqual([
    { id: "007", output: "ok", ...defaults },
  ]);
});

test.each([
  [`\n${json({ messages: OPENAI })}`, {}, 2, "give the import an agent"],
  ["id,agent,latency_ms\n1,a,5\nTotal,,5", undefined, 3, "row of totals"],
  ['{"messages":[{"role":"critic","content":"Hi"}]}', undefined, 1, "has the unknown role"],
  [
    json([OPENAI[1], OPENAI[4], { role: "assistant", content: [{ type: "speech" }] }]),
    undefined,
    1,
    "output can't be read",
  ],
  [json([{ role: "user", content: [{ words: "Hi" }] }, OPENAI[4]]), undefined, 1, "input can't be read"],
  [json([OPENAI[0]]), undefined, 1, "no text or tool call"],
  ['{"id":"1","inputs":{"q":"Hi"},"outputs":{"a":"Hello"}}', undefined, 1, "has no input, output or messages, but has"],
  ['{"messages":[]}', undefined, 1, "must not be empty"],
  ['{"messages":"Hi"}', undefined, 1, '"field":"messages"'],
  ['[{"role":"user","content":"Hi"},\n{"content":"Hello"}]', undefined, 2, "list of chat messages"],
  ['{"role":"user","content":"Hi"}', undefined, 1, "single chat message"],
])("names the line and the cause: %#", async (text, defaults, line, cause) => {
  const issue = (await read("", text, defaults)).find(({ ok }) => !ok);
  expect([issue.line, json(issue.issues)]).toEqual([line, expect.stringContaining(cause)]);
});

test.each(Object.entries(MESSAGE_FORMS))("a chat keeps its input and output: %s", async (_, messages) => {
  for (const chat of [{ messages }, messages, { conversations: messages }, { contents: messages }]) {
    expect(await executionsOf("a.json", json(chat))).toEqual([
      { ...EXCHANGE, id: expect.any(String), agent: "support", messages },
    ]);
  }
});
