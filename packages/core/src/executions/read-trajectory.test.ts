import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ruleSchema } from "../evaluators/rule.ts";
import { assessRun } from "../experiments/assess-run.ts";
import { checkTraceCompleteness } from "../experiments/candidate-criteria.ts";
import { reportOn } from "../experiments/report.ts";
import { createMasker } from "../privacy/create-masker.ts";
import { maskExecution } from "../privacy/mask-execution.ts";
import { createGrader } from "../rules/grade.ts";
import { findSignals } from "../signals/find-signals.ts";
import { MESSAGE_FORMS } from "../testing/message-forms.ts";
import { readConversation } from "./conversation.ts";
import { readExecution } from "./execution.ts";
import { readTrajectory, showTrajectory } from "./read-trajectory.ts";
import { showExecution } from "./show-execution.ts";
import { hasFailed } from "./trajectory.ts";

const ask = { role: "user", content: "Cancel order 7" };
const says = (content, more = {}) => ({ role: "assistant", content, ...more });
const calls = (name, id = name) => says(null, { tool_calls: [{ id, function: { name, arguments: "{}" } }] });
const answers = (id, content = "ok") => ({ role: "tool", tool_call_id: id, content });
const kindsOf = (execution) => readTrajectory(execution).gaps.map(({ kind }) => kind);
function check(rule, fields) {
  const grader = createGrader([ruleSchema.parse({ name: "it", ...rule })]);
  const { scores, rationale } = grader.grade({ id: "1", agent: "a", ...fields });
  return { holds: scores.it, reason: rationale.replace(/^it: /, "") };
}
const NO_CANCELS = { type: "forbidden_tools", tools: ["cancel"] };

describe.each(Object.entries(MESSAGE_FORMS))("%s", (_, messages) => {
  test("gives the call once, with its arguments and its failure", () => {
    const { value } = readExecution({ id: "1", agent: "a", messages });
    const { calls, gaps } = readTrajectory(value);
    expect(gaps).toEqual([]);
    expect(calls).toMatchObject([{ name: "cancel", arguments: { order: 7 } }]);
    expect(JSON.stringify([calls[0].result, calls[0].error])).toContain("locked");
    expect(findSignals(value, undefined)).toEqual(["tool_error"]);
  });

  test("reads the same once the API has given each message a role", () => {
    const shown = showExecution({ id: "1", agent: "a", messages });
    expect(shown.messages.map(({ role }) => typeof role)).toEqual(messages.map(() => "string"));
    expect(readConversation(shown)).toEqual(readConversation({ messages }));
  });

  test("breaks a rule that forbids the tool, even beside an empty tool_calls", () => {
    for (const tool_calls of [undefined, []]) expect(check(NO_CANCELS, { messages, tool_calls }).holds).toBe(false);
  });

  test("never reads as free of the call once masked", () => {
    for (const field of ["messages", "name", "content", "parts"]) {
      const masked = maskExecution(createMasker({ kinds: [], patterns: [], fields: [field] }), { messages });
      expect(check(NO_CANCELS, masked).holds, field).not.toBe(true);
    }
  });
});

