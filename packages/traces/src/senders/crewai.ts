import { isJsonObject } from "@crivo/core/values/json";
import { valueAt } from "@crivo/core/values/read-value";
import { firstCount, objectsIn, parsed, parsedIfStructured, textOf } from "../conventions/attributes.ts";
import { type Message, readMessage, readMessages } from "../conventions/messages.ts";
import type { Reading } from "../conventions/read-span.ts";
import type { Attributes, Span } from "../span.ts";
import type { Sender, Step } from "./sender.ts";

const PENDING = "Human feedback pending for flow ";
const TASK = "\nCurrent Task: ";
/** How many failures of one tool are compared with each of its results. */
const MAX_FAILURES = 20;

/** Its own spans are of flows, crews, tasks and tools. Model calls come from the instrumentation of their client. */
export const crewAi: Sender = {
  name: "CrewAI",
  scope: /^openinference\.instrumentation\.crewai/,
  isMarked: (span) => isKickoff(span) || isAgent(span) || "flow.node.type" in span.attributes,

  read(step) {
    const { span, kind, output, error } = step;
    if (kind === "tool") return { error: error ?? reportedFailure(output) };
    if (span.name.endsWith(".llm_call") && Array.isArray(output)) {
      return { reply: step.reply ?? readMessage({ tool_calls: output }, "assistant") };
    }
    if (!crewAi.isMarked?.(span)) return {};
    if (error?.startsWith(PENDING)) return { isPause: true, error: undefined };
    const told = { input: questionOf(step), output: answerIn(output), tokens: tokensIn(output) };
    return isAgent(span) ? { ...told, ...readWork(output, told) } : told;
  },

  mend(steps, all) {
    // A crew that streams is kicked off twice, and does nothing the first time.
    const busy = new Set(all.map(({ parent }) => parent));
    for (const step of steps) if (isKickoff(step.span) && busy.has(step)) step.kind = "agent";

    const asked = all.flatMap(({ reply = [] }) => reply.flatMap(({ calls }) => calls));
    // The model knows "Ask question to coworker" as `ask_question_to_coworker`.
    const names = new Map(asked.map(({ name }) => [lettersOf(name), name]));
    const exact = new Set(asked.map(({ name }) => name));
    for (const { call } of steps)
      if (call && !exact.has(call.name)) call.name = names.get(lettersOf(call.name)) ?? call.name;

    // A tool that is unknown, blocked or used up has no span.
    const failures = new Map(steps.filter(({ span }) => isAgent(span)).flatMap(({ span }) => findFailures(span)));
    for (const call of asked) if (call.id !== undefined) call.error ??= failures.get(call.id);
  },

  settings: {
    input_missing: "OPENINFERENCE_HIDE_INPUTS=false",
    output_missing: "OPENINFERENCE_HIDE_OUTPUTS=false",
    calls_unknown: "OpenAIInstrumentor().instrument()",
  },
};

function isKickoff({ attributes }: Span): boolean {
  return "crew_tasks" in attributes || "flow_inputs" in attributes;
}

/** A task, or an agent that was kicked off alone. */
function isAgent({ name, attributes }: Span): boolean {
  return attributes["openinference.span.kind"] === "AGENT" && /\.(_execute_core|kickoff)$/.test(name);
}

function lettersOf(name: string): string {
  return name
    .normalize("NFKD")
    .replace(/[^a-z\d]/gi, "")
    .toLowerCase();
}

/** A crew without inputs has them written into its first task. */
function questionOf({ span, input, output }: Step): unknown {
  if (span.name.endsWith("._execute_core")) return valueAt(output, "description");
  if (isAgent(span)) {
    const given = isJsonObject(input) ? input.messages : input;
    return Array.isArray(given) ? readMessages(given, "user")?.findLast(({ role }) => role === "user")?.content : given;
  }
  const values = isJsonObject(input) ? Object.values(input) : [input];
  if (values.length === 1 && typeof values[0] === "string") return values[0];
  if (values.some((value) => value !== undefined)) return input;
  const isHidden = input === undefined && "input.value" in span.attributes;
  return isHidden ? undefined : objectsIn(parsed(span.attributes.crew_tasks))[0]?.description;
}

