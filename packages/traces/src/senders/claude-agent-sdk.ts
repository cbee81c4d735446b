import { quote } from "@crivo/core/messages/fields";
import { phrase } from "@crivo/core/wording/phrase";
import { firstText, parsedIfStructured } from "../conventions/attributes.ts";
import { type Message, requestedCall } from "../conventions/messages.ts";
import type { Reading } from "../conventions/read-span.ts";
import type { Attributes } from "../span.ts";
import type { Sender, Step } from "./sender.ts";

/** The tool through which a structured answer is given. */
export const ANSWER_TOOL = "StructuredOutput";

const typeOf = ({ span }: Pick<Step, "span">): unknown => span.attributes["span.type"];

/** Claude Code's own tracing, which the SDK runs. Answers and a tool's arguments come only as logs. */
export const claudeAgentSdk: Sender = {
  name: "Claude Agent SDK",
  scope: /^com\.anthropic\.claude_code\b/,
  isMarked: ({ name }) => name.startsWith("claude_code."),

  kindOf(span) {
    const type = typeOf({ span });
    if (type === "interaction") return "agent";
    if (type === "llm_request") return "model";
    return type === "tool" && span.attributes.tool_name !== ANSWER_TOOL ? "tool" : "step";
  },

  read({ kind, span }): Reading {
    const { attributes } = span;
    if (kind === "agent") return { input: shown(attributes.user_prompt) };
    if (kind === "model") return { reply: replyOf(firstText(attributes, "stop_reason")) };
    if (kind !== "tool") return {};
    const told = span.events.findLast(({ name }) => name === "tool.output")?.attributes ?? {};
    return {
      call: requestedCall(attributes.tool_use_id, attributes.tool_name, undefined),
      output: parsedIfStructured(told.output ?? told.content),
    };
  },

  mend(steps) {
    const events = steps.flatMap(({ span }) => span.events);
    const results = new Map(
      events.filter(({ name }) => name === "tool_result").map(({ attributes }) => [attributes.tool_use_id, attributes]),
    );
    for (const step of steps) {
      const parent = step.parent as Step | undefined;
      if (step.call) step.call.arguments = parsedIfStructured(results.get(step.call.id)?.tool_input);
      // A tool's span stays sound when its execution fails, or when it is not allowed to run.
      else if (parent?.call && typeOf(step) === "tool.execution") parent.error ??= step.error;
      else if (parent?.call && step.span.attributes.decision === "reject") parent.error ??= "It was not allowed.";
    }
    // Only a call that no tool span follows is unknown.
    const lastTool = steps.reduce(
      (last, step) => (typeOf(step) === "tool" ? Math.max(last, step.span.start_us) : last),
      0,
    );
    for (const step of steps) if (step.kind === "model" && step.span.start_us <= lastTool) step.reply &&= [SILENT];
    const lastCalls = new Map(steps.filter(({ kind }) => kind === "model").map((call) => [call.parent, call]));
    for (const run of steps.filter(({ kind, error }) => kind === "agent" && error === undefined)) {
      run.output = answerOf(run, lastCalls.get(run));
    }
  },

  logs: {
    names: ["assistant_response", "tool_result"],
    areAwaited: (steps) =>
      steps.some(({ kind, call, output, error }) =>
        kind === "agent" ? output === undefined && error === undefined : call && call.arguments === undefined && !error,
      ),
  },

  isOwnVersion: (resource) => resource["service.name"] === "claude-code",

  settings: {
    input_missing: "OTEL_LOG_USER_PROMPTS=1",
    output_missing: "OTEL_LOGS_EXPORTER=otlp OTEL_LOG_ASSISTANT_RESPONSES=1",
  },
};

const SILENT: Message = { role: "assistant", calls: [] };

function shown(text: unknown): unknown {
  return text === "<REDACTED>" || text === "" ? undefined : text;
}

/** The span says only why the model stopped. */
function replyOf(stop: string | undefined): Message[] | undefined {
  if (stop === undefined) return undefined;
  return [stop === "tool_use" ? { ...SILENT, unread: [phrase("unread.stop", { stop: quote(stop) })] } : SILENT];
}

/** What was said before a last call of a tool is no answer. */
function answerOf({ span }: Step, last: Step | undefined): unknown {
  const logged = (name: string): Attributes[] =>
    span.events
      .filter((event) => event.name === name && !("agent_id" in event.attributes))
      .map((one) => one.attributes);
  const structured = logged("tool_result").findLast(
    ({ tool_name, success }) => tool_name === ANSWER_TOOL && success === "true",
  );
  if (structured) return parsedIfStructured(structured.tool_input);
  return last?.span.attributes.stop_reason === "tool_use"
    ? undefined
    : shown(logged("assistant_response").at(-1)?.response);
}
