import { describe, expect, it } from "vitest";
import { ruleSchema } from "../evaluators/rule.ts";
import { createGrader } from "../rules/grade.ts";
import { readConversation } from "./conversation.ts";
import { joinTurns, orderTurns } from "./join-turns.ts";
import { readToolCalls } from "./read-trajectory.ts";

const system = { role: "system", content: "Be brief." };
const user = (content) => ({ role: "user", content });
const agent = (content) => ({ role: "assistant", content });
const call = (id, name, result) => [
  { role: "assistant", content: null, tool_calls: [{ id, function: { name, arguments: '{"order":7}' } }] },
  { role: "tool", tool_call_id: id, content: result },
];

const EXCHANGES = [
  [user("Where is order 7?"), ...call("a", "find", "in the depot"), agent("Shall I refund it?")],
  [user("yes"), agent("Shall I refund it?")],
  [user("yes"), agent("Shall I refund it?")],
  [user("yes"), ...call("b", "refund", "done"), agent("Refunded.")],
  [user("Thanks!")],
];
const WHOLE = [system, ...EXCHANGES.flat()];

const toTurns = (all) => all.map((fields, at) => ({ id: `turn-${at}`, agent: "shop", ...fields }));
const join = (all) => joinTurns(orderTurns(toTurns(all)));
const spoken = (execution) => readConversation(execution).map(({ role, text }) => `${role}: ${text}`);
const wordsOf = (messages) => messages.filter(({ role, content }) => role !== "tool" && content);
const before = (at) => EXCHANGES.slice(0, at).flat();

const FORMS = {
  "its own messages": (own, at) => ({ messages: at === 0 ? [system, ...own] : own }),
  "the system prompt and its own messages": (own) => ({ messages: [system, ...own] }),
  "the whole history": (own, at) => ({ messages: [system, ...before(at), ...own] }),
  "the history without its calls": (own, at) => ({ messages: [system, ...wordsOf(before(at)), ...own] }),
  "the last exchange of the history": (own, at) => ({ messages: [system, ...(EXCHANGES[at - 1] ?? []), ...own] }),
  "a summary and the last exchange": (own, at) => ({
    messages: [system, ...(at > 1 ? [agent("So far: a lost order.")] : []), ...(EXCHANGES[at - 1] ?? []), ...own],
  }),
  "the history, with an input and an output beside it": (own, at) => ({
    messages: [system, ...before(at), ...own],
    input: own[0].content,
    output: own.findLast(({ role }) => role === "assistant")?.content,
  }),
  "the prompt alone, and the reply as its output": (own, at) => ({
    messages: [system, ...before(at), ...(own.length > 1 ? own.slice(0, -1) : own)],
    output: own.length > 1 ? own.at(-1).content : undefined,
  }),
};

describe.each(Object.entries(FORMS))("turns that each hold %s", (_, form) => {
  it("give the conversation that is sent whole, with every repeated request and all its calls", () => {
    const [joined, whole] = [join(EXCHANGES.map(form)), join([{ messages: WHOLE }])];
    expect(readConversation(joined)).toEqual(readConversation({ messages: WHOLE }));
    expect(readConversation(whole)).toEqual(readConversation({ messages: WHOLE }));
    expect(readToolCalls(joined).map(({ name }) => name)).toEqual(["find", "refund"]);
  });
});

describe("the order of turns", () => {
  const shuffle = (all) => [3, 0, 4, 2, 1].map((at) => all[at]);

  it("is that of their start, in any time zone", () => {
    const times = ["10:00:00+02:00", "08:01:00Z", "05:02:00-03:00", "08:03:00Z", "08:04:00Z"];
    const turns = EXCHANGES.map((messages, at) => ({ messages, started_at: `2026-03-01T${times[at]}` }));
    expect(join(shuffle(turns)).messages).toEqual(EXCHANGES.flat());
  });

  it("is shown by the history that they repeat, where they have no time", () => {
    expect(join(shuffle(EXCHANGES.map(FORMS["the whole history"]))).messages).toEqual(WHOLE);
  });

  it("is that of their arrival where nothing else tells", () => {
    const turns = [{ messages: [user("a"), user("b"), agent("1")] }, { messages: [user("c"), agent("2")] }];
    expect(spoken(join(turns))).toEqual(["user: a", "user: b", "assistant: 1", "user: c", "assistant: 2"]);
  });
});