/** A flow gives whatever its last method returned, which may be nothing, a stream or a crew's output. */
function answerIn(output: unknown): unknown {
  if (typeof output === "string") {
    const isNoAnswer = output === "None" || output.startsWith(PENDING) || /^<[\w.]+ object at /.test(output);
    return isNoAnswer ? undefined : output;
  }
  if (!isJsonObject(output) || !("raw" in output && "pydantic" in output)) return output;
  // A Pydantic model is recorded without its fields.
  return output.json_dict ?? (output.pydantic ? parsedIfStructured(output.raw) : output.raw);
}

/** An agent's messages from the prompt of its task on. Those before are earlier turns. */
function splitMessages(output: unknown): [earlier: Attributes[], own: Attributes[]] {
  const messages = objectsIn(valueAt(output, "messages"));
  const start = messages.findLastIndex(({ role, content }) => role === "user" && textOf(content)?.startsWith(TASK));
  return start === -1 ? [[], []] : [messages.slice(0, start), messages.slice(start + 1)];
}

/** These stand in for the model calls where no instrumentation records those. */
function readWork(result: unknown, { input, output }: Reading): Reading {
  const [earlier, own] = splitMessages(result);
  if (own.length === 0 || input === undefined) return {};
  const said = (role: string, content: unknown): Message => ({ role, content, calls: [] });
  const work = readMessages(own, "assistant") ?? [];
  const last = work.at(-1);
  if (last?.role === "assistant" && last.calls.length === 0) work.pop();
  return {
    prompt: [...(readMessages(earlier, "user") ?? []), said("user", input)],
    reply: [...work, said("assistant", output)],
  };
}

/** CrewAI counts from the making of each model's client, so its sum is this run's only if the number of calls is. */
function tokensIn(output: unknown): Reading["tokens"] {
  const usage = valueAt(output, "token_usage") ?? valueAt(output, "usage_metrics");
  if (!isJsonObject(usage)) return undefined;
  const tasks = objectsIn(valueAt(output, "tasks_output") ?? [output]);
  const replies = tasks.flatMap((task) => splitMessages(task)[1]).filter(({ role }) => role === "assistant");
  if (replies.length === 0 || usage.successful_requests !== replies.length || !usage.total_tokens) return undefined;
  return {
    input_tokens: firstCount(usage, "prompt_tokens"),
    output_tokens: firstCount(usage, "completion_tokens"),
    cached_input_tokens: firstCount(usage, "cached_prompt_tokens"),
    cache_write_tokens: firstCount(usage, "cache_creation_tokens"),
  };
}

/** A tool may return a `ToolFailure` and raise nothing. */
function reportedFailure(result: unknown): string | undefined {
  return isJsonObject(result) && "reason" in result && "retryable" in result ? textOf(result.message) : undefined;
}

/** The ids of a task's failed calls, each with its failure, which is what the model was told. */
function findFailures({ attributes }: Span): [id: string, message: string][] {
  const output = parsed(attributes["output.value"]);
  const failures = Map.groupBy(objectsIn(valueAt(output, "tool_failures")), ({ tool_name }) =>
    lettersOf(textOf(tool_name) ?? ""),
  );
  return splitMessages(output)[1].flatMap(({ tool_call_id: id, name, content }): [string, string][] => {
    const messages = failures.get(lettersOf(textOf(name) ?? ""))?.slice(0, MAX_FAILURES) ?? [];
    const message = messages
      .map((one) => textOf(valueAt(one, "failure.message")))
      .find((one) => one && textOf(content)?.includes(one));
    return typeof id === "string" && message ? [[id, message]] : [];
  });
}