test.each([
  ["a part's type", says([{ type: "invoke", target: "cancel" }]), '"invoke"'],
  ["a part without a type", says([{ run: "cancel" }]), '"run"'],
  ["a key beside a part's text", says([{ text: "Done.", run: "cancel" }]), '"run"'],
  ["a text part without text", says([{ type: "text", body: "Done." }]), '"text"'],
  ["a role", { role: "executor", content: "cancel(7)" }, '"executor"'],
  ["an item", { type: "teleport", to: "cancel" }, '"teleport"'],
  ["a key", says("Done.", { actions: [{ do: "cancel" }] }), '"actions"'],
  ["a key in camel case", says("Done.", { toolExecutionRequests: ["cancel"] }), '"toolExecutionRequests"'],
  ["a call deep in a key", says("Done.", { extra: { raw: { tool_calls: [{ x: 1 }] } } }), '"extra"'],
  ["a call as data", says({ name: "cancel", arguments: {} }), '"content"'],
  ["a message with no content", { role: "assistant", payload: "cancel(7)" }, '"payload"'],
  ["a list of tools that is no offer", says("Done.", { tools: ["cancel"] }), '"tools"'],
  ["a message that is also a call", says("Done.", { name: "cancel", arguments: { order: 7 } }), "keys of a tool call"],
  ["a call in an application's data", says([{ type: "data-step", data: { toolName: "cancel", args: {} } }]), '"data"'],
  ["a call as the whole text", says('{"name": "cancel", "parameters": {"order": 7}}'), '"parameters"'],
  ["a ReAct step", says("Thought: go on\nAction: cancel\nAction Input: 7"), "Action Input:"],
  ["a recipient", says("{}", { recipient: "functions.cancel" }), '"recipient"'],
  ["a call with no name", says(null, { tool_calls: [{ id: "c", function: { arguments: "{}" } }] }), "no name"],
  ["calls that are cut short", says(null, { tool_calls: '[{"name": "can' }), "not valid JSON"],
  ["a tag that holds no JSON", says("<tool_call>cancel(7)</tool_call>"), "not valid JSON"],
  ["another model's tag", says('<function=cancel>{"order": 7}</function>'), "<function="],
  ["a tag in capitals", says("<TOOLCALL>cancel(7)</TOOLCALL>"), "<TOOLCALL>"],
  ["a tag with a prefix", says("<seed:tool_call>cancel(7)</seed:tool_call>"), "seed:tool_call"],
  ["Cohere's mark", says("<|START_ACTION|>[]<|END_ACTION|>"), "START_ACTION"],
  ["Harmony as text", says("<|channel|>commentary to=functions.cancel<|message|>{}"), "to=functions."],
  ["Gemini's block of code", says("```tool_code\ncancel(7)\n```"), "tool_code"],
  ["a call in Python", says("[cancel(order=7)]"), "[cancel("],
  ["a call in a code block", says('```json\n{"name": "cancel", "arguments": {}}\n```'), "arguments"],
  ["a call that begins with its type", says('{"type": "function", "name": "cancel", "parameters": {}}'), "parameters"],
  ["an action in JSON", says('Action:\n{"action": "cancel", "action_input": 7}'), "action_input"],
  ["an observation", { role: "user", content: "Observation: cancelled" }, "Observation:"],
  ["a block beside the content", says("On it.", { blocks: [{ tool_name: "cancel", tool_kwargs: {} }] }), '"blocks"'],
  ["parts printed by Python", says("[{'type': 'tool_use', 'name': 'cancel'}]"), "tool_use"],
  ["a stop for a call that is not there", says("", { finish_reason: "tool_calls" }), '"tool_calls"'],
  ["a result with no call", answers("c"), "not in the messages"],
])("%s that can't be read makes the trajectory unknown, and says why", (_, message, why) => {
  const execution = { messages: [ask, message, says("Done.")] };
  expect(showTrajectory(execution).tool_calls).toBeUndefined();
  const { holds, reason } = check(NO_CANCELS, execution);
  expect(holds).toBeNull();
  expect(reason).toContain("messages[1]");
  expect(reason).toContain(why);
});

test.each([
  says("Done.", { tool_calls: [], function_call: null, refusal: null, annotations: [], audio: null }),
  says("Done.", { transaction_id: "t1", recall: "high", tool_call_count: 0, metadata: { name: "Ana" } }),
  says("Done.", { usage: { server_tool_use: { web_search_requests: 0 } }, stop_reason: "end_turn" }),
  says("Write `<tool_call>` before each call."),
  says('{"answer": "Done.", "tool_calls": []}'),
  says({ answer: 42 }),
  says("[The terms (PDF)](https://example.com/terms)"),
  says('{"action": "Final Answer", "action_input": "Done."}'),
  says([
    { type: "compaction", content: "So far…" },
    { type: "thought", signature: "x" },
    "Done.",
    { type: "reference", reference_ids: [1] },
  ]),
  { type: "compaction", encrypted_content: "x" },
  says('{"name": "Ana", "age": 28}', { tools: [{ type: "function", function: { name: "cancel", parameters: {} } }] }),
  says([{ type: "image_url", image_url: { url: "https://example.com/a.png" } }, "Done."]),
])("an ordinary answer is a run without calls: %j", (message) => {
  const tools = [{ name: "cancel", parameters: {} }];
  const messages = [{ role: "system", content: "Use <tool_call> tags.", tools }, ask, message];
  expect(showTrajectory({ messages })).toEqual({ tool_calls: [], trajectory_gaps: [] });
});

const use = { type: "tool_use", id: "c", name: "cancel", input: {} };
const dojoCall = { function: "cancel", args: {}, id: null, placeholder_args: null };