it("takes a turn that was never sent from the next one's history", () => {
  expect(join(EXCHANGES.map(FORMS["the whole history"]).toSpliced(2, 1)).messages).toEqual(WHOLE);
});

it("makes messages of inputs, listed calls and outputs", () => {
  const refund = { name: "refund", arguments: { order: 7 }, result: "done" };
  const joined = join([
    { input: "Refund 7", output: "Sure?", tool_calls: [] },
    { input: "yes", output: { refunded: true }, tool_calls: [refund] },
  ]);
  expect(readConversation(joined)).toEqual([
    { role: "user", text: "Refund 7", tool_calls: [] },
    { role: "assistant", text: "Sure?", tool_calls: [] },
    { role: "user", text: "yes", tool_calls: [] },
    { role: "assistant", text: "", tool_calls: [refund] },
    { role: "assistant", text: '{"refunded":true}', tool_calls: [] },
  ]);
  expect(readToolCalls(joined)).toEqual([refund]);
});

it.each([
  ["is the list of messages", (history, input) => ({ input: [...history, user(input)] })],
  ["stands beside a history that lacks it", (history, input) => ({ messages: history, input })],
])("holds each turn once where the input %s", (_, form) => {
  const first = { ...form([], "Hello"), output: "Hi" };
  const second = { ...form([user("Hello"), agent("Hi")], "Bye"), output: "See you" };
  expect(spoken(join([first, second]))).toEqual(["user: Hello", "assistant: Hi", "user: Bye", "assistant: See you"]);
});

it("joins a paused run to the one that resumes it", () => {
  const [asked, answered] = call("a", "refund", "done");
  const start = [user("Refund 7"), asked];
  const joined = join([{ messages: start }, { messages: [...start, answered, agent("Refunded.")] }]);
  expect(joined.messages).toEqual([...start, answered, agent("Refunded.")]);
  expect(readToolCalls(joined)).toMatchObject([{ name: "refund", result: "done" }]);
});

it("shows a turn that crashed, and one whose reply was not recorded", () => {
  const joined = join([{ input: "a", outcome: "timeout" }, { input: "b" }, { input: "c", output: "At last." }]);
  expect(spoken(joined).filter((line) => line.startsWith("assistant"))).toEqual([
    "assistant: [The run timed out and produced no output.]",
    "assistant: [not recorded]",
    "assistant: At last.",
  ]);
});

it("has no messages where no turn recorded the agent's words", () => {
  expect(join([{ input: "a" }, { input: "b" }]).messages).toBeUndefined();
});

it("knows the calls, the cost and the version only if it does for every turn", () => {
  const known = { input: "a", output: "b", tool_calls: [], cost_usd: "0.1", latency_ms: 5, version: "v1" };
  const all = join([known, { ...known, cost_usd: "0.2" }]);
  expect(all).toMatchObject({ cost_usd: "0.3", latency_ms: 10, version: "v1", tool_calls: [] });
  expect(readToolCalls(all)).toEqual([]);

  const some = join([{ input: "a", output: "b", version: "v0" }, known]);
  expect([readToolCalls(some), some.cost_usd, some.latency_ms, some.version]).toEqual(Array(4).fill(undefined));
});

it("keeps a call that stands before a user's message of the agent's own, in a turn that repeats a request", () => {
  const joined = join([
    { messages: [user("yes"), agent("Sure?")] },
    { messages: [user("yes"), ...call("a", "refund", "done"), user("Check your work."), agent("Refunded.")] },
  ]);
  expect(readToolCalls(joined)).toMatchObject([{ name: "refund", result: "done" }]);
});

it("lets a rule find what must never be said in any reply, and what must be said in the last", () => {
  const rules = [
    { name: "discreet", type: "contains", text: "secret", negate: true },
    { name: "polite", type: "contains", text: "welcome" },
  ].map((rule) => ruleSchema.parse(rule));
  const turns = [
    { input: "a", output: "The secret is 7. You are welcome." },
    { input: "b", output: "Bye." },
  ];
  expect(createGrader(rules).grade(join(turns)).scores).toEqual({ discreet: false, polite: false });
});
