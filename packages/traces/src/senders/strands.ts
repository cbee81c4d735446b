import { firstOf } from "@crivo/core/messages/fields";
import { withoutBedrockBlock } from "@crivo/core/messages/read-call";
import { firstText, objectsIn, parsed, parsedIfStructured } from "../conventions/attributes.ts";
import { contentAt } from "../conventions/gen-ai.ts";
import { type Message, requestedCall } from "../conventions/messages.ts";
import type { Reading } from "../conventions/read-span.ts";
import type { Attributes, Span } from "../span.ts";
import { withAnswersAsContent } from "./answer-tools.ts";
import type { Sender, Step } from "./sender.ts";

const NAME = "strands-agents";
const HIDDEN = "[REDACTED]";
const CONTENT = "OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_unredacted_attributes=*";
/** Nothing else tells Strands' version from the agent's once `OTEL_SERVICE_NAME` is set. */
const RELEASE = /^1\.\d{2,}\.\d$/;

export const strands: Sender = {
  name: "Strands",
  scope: /^strands[.-]/,
  isMarked: ({ attributes }) => firstOf(attributes, "gen_ai.provider.name", "gen_ai.system") === NAME,
  isOwnVersion: (resource) =>
    resource["service.name"] === NAME || RELEASE.test(firstText(resource, "service.version") ?? ""),

  read(step) {
    if (step.kind === "tool") return readTool(step);
    const [prompt, reply] = [shown(step.prompt, "user"), shown(step.reply, "assistant")];
    if (step.kind === "model") return { prompt, reply };
    if (step.kind === "agent") return { prompt, ...readAgent(step.span, reply) };
    // A cycle repeats its model call. A swarm or a graph has the task, and for a result the dump of an object.
    return { prompt: step.span.name.startsWith("invoke_") ? prompt : undefined, reply: undefined };
  },

  mend(steps) {
    markRefusals(steps);
    takeAnswers(steps);
  },

  settings: { input_missing: CONTENT, output_missing: CONTENT, calls_unknown: CONTENT },
};

/** A call that a hook or a person stops has no span, and the latest conventions leave out its result's status. */
function markRefusals(steps: readonly Step[]): void {
  const run = new Set(steps.map(({ call }) => call?.id));
  const asked = steps.flatMap(({ reply = [] }) => reply.flatMap(({ calls }) => calls));
  const stopped = new Set(asked.map(({ id }) => id).filter((id) => id !== undefined && !run.has(id)));
  for (const { answers } of steps.flatMap(({ prompt = [] }) => prompt)) {
    if (answers && stopped.has(answers.id)) answers.error ??= answers.result || "error";
  }
}

/** A structured answer is given by calling a tool that is named after its class. */
function takeAnswers(steps: readonly Step[]): void {
  const answering = steps.filter(({ span, call }) => call && isAnswerTool(span));
  if (answering.length === 0) return;
  const names = new Set(answering.map(({ call }) => call?.name));
  for (const step of answering) {
    const agent = step.parent?.parent as Step | undefined;
    if (agent?.kind === "agent" && agent.error === undefined && step.error === undefined) {
      Object.assign(agent, { reply: undefined, output: step.call?.arguments });
    }
    Object.assign(step, { kind: "step", call: undefined, output: undefined });
  }
  for (const step of steps) {
    step.prompt &&= withAnswersAsContent(step.prompt, (tool) => names.has(tool));
    step.reply &&= withAnswersAsContent(step.reply, (tool) => names.has(tool));
  }
}

function isAnswerTool({ attributes }: Span): boolean {
  return Boolean(firstText(attributes, "gen_ai.tool.description")?.startsWith("IMPORTANT: This StructuredOutputTool"));
}

function eventOf({ events }: Span, name: string): Attributes {
  return events.findLast((event) => event.name === name)?.attributes ?? {};
}

/** Undefined if what `speaker` said was redacted. */
function shown(messages: Message[] | undefined, speaker: string): Message[] | undefined {
  if (messages?.some(({ role, content }) => role === speaker && content === HIDDEN)) return undefined;
  return messages?.map((message) => {
    if (!message.answers) return message;
    const result = withoutBedrockBlock(message.answers.result);
    return { ...message, content: result, answers: { ...message.answers, result } };
  });
}

/** Its tokens are those of every turn since the agent was made. */
function readAgent(span: Span, reply: Message[] | undefined): Reading {
  const [last] = objectsIn(parsed(contentAt(span, "gen_ai.output.messages")));
  const isPause = (last ?? eventOf(span, "gen_ai.choice")).finish_reason === "interrupt";
  // The answer is the result as Python prints it, which adds a line break, or else lists the interrupts.
  const printed = reply?.map((one) =>
    typeof one.content === "string" ? { ...one, content: one.content.replace(/\n$/, "") } : one,
  );
  return { isPause, reply: isPause ? undefined : printed, tokens: undefined };
}

/** Under the default conventions, the arguments and the result are in events that are named as messages. */
function readTool({ span, call, error }: Step): Reading {
  const given = (name: string, event: string, field: string): unknown => {
    const value = span.attributes[name] ?? eventOf(span, event)[field];
    return value === HIDDEN ? undefined : value;
  };
  const result = withoutBedrockBlock(parsed(given("gen_ai.tool.call.result", "gen_ai.choice", "message")));
  return {
    call: requestedCall(call?.id, call?.name, given("gen_ai.tool.call.arguments", "gen_ai.tool.message", "content")),
    output: parsedIfStructured(result),
    // Early versions leave the span's own status sound.
    error: error ?? (firstOf(span.attributes, "gen_ai.tool.status", "tool.status") === "error" ? "error" : undefined),
  };
}
