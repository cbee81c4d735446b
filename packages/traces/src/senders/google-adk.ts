import { isJsonObject } from "@crivo/core/values/json";
import { firstText } from "../conventions/attributes.ts";
import type { Message } from "../conventions/messages.ts";
import { SHOW_CONTENT } from "../conventions/open-inference.ts";
import { withAnswersAsContent } from "./answer-tools.ts";
import { pairCalls } from "./google-adk/pair-calls.ts";
import { readModel, readRun, readTool } from "./google-adk/read-content.ts";
import type { Sender, Step } from "./sender.ts";

const CONTENT = `OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=SPAN_ONLY ${SHOW_CONTENT}`;
const ANSWER_TOOL = "set_model_response";
/** These only steer the run, and no model is told their results. */
const STEERING_TOOLS = new Set<unknown>(["transfer_to_agent", "exit_loop"]);
const RELAYED = /^For context:(\n\[| below is a transcript of what another agent did)/;

/** By its own tracing, in either of its schemas, and by OpenInference. */
export const googleAdk: Sender = {
  name: "Google ADK",
  scope: /^gcp\.vertex\.agent$|^openinference\.instrumentation\.google_adk$/,
  isMarked: ({ attributes }) =>
    "gcp.vertex.agent.invocation_id" in attributes || "gcp.vertex.agent.event_id" in attributes,

  kindOf({ name, error, attributes }) {
    // It gets its attributes with the reply.
    if (name === "call_llm" && error !== null) return "model";
    // Parallel calls have their own spans, and one more for all of them.
    const tool = attributes["gen_ai.tool.name"];
    return tool === "(merged tools)" || tool === ANSWER_TOOL ? "step" : undefined;
  },

  read(step) {
    if (step.kind === "model") return readModel(step);
    return step.kind === "tool" ? readTool(step) : readRun(step);
  },

  mend(steps) {
    for (const step of steps) liftOutOfModel(step);
    const firstEnd = steps.reduce((least, { span }) => Math.min(least, span.end_us), Infinity);
    const models = steps.filter(({ kind }) => kind === "model");
    for (const step of models) {
      step.prompt &&= withAnswers(withRelays(step.prompt, step.span.start_us < firstEnd));
      step.reply &&= withAnswers(step.reply);
    }
    // The first schema has `call_llm` around `generate_content`, and either may have the content.
    for (const [outer, inner] of new Map(models.map((step) => [step.parent as Step | undefined, step]))) {
      if (outer?.kind !== "model") continue;
      inner.prompt = outer.prompt ??= inner.prompt;
      inner.reply = outer.reply ??= inner.reply;
    }
    pairCalls(steps);
    for (const step of steps.filter(({ call }) => call)) readOutcome(step);
  },

  settings: { input_missing: CONTENT, output_missing: CONTENT, calls_unknown: CONTENT },
};

const withAnswers = (messages: Message[]): Message[] => withAnswersAsContent(messages, (tool) => tool === ANSWER_TOOL);

/** Version 1 keeps a model call's span open around the tools and the agents that its reply sets off. */
function liftOutOfModel(step: Step): void {
  if (step.kind !== "tool" && step.kind !== "agent") return;
  for (const model of [step.parent, step.parent?.parent]) {
    if (model?.kind !== "model") return;
    model.span = { ...model.span, end_us: Math.min(model.span.end_us, step.span.start_us) };
    step.parent = model.parent;
  }
}

/**
 * What other agents did is put to the model as the user's words. Where nothing has run yet, the last message is the
 * user's own however it begins.
 */
function withRelays(prompt: Message[], opensRun: boolean): Message[] {
  return prompt.map((message, index) => {
    const isRelay = message.role === "user" && typeof message.content === "string" && RELAYED.test(message.content);
    return isRelay && !(opensRun && index === prompt.length - 1) ? { ...message, role: "assistant" } : message;
  });
}

/** A request for approval is worded as an error. A real error is mostly returned, and leaves the span sound. */
function readOutcome(step: Step): void {
  const { span, call, output, error } = step;
  const said = isJsonObject(output) ? firstText(output, "error") : undefined;
  if (said?.startsWith("This tool call requires confirmation")) {
    Object.assign(step, { isPause: true, output: undefined, error: undefined });
  } else if (span.attributes["gen_ai.tool.type"] === "LongRunningFunctionTool") {
    step.isPause = error === undefined;
  } else step.hidesOutcome = output === undefined && error === undefined && !STEERING_TOOLS.has(call?.name);
}