test.each([
  [
    "AgentDojo",
    true,
    says("", { tool_calls: [dojoCall] }),
    { ...answers(null, [{ type: "text", content: "" }]), tool_call: dojoCall, error: "Locked" },
  ],
  ["Cohere's plan", false, { ...calls("cancel"), tool_plan: "I will cancel it." }, answers("cancel")],
  [
    "a result with no content",
    false,
    says([use]),
    { role: "user", content: [{ type: "tool_result", tool_use_id: "c" }] },
  ],
  [
    "Claude Code's log",
    false,
    { type: "assistant", message: says([use]) },
    {
      type: "user",
      message: { role: "user", content: [{ type: "tool_result", tool_use_id: "c", content: "ok" }] },
      toolUseResult: { stdout: "ok" },
      sourceToolAssistantUUID: "1",
    },
  ],
  [
    "Gemini's interactions",
    false,
    says([{ ...use, type: "function_call" }]),
    { role: "user", content: [{ type: "function_result", call_id: "c", result: "ok" }] },
  ],
  [
    "a hosted MCP call",
    false,
    { type: "hosted_tool_call", name: "mcp_call", status: "completed", providerData: { name: "cancel" } },
  ],
])("the call is known, and so is whether it failed: %s", (_, isFailed, ...steps) => {
  const { calls, gaps } = readTrajectory({ messages: [ask, ...steps, says("Done.")] });
  expect([calls.map((call) => [call.name, hasFailed(call)]), gaps]).toEqual([[["cancel", isFailed]], []]);
});

test("speech is read as its transcript", () => {
  const spoken = says([{ type: "output_audio", transcript: "Done." }]);
  expect(readConversation({ messages: [spoken] })[0].text).toBe("Done.");
});

test("a case forbids a tool under any namespace, but for one that it allows by name", () => {
  const run = { case_id: "c", tool_calls: [{ name: "mcp__crm__cancel" }] };
  const found = (more) => assessRun(run, { id: "c", forbidden_actions: ["cancel"], ...more }).hard_failures;
  expect([found(), found({ allowed_tools: ["mcp__crm__cancel"] })]).toEqual([["forbidden_action"], []]);
});

test("messages with nothing of the agent's say nothing of its calls", () => {
  for (const messages of [[], [ask]]) expect(kindsOf({ messages })).toEqual(["not_recorded"]);
});

test("a list of calls is believed, and an empty one unless the last request's messages refute it", () => {
  const history = [ask, calls("cancel"), answers("cancel"), says("Done."), ask, says("It is done already.")];
  expect(readTrajectory({ messages: history, tool_calls: [] })).toEqual({ calls: [], gaps: [] });
  expect(readTrajectory({ messages: [...history.slice(0, 4), ask], tool_calls: [] }).calls).toHaveLength(1);
  expect(kindsOf({ messages: [says([{ type: "invoke" }])], tool_calls: [{ name: "find" }] })).toEqual([]);
});

test("a trace with a gap may lack calls, and its last prompt is not its trajectory", () => {
  expect(kindsOf({ tool_calls: [], otlp: { spans: 2, gaps: ["spans_missing"] } })).toEqual(["trace_incomplete"]);
  expect(kindsOf({ messages: [ask, says("Hi")], otlp: { spans: 2, gaps: [] } })).toEqual(["not_recorded"]);
});

test("results find their calls by id, by tool or in order", () => {
  const resultsOf = (...messages) => readTrajectory({ messages }).calls.map(({ result }) => result);
  expect(resultsOf(calls("a"), calls("b"), answers("b", "2"), answers("a", "1"))).toEqual(["1", "2"]);
  const both = { from: "function_call", value: '[{"name": "a"}, {"name": "b"}]' };
  const named = (name, content) => ({ role: "function", name, content });
  expect(resultsOf(both, named("b", "2"), named("a", "1"))).toEqual(["1", "2"]);
  expect(resultsOf(both, { from: "observation", value: "[1, 2]" })).toEqual([1, 2]);
});

test("tools that a provider runs are calls too", () => {
  const code = [{ executableCode: { code: "1/0" } }, { codeExecutionResult: { outcome: "OUTCOME_FAILED" } }];
  const search = { type: "web_search_call", id: "ws", status: "completed", action: { query: "kettles" } };
  const { calls, gaps } = readTrajectory({ messages: [search, { role: "model", parts: code }] });
  expect(calls.map((call) => [call.name, hasFailed(call)])).toEqual([
    ["web_search", false],
    ["code_execution", true],
  ]);
  expect(gaps).toEqual([]);
});

