import { objectsIn } from "../conventions/attributes.ts";
import { readMessages } from "../conventions/messages.ts";
import { SHOW_CONTENT } from "../conventions/open-inference.ts";
import type { Reading } from "../conventions/read-span.ts";
import type { Span } from "../span.ts";
import type { Sender, SpanNode, Step } from "./sender.ts";

const CONTENT = `OPENAI_AGENTS_TRACE_INCLUDE_SENSITIVE_DATA=true ${SHOW_CONTENT}`;

/** A model call, and the calls that its reply led to. A resumed run starts with calls. */
type Turn = { model?: Step; tools: Step[]; handoff?: Step };

/** As OpenInference traces it, in Python and in JavaScript. */
export const openAiAgents: Sender = {
  name: "OpenAI Agents SDK",
  scope: /openinference.instrumentation.openai.agents$/,
  isMarked: ({ name, attributes }) =>
    (name === "response" || name === "generation") &&
    attributes["openinference.span.kind"] === "LLM" &&
    attributes["llm.system"] === "openai",

  read: (step) => (step.kind === "model" ? readModel(step) : {}),

  mend(steps) {
    for (const [agent, own] of Map.groupBy(steps, agentOf)) {
      const turns = splitTurns(own);
      for (const turn of turns) nameHandoff(turn);
      if (agent?.kind !== "agent") continue;
      // A guardrail that stops the input fails only the turn.
      const last = own.findLast(isTurn);
      if (last?.error !== undefined) [agent.error, last.error] = [agent.error ?? last.error, undefined];
      readEnd(agent, turns.at(-1));
    }
  },

  settings: { input_missing: CONTENT, output_missing: CONTENT, calls_unknown: CONTENT },
};

/** Over Chat Completions, the flattened messages lack images, and a streamed reply is left as a whole `Response`. */
function readModel({ span, input, output, prompt, reply }: Step): Reading {
  const items = objectsIn([output].flat()).flatMap((response) => objectsIn(response.output));
  const isWhole = prompt && span.name !== "generation";
  return {
    input: typeof input === "string" ? input : undefined,
    output: undefined,
    prompt: Array.isArray(input) && !isWhole ? readMessages(input, "user") : prompt,
    reply: reply ?? (items.length > 0 ? readMessages(items, "assistant") : undefined),
  };
}

const isTurn = ({ kind, span }: SpanNode): boolean => kind === "step" && span.name === "turn";

/** Early versions have no spans for turns. */
function agentOf({ parent }: Step): Step | undefined {
  return (parent && isTurn(parent) ? parent.parent : parent) as Step | undefined;
}

/** No function's name has a space. */
function isHandoff({ name, attributes }: Span): boolean {
  return name.startsWith("handoff to ") || (name === "handoff" && attributes["tool.name"] === undefined);
}

function splitTurns(steps: readonly Step[]): Turn[] {
  const turns: Turn[] = [{ tools: [] }];
  for (const step of steps) {
    const turn = turns.at(-1) as Turn;
    if (step.kind === "model") turns.push({ model: step, tools: [] });
    else if (step.call && isHandoff(step.span)) turn.handoff = step;
    else if (step.call) turn.tools.push(step);
  }
  return turns;
}

/** A handoff's span names the two agents, and not the tool by which the model asked for it. */
function nameHandoff({ model, tools, handoff }: Turn): void {
  if (!handoff) return;
  const usual = handoff.span.name.replace(/^handoff to/, "transfer to").replace(/\W/g, "_");
  const run = new Set(tools.map(({ call }) => call?.name));
  // The tools that OpenAI runs have no spans either.
  const asked = (model?.reply ?? []).flatMap(({ calls }) => calls).filter(({ name }) => !run.has(name));
  const request =
    asked.find(({ name }) => name.toLowerCase() === usual.toLowerCase()) ??
    asked.find(({ name }) => !name.endsWith("_call"));
  handoff.call = { id: request?.id, name: request?.name ?? usual.toLowerCase() };
  handoff.output = undefined;
  // The first of several is carried out all the same.
  if (handoff.error?.startsWith("Multiple handoffs requested")) handoff.error = undefined;
}

/** An agent's span holds no output, so it is told from the last turn. */
function readEnd(agent: Step, { model, tools, handoff }: Turn = { tools: [] }): void {
  const waiting = tools.findLast(
    ({ span: { attributes }, error }) =>
      "input.value" in attributes && !("output.value" in attributes) && error === undefined,
  );
  // What a guardrail has stopped never reaches the user.
  if (agent.error !== undefined) agent.output = null;
  else if (handoff) return;
  else if (waiting) waiting.isPause = true;
  // By `tool_use_behavior`, a tool's result is the answer. Of several, the trace does not say whose.
  else if (tools.length > 0) agent.output = tools.length === 1 ? (tools[0]?.output ?? null) : null;
  else agent.output = model?.reply?.findLast(({ role, content }) => role === "assistant" && content)?.content;
}
