import { firstOf } from "@crivo/core/messages/fields";
import type { Call } from "@crivo/core/messages/message";
import { isJsonObject } from "@crivo/core/values/json";
import { objectsIn, parsedIfStructured, textOf } from "../../conventions/attributes.ts";
import type { Message } from "../../conventions/messages.ts";
import type { SpanNode, Step } from "../sender.ts";
import { isMessage, readPrompt, readReply, toMessages } from "./messages.ts";
import {
  findAnswer,
  findGraphAnswer,
  findQuestion,
  hasStructuredAnswer,
  isCommand,
  messagesIn,
  updatesIn,
} from "./state.ts";

/** What LangChain told its callbacks of one run, which each tracer writes in a span in its own way. */
export type Run = {
  input: unknown;
  output: unknown;
  metadata(key: string): unknown;
  /** A traced function, of whose arguments the question is one at most. */
  hasArguments?: boolean;
};
type RunStep = { step: Step; run: Run };

/** The parsers that take a model's tool call for a structured answer. */
const ANSWER_PARSER = /\b(PydanticToolsParser|JsonOutputKeyToolsParser)$/;

/** Every run inside a node inherits its name. */
const isInNode = (metadata: Run["metadata"]): boolean => metadata("langgraph_node") !== undefined;

/** An outermost graph is an agent's run even if it calls no model, as when a guardrail answers. */
export function isGraph(metadata: Run["metadata"]): boolean {
  return (
    /^(langgraph|langchain_create_agent|deepagents)$/.test(textOf(metadata("ls_integration")) ?? "") &&
    !isInNode(metadata)
  );
}

/** Reads a sender's steps as LangChain's runs. `runOf` gives undefined for a step that is none. */
export function readRuns(steps: readonly Step[], runOf: (step: Step) => Run | undefined): void {
  const all = steps.flatMap((step) => {
    const run = runOf(step);
    return run ? [{ step, run }] : [];
  });
  const children = Map.groupBy(all, ({ step }) => step.parent);
  const tops = new Map<SpanNode | undefined, Step>();
  for (const { step, run } of all) {
    const top = tops.get(step.parent) ?? step;
    tops.set(step, top);
    step.conversation_id ??= ["session_id", "conversation_id", "thread_id"]
      .map((key) => textOf(run.metadata(key)))
      .find(Boolean);
    // Other branches go on after an interrupt, but the run as a whole ends waiting.
    if (step.isPause && top !== step) [step.isPause, top.isPause] = [false, true];

    if (step.kind === "model") readModel(step, run);
    else if (step.kind === "tool") readTool(step, run);
    else if (step.kind === "retrieval") readRetriever(step, run);
    else if (isChain(step)) readChain(step, run, children.get(step) ?? [], top === step);
  }
  for (const { step, run } of all) if (isChain(step)) nameArguments(run, children.get(step) ?? []);
  settleCalls(all);
}

const isChain = ({ kind }: Step): boolean => kind === "agent" || kind === "step";

function readModel(step: Step, { input, output }: Run): void {
  step.prompt = readPrompt(input) ?? step.prompt;
  // LangChain makes up an empty message for a call that failed.
  step.reply = step.error === undefined ? (readReply(output) ?? step.reply) : undefined;
  step.input = step.output = undefined;
}

function readTool(step: Step, { input, output }: Run): void {
  const [update] = updatesIn(output);
  const messages = isMessage(output) ? toMessages(output) : update === output ? [] : messagesIn(update);
  const answers = messages.findLast(({ answers }) => answers)?.answers;
  step.call = { name: step.span.name, ...step.call, id: step.call?.id ?? answers?.id, arguments: input };
  step.output = parsedIfStructured(answers ? answers.result : output);
  if (answers?.error !== undefined) step.error ??= textOf(answers.error) ?? JSON.stringify(answers.error);
}

