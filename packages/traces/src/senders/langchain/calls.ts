import { firstOf } from "@crivo/core/messages/fields";
import type { Call } from "@crivo/core/messages/message";
import { isJsonObject } from "@crivo/core/values/json";
import { objectsIn, parsedIfStructured, textOf } from "../../conventions/attributes.ts";
import type { Message } from "../../conventions/messages.ts";
import { exceptionOf } from "../../conventions/read-span.ts";
import { isMessage, toMessages } from "./messages.ts";
import { isChain, isInNode, type Run, type RunStep } from "./run.ts";
import { hasStructuredAnswer, isCommand, messagesIn, updatesIn } from "./state.ts";

/** The parsers that take a model's tool call for a structured answer. */
const ANSWER_PARSER = /\b(PydanticToolsParser|JsonOutputKeyToolsParser)$/;

/** A tool gives a `ToolMessage`, whose status may be all that tells of its failure, or a `Command` that holds one. */
export function readTool({ step, run: { input, output } }: RunStep): void {
  const isWrapped = isMessage(output) || [output].flat().some(isCommand);
  const answers = isWrapped
    ? updatesIn(output)
        .flatMap(messagesIn)
        .findLast(({ answers }) => answers)?.answers
    : undefined;
  step.call = { name: step.span.name, ...step.call, id: step.call?.id ?? answers?.id, arguments: input };
  step.output = parsedIfStructured(answers ? answers.result : output);
  step.hidesOutcome = output == null && step.span.error === null && !exceptionOf(step.span);
  if (answers?.error !== undefined) step.error ??= textOf(answers.error) ?? JSON.stringify(answers.error);
}

/** A tool's lone argument may be recorded without its name, which the node that ran the tool was given. */
export function nameArguments({ input }: Run, children: readonly RunStep[]): void {
  const bare = children.flatMap(({ step: { call } }) => (call && !isJsonObject(call.arguments) ? [call] : []));
  if (bare.length === 0) return;
  const given = isJsonObject(input) ? [firstOf(input, "tool_call", "lg_tool_call")] : input;
  const tool_calls = objectsIn(given).filter(({ type }) => type === "tool_call");
  const messages = tool_calls.length > 0 ? toMessages({ tool_calls }, "assistant") : messagesIn(input);
  const asked = messages.at(-1)?.calls ?? [];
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
export function settleCalls(all: readonly RunStep[]): void {
  const tools = new Set(all.map(({ step }) => step.call?.name));
  const asked = new Map<string | undefined, { call: Call; message: Message }>();
  const answering = new Map<Call, Message>();
  const takeAsAnswer = (messages: readonly Message[]): void => {
    for (const { id } of messages.findLast(({ calls }) => calls.length > 0)?.calls ?? []) {
      const found = asked.get(id);
      if (found && !tools.has(found.call.name) && !found.call.error) answering.set(found.call, found.message);
    }
  };
  const markRefused = (messages: readonly Message[]): void => {
    for (const { answers } of messages.slice(messages.findLastIndex(({ answers }) => !answers) + 1)) {
      const found = answers?.id === undefined ? undefined : asked.get(answers.id);
      if (found && answers?.error !== undefined) found.call.error = answers.error;
    }
  };

  const byEnd = all.toSorted(({ step: a }, { step: b }) => a.span.end_us - b.span.end_us || b.depth - a.depth);
  for (const { step, run } of byEnd) {
    for (const message of step.reply ?? []) for (const call of message.calls) asked.set(call.id, { call, message });
    if (ANSWER_PARSER.test(step.span.name)) takeAsAnswer(messagesIn(run.input));
    for (const update of isChain(step) && isInNode(run.metadata) ? updatesIn(run.output) : []) {
      const messages = messagesIn(update);
      markRefused(messages);
      if (hasStructuredAnswer(update)) takeAsAnswer(messages);
    }
  }
  for (const [call, message] of answering) message.content ||= call.arguments;
  for (const message of new Set(answering.values())) {
    message.calls = message.calls.filter((call) => !answering.has(call));
  }
}
