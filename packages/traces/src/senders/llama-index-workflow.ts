import { isJsonObject } from "@crivo/core/values/json";
import { valueAt } from "@crivo/core/values/read-value";
import { objectsIn, parsed, parsedIfStructured, textOf } from "../conventions/attributes.ts";
import { requestedCall } from "../conventions/messages.ts";
import type { Span } from "../span.ts";
import { parseRepr, unescapeRepr } from "./python-repr.ts";
import type { SpanNode, Step } from "./sender.ts";

type Children = ReadonlyMap<SpanNode | undefined, Step[]>;

/** A workflow's output is a summary, in which a text is cut to this many characters and an ellipsis. */
const SUMMARY_TEXT_LENGTH = 50;

const isMethod = ({ span }: Step, method: string): boolean => span.name.endsWith(`.${method}`);
const isReActParser = ({ span }: Step): boolean => span.name === "ReActOutputParser.parse";
const rawOf = ({ span }: Step, side: "input" | "output"): string => textOf(span.attributes[`${side}.value`]) ?? "";
/** A step's event is recorded whole, as Python prints it. */
const eventOf = (step: Step | undefined): unknown => step && parseRepr(valueAt(rawOf(step, "input"), "ev"));
const textIn = (message: unknown): string =>
  objectsIn(valueAt(message, "blocks"))
    .flatMap(({ text }) => textOf(text) ?? [])
    .join("\n");

