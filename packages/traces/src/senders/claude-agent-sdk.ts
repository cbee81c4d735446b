import { quote } from "@crivo/core/messages/fields";
import { phrase } from "@crivo/core/wording/phrase";
import { firstText, parsedIfStructured, textOf } from "../conventions/attributes.ts";
import { type Message, requestedCall } from "../conventions/messages.ts";
import type { Reading } from "../conventions/read-span.ts";
import type { Attributes } from "../span.ts";
import type { Sender, Step } from "./sender.ts";

/** The tool through which a structured answer is given. */
export const ANSWER_TOOL = "StructuredOutput";

const HOOK = "hook_execution_complete";

const toolOfHook = (name: unknown): string | undefined => /^PreToolUse:(.+)/.exec(textOf(name) ?? "")?.[1];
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
    const results = resultsOf(steps);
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
    for (const { run, last, tools } of endingsOf(steps)) {
      run.output = answerOf(run, last);
      const deferred = last && asksForTools(last) ? findDeferred(run, last, tools) : undefined;
      if (!last || !deferred) continue;
      last.isPause = true;
      last.reply = [{ ...SILENT, calls: [requestedCall(undefined, deferred, undefined)] }];
    }
  },

  logs: {
    // Other hooks run outside any span too, and would be counted as lost.
    keeps: (name, attribute) =>
      name === "assistant_response" ||
      name === "tool_result" ||
      (name === HOOK && toolOfHook(attribute("hook_name")) !== undefined),
    // A record that has come without content, as when that is off, brings no more.
    areAwaited(steps) {
      const results = resultsOf(steps);
      const lacksResult = (step: Step): boolean =>
        typeOf(step) === "tool" && !step.error && !results.has(step.span.attributes.tool_use_id);
      const lacksEnd = ({ run, last, tools }: Ending): boolean =>
        asksForTools(last)
          ? tools.length === 0 && !last?.isPause
          : logged(run, "assistant_response", last).length === 0;
      return steps.some(lacksResult) || endingsOf(steps).some((end) => end.run.output === undefined && lacksEnd(end));
    },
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

function resultsOf(steps: readonly Step[]): Map<unknown, Attributes> {
  const events = steps.flatMap(({ span }) => span.events).filter(({ name }) => name === "tool_result");
  return new Map(events.map(({ attributes }) => [attributes.tool_use_id, attributes]));
}

/** A run that did not fail, its last model call, and the tool spans that followed that. */
type Ending = { run: Step; last?: Step; tools: Step[] };

function endingsOf(steps: readonly Step[]): Ending[] {
  const children = Map.groupBy(steps, ({ parent }) => parent);
  return steps
    .filter(({ kind, error }) => kind === "agent" && error === undefined)
    .map((run) => {
      const own = children.get(run) ?? [];
      const at = own.findLastIndex(({ kind }) => kind === "model");
      return { run, last: own[at], tools: own.slice(at + 1).filter((step) => typeOf(step) === "tool") };
    });
}

const asksForTools = (call: Step | undefined): boolean => call?.span.attributes.stop_reason === "tool_use";

/** The run's own records, and no subagent's, from the start of a call on. */
function logged({ span }: Step, name: string, from?: Step): Attributes[] {
  return span.events
    .filter((event) => event.name === name && !("agent_id" in event.attributes))
    .filter(({ time_us }) => !from || time_us === 0 || time_us >= from.span.start_us)
    .map(({ attributes }) => attributes);
}

/** What was said before the last model call is no answer, though its record may be the only one that has come. */
function answerOf(run: Step, last: Step | undefined): unknown {
  const structured = logged(run, "tool_result").findLast(
    ({ tool_name, success }) => tool_name === ANSWER_TOOL && success === "true",
  );
  if (structured) return parsedIfStructured(structured.tool_input);
  return asksForTools(last) ? undefined : shown(logged(run, "assistant_response", last).at(-1)?.response);
}

/** The tool whose hook neither blocked it nor let it run. Once it is approved, the hook runs again, and then the tool. */
function findDeferred(run: Step, last: Step, tools: readonly Step[]): string | undefined {
  const hooked = logged(run, HOOK, last)
    .filter(({ num_blocking }) => String(num_blocking) === "0")
    .map(({ hook_name }) => toolOfHook(hook_name));
  const ran = Map.groupBy(tools, ({ span }) => span.attributes.tool_name);
  return hooked.find((name) => !ran.get(name)?.pop());
}