function readRetriever(step: Step, { output }: Run): void {
  const found = isJsonObject(output) ? firstOf(output, "documents", "output") : output;
  if (!Array.isArray(found)) return;
  step.sources = found.map((one) => {
    if (!isJsonObject(one)) return one;
    const document = isJsonObject(one.kwargs) ? one.kwargs : one;
    const content = firstOf(document, "page_content", "pageContent");
    return content === undefined ? one : { id: document.id ?? undefined, content, metadata: document.metadata };
  });
}

function readChain(step: Step, run: Run, children: readonly RunStep[], isTop: boolean): void {
  // A node sees the state and gives an update, neither of which is what the user asked or was told.
  step.prompt = step.reply = step.input = step.output = undefined;
  if (isInNode(run.metadata)) return;

  const { input, output } = run;
  const nodes = children.filter((child) => isInNode(child.run.metadata));
  // A resumed run goes on with the question that its state holds.
  if (isCommand(input))
    step.input = findQuestion(input.update) ?? findQuestion(output) ?? (output == null ? undefined : input.resume);
  else step.input = findQuestion(input) ?? (run.hasArguments ? undefined : (input ?? undefined));

  if (step.error !== undefined) {
    step.output = null;
    if (isTop || nodes.length > 0) step.kind = "agent";
  } else if (output != null) {
    const updates = nodes.flatMap((node) => updatesIn(node.run.output));
    step.output = nodes.length > 0 ? findGraphAnswer(output, updates) : findAnswer(output, input);
  }
}

/** A tool's lone argument may be recorded without its name, which the node that ran the tool was given. */
function nameArguments({ input }: Run, children: readonly RunStep[]): void {
  const bare = children.flatMap(({ step: { call } }) => (call && !isJsonObject(call.arguments) ? [call] : []));
  if (bare.length === 0) return;
  const sent = objectsIn([isJsonObject(input) ? input.tool_call : input].flat()).filter(
    ({ type }) => type === "tool_call",
  );
  const asked =
    (sent.length > 0 ? toMessages({ tool_calls: sent }, "assistant") : messagesIn(input)).at(-1)?.calls ?? [];
  const byId = new Map(asked.map((call) => [call.id, call]));
  const byName = Map.groupBy(asked, ({ name }) => name);
  for (const call of bare) {
    const named = byName.get(call.name);
    const request = byId.get(call.id) ?? (named?.length === 1 ? named[0] : undefined);
    if (request) Object.assign(call, { id: request.id, arguments: request.arguments });
  }
}

/**
 * Later runs tell what became of a model's calls: a node refuses one without running any tool, or takes it for the
 * structured answer. Some models use an id again, so each stands for the latest call that had it.
 */
function settleCalls(all: readonly RunStep[]): void {
  const asked = new Map<string | undefined, { call: Call; message: Message }>();
  const answering = new Map<Call, Message>();
  const tools = new Set(all.map(({ step }) => step.call?.name));
  const takeAsAnswer = (id: string | undefined): void => {
    const found = asked.get(id);
    if (found && !tools.has(found.call.name)) answering.set(found.call, found.message);
  };
  for (const { step, run } of all.toSorted(
    ({ step: a }, { step: b }) => a.span.end_us - b.span.end_us || b.depth - a.depth,
  )) {
    for (const message of step.reply ?? []) for (const call of message.calls) asked.set(call.id, { call, message });
    if (!isChain(step)) continue;
    if (ANSWER_PARSER.test(step.span.name))
      for (const { id } of messagesIn(run.input).at(-1)?.calls ?? []) takeAsAnswer(id);
    if (!isInNode(run.metadata)) continue;
    for (const update of updatesIn(run.output)) {
      const messages = messagesIn(update);
      for (const { answers } of messages.slice(messages.findLastIndex(({ answers }) => !answers) + 1)) {
        const call = answers?.id === undefined ? undefined : asked.get(answers.id)?.call;
        if (call && answers?.error !== undefined) call.error = answers.error;
        else if (call && hasStructuredAnswer(update)) takeAsAnswer(call.id);
      }
    }
  }
  for (const [call, message] of answering) message.content ||= call.arguments;
  for (const message of new Set(answering.values()))
    message.calls = message.calls.filter((call) => !answering.has(call));
}
