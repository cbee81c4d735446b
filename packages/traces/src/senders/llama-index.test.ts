import { expect, test } from "vitest";
import { assemble } from "../testing/assemble.ts";
import { span } from "../testing/spans.ts";

const side = (name: string, value: unknown) =>
  value !== undefined && {
    [`${name}.value`]: value,
    [`${name}.mime_type`]: typeof value === "string" ? "text/plain" : "application/json",
  };
const method = (number: number, parent: number, name: string, input?: unknown, output?: unknown, more: object = {}) =>
  span(
    number,
    parent,
    { "openinference.span.kind": "CHAIN", ...side("input", input), ...side("output", output), ...more },
    { name },
  );
const chat = (number: number, parent: number, answer: string, name = "OpenAI.achat") =>
  method(number, parent, name, undefined, undefined, {
    "openinference.span.kind": "LLM",
    "llm.input_messages.0.message.role": "user",
    "llm.input_messages.0.message.content": "A filled template",
    "llm.output_messages.0.message.role": "assistant",
    "llm.output_messages.0.message.content": answer,
    "llm.token_count.prompt": 100,
    "llm.token_count.completion": 10,
  });
const workflow = (summary: string, start_event = "StartEvent()") =>
  method(1, 0, "Support.run", { init_state: {}, start_event }, summary);
const CUT_ANSWER = "StopEvent(result=AgentOutput(response=ChatMessage(role=<MessageRole.ASSIS...";

test("an engine that streams has its own question and the model's answer", () => {
  const stream = { response: "", source_nodes: [] };
  const spans = [method(1, 0, "ContextChatEngine.stream_chat", { message: "Why?" }, stream), chat(2, 1, "Because.")];
  expect(assemble(spans)).toMatchObject({ input: "Why?", output: "Because.", otlp: { gaps: [] } });
});

test("a model that helps to build an index makes no execution", () => {
  const embedding = span(4, 1, { "openinference.span.kind": "EMBEDDING" });
  const spans = [method(1, 0, "IngestionPipeline.arun"), method(2, 1, "run_jobs"), chat(3, 2, "A title"), embedding];
  expect(assemble(spans)).toBe("indexing");
});

test("a workflow's result that was cut short is the model's reply only if it begins as that does", () => {
  const long = "A long answer. ".repeat(9);
  const read = (result: string) =>
    assemble([
      workflow(`StopEvent(result='${result.slice(0, 50)}...')`, "Ask(topic='Why?')"),
      method(2, 1, "Support.write", `{"ev": "Ask(topic='Why?')"}`),
      chat(3, 2, long),
    ]);
  expect(read(long)).toMatchObject({ input: "Why?", output: long });
  expect(read(`Dear customer: ${long}`)).not.toHaveProperty("output");
  expect(read(`Dear customer: ${long}`).otlp.gaps).toEqual(["output_missing"]);
});

test("a ReAct agent's question, calls and answer are without its templates and thoughts", () => {
  const ev = "AgentInput(input=[ChatMessage(role=<MessageRole.USER: 'user'>, blocks=[TextBlock(text='Why?')])])";
  const run = assemble([
    workflow(CUT_ANSWER),
    method(2, 1, "BaseWorkflowAgent.setup_agent", { ev }),
    method(3, 1, "BaseWorkflowAgent.run_agent_step"),
    chat(4, 3, "Thought: Hm.\nAction: guess\nAction Input: {}"),
    method(5, 3, "ReActOutputParser.parse", {}, { thought: "Hm.", action: "guess", action_input: {} }),
    method(6, 1, "BaseWorkflowAgent.call_tool", { ev: "ToolCall(tool_name='guess', tool_kwargs={})" }, "ToolCallRe..."),
    method(7, 1, "BaseWorkflowAgent.run_agent_step"),
    chat(8, 7, "Thought: Well.\nAnswer: Because."),
    method(9, 7, "ReActOutputParser.parse", {}, { thought: "Well.", response: "Because." }),
    method(10, 1, "BaseWorkflowAgent.parse_agent_output", {}, CUT_ANSWER),
  ]);
  expect(run).toMatchObject({ input: "Why?", output: "Because.", otlp: { gaps: [] } });
  expect(run.tool_calls).toEqual([{ name: "guess", arguments: {}, error: "Tool guess not found." }]);
});

test("a tool that returns directly gives the answer", () => {
  const ev =
    "ToolCallResult(tool_name='find', tool_output=ToolOutput(blocks=[TextBlock(text='Sent.')]), return_direct=True)";
  const run = assemble([
    workflow(CUT_ANSWER),
    method(2, 1, "BaseWorkflowAgent.run_agent_step"),
    chat(3, 2, "Let me look."),
    method(4, 1, "BaseWorkflowAgent.aggregate_tool_results", { ev }, CUT_ANSWER),
  ]);
  expect(run.output).toBe("Sent.");
});

test("a streamed call that the client's instrumentation records beside it counts once", () => {
  const twin = chat(3, 1, "Hi.", "ChatCompletion");
  const events = [{ name: "First Token Stream Event", timeUnixNano: twin.endTimeUnixNano }];
  const spans = [method(1, 0, "SimpleChatEngine.stream_chat"), { ...chat(2, 1, "Hi."), events }, twin];
  expect(assemble(spans).usage.input_tokens).toBe(100);
});

test("an earlier version's workflow has its keywords, its whole result and its step's failure", () => {
  const run = (output?: string) => method(1, 0, "Support.run", '{"kwargs": {"topic": "Why?"}}', output);
  const step = method(2, 1, "Support.write", '{"ev": "StartEvent()"}');
  expect(assemble([run("Dear customer."), step, chat(3, 2, "Draft.")])).toMatchObject({
    input: "Why?",
    output: "Dear customer.",
  });
  expect(assemble([run(), { ...step, status: { code: 2 } }, chat(3, 2, "Draft.")]).outcome).toBe("error");
});