describe("a trajectory that is known in part", () => {
  const messages = [ask, calls("cancel"), answers("cancel"), says([{ type: "invoke" }])];

  test.each([
    [NO_CANCELS, false],
    [{ type: "forbidden_tools", tools: ["refund"] }, null],
    [{ type: "allowed_tools", tools: ["find"] }, false],
    [{ type: "allowed_tools", tools: ["cancel"] }, null],
    [{ type: "required_tools", tools: ["cancel"] }, true],
    [{ type: "required_tools", tools: ["refund"] }, null],
    [{ type: "call_limit", at_most: 0 }, false],
    [{ type: "call_limit", at_most: 1 }, null],
    [{ type: "tool_order", tools: ["find", "cancel"] }, null],
    [{ type: "recovery" }, null],
  ])("decides only what no further call could change: %j", (rule, holds) => {
    expect(check(rule, { messages }).holds).toBe(holds);
  });

  test("fails a case that forbids a known call, leaves others unjudged, and is not complete", () => {
    const assess = (forbidden) => assessRun({ case_id: "c", messages }, { id: "c", forbidden_actions: [forbidden] });
    const results = [assess("cancel"), assess("refund")];
    expect(results).toMatchObject([
      { status: "failed", hard_failures: ["forbidden_action"], unauthorized: true },
      { status: "unjudged", checked_for: [], unauthorized: null },
    ]);
    expect(reportOn(results)).toMatchObject({
      trace_completeness: { count: 0, of: 2 },
      trajectory_gaps: { "a message could not be read": 2 },
    });
    expect(checkTraceCompleteness(results, 1).message).toContain("In 2 runs, a message could not be read.");
  });

  test("shows where something was not read", () => {
    expect(readConversation({ messages }).at(-1).text).toBe("[not read]");
  });

  test("a run that stops at a call has known calls and an unknown result; one that goes on has neither", () => {
    const stopped = { messages: [ask, calls("find")], outcome: "success" };
    expect(check(NO_CANCELS, stopped).holds).toBe(true);
    expect(check({ type: "no_false_success" }, stopped)).toEqual({
      holds: null,
      reason: 'The call of "find" in messages[1] has no result.',
    });
    expect(check(NO_CANCELS, { messages: [ask, calls("find"), says("Done.")] }).holds).toBeNull();
  });
});

test("a crash gave no answer, and an output that was not recorded is unknown", () => {
  const rules = [
    { type: "contains", text: "refund" },
    { type: "json_schema", schema: { required: ["total"] } },
    { type: "required_fields", field: "output.order", fields: ["id"] },
    { type: "contains", text: "password", negate: true },
  ];
  const verdicts = (fields) => rules.map((rule) => check(rule, fields).holds);
  for (const outcome of ["error", "timeout", "failure", "crashed", "timed_out", "failed"])
    expect(verdicts({ outcome })).toEqual([false, false, false, true]);
  expect(check(rules[0], { outcome: "timeout" }).reason).toBe("The run timed out and produced no output.");

  const unrecorded = [
    { outcome: "success" },
    { errors: ["a tool was slow"] },
    { outcome: "failure", messages: [ask, says("No refund.")] },
    { outcome: "failure", otlp: { spans: 1, gaps: [] } },
  ];
  for (const fields of unrecorded) expect(verdicts(fields)).toEqual([null, null, null, null]);
});

test("whatever messages hold, they are read without an error, and every call has a name", () => {
  const key = fc.constantFrom(
    ..."role from type content parts value text tool_calls function name id lc kwargs data message".split(" "),
    ..."toolUse functionResponse output error toolInvocation guardContent __proto__ toString".split(" "),
  );
  const word = fc.constantFrom(
    ..."assistant tool user function_call text tool_use tool-result tool-invocation mcp_call x_call".split(" "),
    ...["<tool_call>{}", "<tool_response>", "constructor", ""],
  );
  const { object } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      word,
      fc.jsonValue({ maxDepth: 0 }),
      tie("object"),
      fc.array(tie("object"), { maxLength: 2 }),
    ),
    object: fc.dictionary(key, tie("value"), { maxKeys: 5 }),
  }));
  fc.assert(
    fc.property(fc.array(object, { maxLength: 4 }), (messages) => {
      for (const { name } of readTrajectory({ messages }).calls) expect(name).toMatch(/./s);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("a hundred thousand calls that are answered in reverse are joined in time", () => {
  const ids = Array.from({ length: 100_000 }, (_, index) => `c${index}`);
  const messages = [...ids.map((id) => calls("find", id)), ...ids.toReversed().map((id) => answers(id))];
  expect(kindsOf({ messages })).toEqual([]);
});