export function isWorkflow({ name, attributes }: Span): boolean {
  const has = (side: string, start: RegExp): boolean => start.test(textOf(attributes[`${side}.value`]) ?? "");
  return (
    name.endsWith(".run") &&
    (has("input", /^\{"(init_state|ctx|start_event|kwargs)":/) || has("output", /^StopEvent\(/))
  );
}

/** A null input or output is one that was not recorded, and that no model call below may stand in for. */
export function mendWorkflow(run: Step, children: Children): void {
  const steps = children.get(run) ?? [];
  for (const step of [run, ...steps]) Object.assign(step, { input: undefined, output: undefined });
  const parts = steps.flatMap((step) => children.get(step) ?? []);
  if (steps.some((step) => isMethod(step, "run_agent_step") || isMethod(step, "call_tool"))) {
    for (const step of steps) if (isMethod(step, "call_tool") && !children.has(step)) readUnknownTool(step);
    for (const [index, part] of parts.entries()) if (isReActParser(part)) readAction(part, parts[index - 1]);
    run.input = readQuestion(steps);
    run.output = readAnswer(steps, parts, children);
  } else {
    run.input = readStart(run, parts);
    run.output = readResult(rawOf(run, "output"), parts, children);
  }
  // Earlier versions record the result whole, and close a run that failed as if all were well.
  run.output = readWholeResult(run) ?? run.output;
  if (rawOf(run, "output")) for (const part of parts) part.isPause = undefined;
  else if (run.span.events.some(({ name }) => name === "span.cancelled")) run.output = null;
  else if (!parts.some(({ isPause }) => isPause))
    run.error ??= steps.findLast((step) => !isMethod(step, "_done"))?.error;
}

function readWholeResult(run: Step): unknown {
  const recorded = rawOf(run, "output");
  if (rawOf(run, "input").startsWith('{"init_state":') || /^(\w+\(|<|__REDACTED__$|$)/.test(recorded)) return undefined;
  const result = parsedIfStructured(recorded);
  if (!isJsonObject(result)) return result;
  if ("current_agent_name" in result) return result.structured_response ?? textIn(result.response);
  return "source_nodes" in result ? result.response : result;
}

/** An agent with a state wraps the question in a template before the model sees it. */
function readQuestion(steps: readonly Step[]): string | undefined {
  const messages = objectsIn(valueAt(eventOf(steps.find((step) => isMethod(step, "setup_agent"))), "input"));
  const asked = messages.findLast(({ role }) => textOf(role)?.includes("'user'"));
  return objectsIn(asked?.blocks).every(({ text }) => text !== undefined) ? textIn(asked) || undefined : undefined;
}

/** Undefined where the answer is the model's last reply. */
function readAnswer(steps: readonly Step[], parts: readonly Step[], children: Children): unknown {
  const ending = steps.findLast((step) => rawOf(step, "output").startsWith("StopEvent("));
  if (!ending) return undefined;
  if (isMethod(ending, "aggregate_tool_results")) {
    const results = steps.filter((step) => isMethod(step, "aggregate_tool_results")).map(eventOf);
    const isDirect = (result: unknown): boolean =>
      valueAt(result, "return_direct") === true && !valueAt(result, "tool_output.is_error");
    const direct = results.find((result) => isDirect(result) && valueAt(result, "tool_name") !== "handoff");
    return direct ? textIn(valueAt(direct, "tool_output")) : null;
  }
  const formatter = children.get(ending)?.find(({ span }) => span.name.startsWith("StructuredLLM."));
  if (formatter) {
    const answer = parsedIfStructured(formatter.reply?.[0]?.content);
    // It only puts the conversation in the shape of `output_cls`, perhaps by way of a tool.
    for (const step of withDescendants(formatter, children)) Object.assign(step, { kind: "step", call: undefined });
    return answer;
  }
  // A ReAct agent's reply begins with its thoughts.
  const last = parts.at(-1);
  return last && isReActParser(last) ? valueAt(rawOf(last, "output"), "response") : undefined;
}

/** A ReAct agent's calls are text, and its parser says what it made of them. */
function readAction(parser: Step, model: Step | undefined): void {
  const thought = parsed(rawOf(parser, "output"));
  if (model?.kind !== "model" || !isJsonObject(thought) || !textOf(thought.action)) return;
  const calls = [requestedCall(undefined, thought.action, thought.action_input)];
  model.reply &&= [{ role: "assistant", content: thought.thought, calls }];
}

/** A tool that the agent doesn't have gets no span of its own. */
function readUnknownTool(step: Step): void {
  const event = eventOf(step);
  if (!isJsonObject(event) || !rawOf(step, "output")) return;
  step.call = requestedCall(event.tool_id, event.tool_name, event.tool_kwargs);
  step.error ??= `Tool ${step.call.name} not found.`;
}

/** Only a start event's declared fields are recorded. A prompt that the workflow filled in is not what it was asked. */
function readStart(run: Step, parts: readonly Step[]): unknown {
  const given = parsed(rawOf(run, "input"));
  const fields = valueAt(given, "kwargs") ?? parseRepr(valueAt(given, "start_event"));
  const values = isJsonObject(fields) ? Object.values(fields) : [];
  if (values.length > 0) return values.length === 1 && typeof values[0] === "string" ? values[0] : fields;
  const first = parts.find(({ kind, input }) => kind === "model" || (kind === "step" && input !== undefined));
  return first?.kind === "model" && !first.span.name.endsWith("chat") ? null : undefined;
}

/** A result that was cut short is known only if it begins as the last answer within the workflow does. */
function readResult(summary: string, parts: readonly Step[], children: Children): unknown {
  if (!/^\w+\(/.test(summary) || /^StopEvent\(result=(AgentOutput\(|\w*StreamingResponse\(|<)/.test(summary))
    return undefined;
  const event = parseRepr(summary);
  const isCut = (value: unknown): boolean =>
    typeof value === "string" && value.length > SUMMARY_TEXT_LENGTH && value.endsWith("...");
  if (isJsonObject(event) && !Object.values(event).some(isCut)) {
    if (!summary.startsWith("StopEvent(")) return event;
    return (
      (summary.startsWith("StopEvent(result=Response(") ? valueAt(event, "result.response") : event.result) ?? null
    );
  }
  const start = /^StopEvent\(result=(?:\w+\(\w+=)?['"](.{40})/.exec(summary)?.[1];
  const said = parts.flatMap((part) => answerOf(part, children) ?? []).at(-1);
  return start && said?.startsWith(unescapeRepr(start).slice(0, 20)) ? said : null;
}

/** A part's own output, or else the last reply of a model just below it. */
function answerOf(part: Step, children: Children): string | undefined {
  const own = part.reply?.[0]?.content ?? part.output;
  if (own !== undefined) return textOf(own);
  const inner = (children.get(part) ?? []).flatMap((step) => [step, ...(children.get(step) ?? [])]);
  return textOf(inner.findLast(({ reply }) => reply)?.reply?.[0]?.content);
}

function withDescendants(top: Step, children: Children): Step[] {
  const found = [top];
  // An inner workflow has been mended already.
  for (const step of found) if (!isWorkflow(step.span)) for (const child of children.get(step) ?? []) found.push(child);
  return found;
}
