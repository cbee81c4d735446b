import { firstOf } from "@crivo/core/messages/fields";
import { canonicalJson, isJsonObject } from "@crivo/core/values/json";
import { firstText, parsedIfStructured, textOf } from "../../conventions/attributes.ts";
import { readControlFlow } from "../../conventions/control-flow.ts";
import { exceptionOf } from "../../conventions/read-span.ts";
import type { SpanNode, Step } from "../sender.ts";
import { nameArguments, readTool, settleCalls } from "./calls.ts";
import { readPrompt, readReply } from "./messages.ts";
import { isChain, isInNode, isNodeOf, type Run, type RunStep } from "./run.ts";
import { findAnswer, findGraphAnswer, findQuestion, isCommand, updatesIn } from "./state.ts";

const THREAD_KEYS = ["session_id", "conversation_id", "thread_id"];
/** An exception's class as Python's `repr` and JavaScript's stack give it. The stack may follow the list of interrupts. */
const THROWN = /^(?:\[.*?\n\]\n\n|\[\]\n\n|\n\n)?(\w+)(?:$|[(:\n])/s;

/** Reads a sender's steps as LangChain's runs. `runOf` gives undefined for a step that is none. */
export function readRuns(steps: readonly Step[], runOf: (step: Step) => Run | undefined): void {
  const all = steps.flatMap((step) => {
    const run = runOf(step);
    return run ? [{ step, run }] : [];
  });
  const tops = new Map<SpanNode | undefined, Step>();
  for (const one of all) {
    const { step, run } = one;
    const top = tops.get(step.parent) ?? step;
    tops.set(step, top);
    step.conversation_id ??= THREAD_KEYS.map((key) => textOf(run.metadata(key))).find(Boolean);
    Object.assign(step, readControlFlow(findThrown(step)));
    // Other branches go on after an interrupt, but the run as a whole ends waiting.
    if (step.isPause && top !== step) [step.isPause, top.isPause] = [false, true];

    if (step.kind === "model") readModel(one);
    else if (step.kind === "tool") readTool(one);
    else if (step.kind === "retrieval") readRetriever(one);
  }

  const children = Map.groupBy(all, ({ step }) => step.parent);
  for (const { step, run } of all.filter(({ step }) => isChain(step))) {
    // A node is given the state and gives an update, neither of which is what the user asked or was told.
    step.prompt = step.reply = step.input = step.output = undefined;
    nameArguments(run, children.get(step) ?? []);
    step.isSubAgent = step.kind === "step" && (children.get(step) ?? []).some((child) => isNodeOf(run, child.run));
  }
  settleCalls(all);
  readOuterChains(all, children, tops);
  if (isOtherWork(all)) for (const step of steps.filter(isChain)) step.kind = "step";
}

function readOuterChains(
  all: readonly RunStep[],
  children: Map<SpanNode | undefined, RunStep[]>,
  tops: Map<SpanNode | undefined, Step>,
): void {
  const replies = all.flatMap(({ step }) => step.reply ?? []);
  const said = new Set(replies.map(({ content }) => canonicalJson(parsedIfStructured(content))));
  for (const { step, run } of all.filter(({ step, run }) => isChain(step) && !isInNode(run.metadata))) {
    const nodes = (children.get(step) ?? []).map((child) => child.run).filter(({ metadata }) => isInNode(metadata));
    step.input = readInput(run);
    step.output = step.error === undefined ? readOutput(run, nodes, said) : null;
    // So that it counts as a crash under a span that ends well, such as a web server's.
    if (step.error !== undefined && (tops.get(step) === step || nodes.length > 0)) step.kind = "agent";
  }
}

/** A graph that is asked nothing and uses no model or tool is no agent. It may be indexing documents. */
function isOtherWork(all: readonly RunStep[]): boolean {
  const inputs = all.flatMap(({ run }) => (isInNode(run.metadata) ? [] : [run.input]));
  const isNoQuestion = (input: unknown): boolean =>
    input != null && !isCommand(input) && findQuestion(input) === undefined;
  const isGraphAlone = inputs.length > 0 && inputs.length < all.length && all.every(({ step }) => isChain(step));
  return isGraphAlone && inputs.every(isNoQuestion);
}

/** For tracers that keep only an exception's text, or wrap it in a bare `Exception`. */
function findThrown({ span, error }: Step): string | undefined {
  const type = firstText(exceptionOf(span) ?? {}, "exception.type") ?? "Exception";
  return error !== undefined && type === "Exception" ? THROWN.exec(error)?.[1] : undefined;
}

/** JSON that a limit on an attribute's length has cut short tells nothing. */
function ifWhole(value: unknown): unknown {
  const isCut = typeof value === "string" && /^\[?\{\s*"\w+":/.test(value) && parsedIfStructured(value) === value;
  return isCut ? undefined : (value ?? undefined);
}

function readModel({ step, run }: RunStep): void {
  step.prompt = readPrompt(ifWhole(run.input)) ?? step.prompt;
  // LangChain makes up an empty message for a call that failed.
  step.reply = step.error === undefined ? (readReply(ifWhole(run.output)) ?? step.reply) : undefined;
  step.input = step.output = undefined;
}

function readRetriever({ step, run: { output } }: RunStep): void {
  const found = isJsonObject(output) ? firstOf(output, "documents", "output") : output;
  if (!Array.isArray(found)) return;
  step.sources = found.map((one) => {
    if (!isJsonObject(one)) return one;
    const document = isJsonObject(one.kwargs) ? one.kwargs : one;
    const content = firstOf(document, "page_content", "pageContent");
    return content === undefined ? one : { id: document.id ?? undefined, content, metadata: document.metadata };
  });
}

/** Undefined leaves it to the spans inside. A resumed run goes on with the question that its state holds. */
function readInput(run: Run): unknown {
  const [input, output] = [ifWhole(run.input), ifWhole(run.output)];
  if (!isCommand(input)) return findQuestion(input) ?? (run.hasArguments ? undefined : input);
  return findQuestion(input.update) ?? (output === undefined ? undefined : (findQuestion(output) ?? input.resume));
}

/** `said` holds the models' replies, as canonical JSON. */
function readOutput(run: Run, nodes: readonly Run[], said: ReadonlySet<string | undefined>): unknown {
  const output = ifWhole(run.output);
  if (output === undefined) return undefined;
  if (nodes.length > 0) {
    // This node only passes the input on.
    const working = nodes.filter(({ metadata }) => metadata("langgraph_node") !== "__start__");
    const isResumed = run.input == null || isCommand(run.input);
    const updates = working.flatMap((node) => updatesIn(node.output));
    return findGraphAnswer(output, updates, isResumed ? undefined : working[0]?.input);
  }
  if (said.has(canonicalJson(output))) return output;
  // A generator's output is the list of what it yielded.
  const joined = Array.isArray(output) && output.every((one) => typeof one === "string") ? output.join("") : "";
  return joined && said.has(canonicalJson(joined)) ? joined : findAnswer(output, run.input);
}
