import { isJsonObject } from "@crivo/core/values/json";
import { objectsIn, parsedIfStructured, textOf } from "../conventions/attributes.ts";
import type { Message } from "../conventions/messages.ts";
import { openInference, SHOW_CONTENT } from "../conventions/open-inference.ts";
import type { Reading } from "../conventions/read-span.ts";
import { withAnswersAsContent } from "./answer-tools.ts";
import { ANSWER_TOOL } from "./claude-agent-sdk.ts";
import type { Sender, Step } from "./sender.ts";

/** A run is one span with all its replies, and there are no model spans. */
export const claudeAgentSdkByOpenInference: Sender = {
  name: "Claude Agent SDK (OpenInference)",
  scope: /^openinference\.instrumentation\.claude_agent_sdk|openinference-instrumentation-claude-agent-sdk$/,
  isMarked: ({ name }) => name.startsWith("ClaudeAgentSDK."),
  kindOf: ({ attributes }) => (attributes["tool.name"] === ANSWER_TOOL ? "step" : undefined),

  read(step) {
    if (step.kind === "agent") return readRun(step);
    return step.kind === "tool" ? { output: textIn(step.output) } : {};
  },

  mend(steps) {
    const runs = steps.filter(({ kind }) => kind === "agent");
    const isPaused = runs.some(({ isPause }) => isPause);
    for (const step of steps) if (isPaused && step.error === "Abandoned") step.error = undefined;
    const tools = new Map(steps.flatMap((step) => (step.call ? [[step.call.id, step] as const] : [])));
    const hasSubagents = runs.some(({ tokens }) => !tokens);
    for (const run of runs) {
      run.reply &&= run.reply.flatMap((message) => [
        message,
        ...message.calls.flatMap(({ id }) => resultOf(tools.get(id))),
      ]);
      // A run's count leaves out its subagents'.
      if (hasSubagents) run.tokens &&= {};
    }
  },

  settings: { input_missing: SHOW_CONTENT, output_missing: SHOW_CONTENT, calls_unknown: SHOW_CONTENT },
};

function readRun({ span, input: given, output, error, tokens, cost_usd }: Step): Reading {
  // It writes a reply's text under `content.N`, where the convention has `contents.N.message_content.text`.
  const renamed = Object.entries(span.attributes).map(([name, value]) => [
    name.replace(/\.message\.content\.(\d+)$/, ".message.contents.$1.message_content.text"),
    value,
  ]);
  const { reply = [] } = openInference.contentOf({ ...span, attributes: Object.fromEntries(renamed) }, "agent");
  const said = withAnswersAsContent(reply, (tool) => tool === ANSWER_TOOL);
  // The program tells of its own failure as if the model had spoken.
  if (error !== undefined && said.at(-1)?.calls.length === 0) said.pop();
  const input = given === "" || textOf(given)?.startsWith("<async_generator object ") ? undefined : given;
  return {
    input,
    output: output === "" ? undefined : output,
    prompt: input === undefined ? undefined : [{ role: "user", content: input, calls: [] }],
    reply: reply.length === 0 ? undefined : said.length > 0 ? said : [{ role: "assistant", calls: [] }],
    isPause: span.attributes["llm.finish_reason"] === "tool_deferred",
    // Without a cost, the counts are those with which each reply began, before it had any output.
    tokens:
      cost_usd === undefined ? tokens && { ...tokens, output_tokens: undefined, total_tokens: undefined } : tokens,
  };
}

/** A result is MCP's list of blocks, and a subagent's has that list among its bookkeeping. */
function textIn(result: unknown): unknown {
  const given = isJsonObject(result) && "agentId" in result ? result.content : result;
  const blocks = objectsIn(given);
  const isText = blocks.length > 0 && blocks.every(({ type, text }) => type === "text" && typeof text === "string");
  return isText ? parsedIfStructured(blocks.map(({ text }) => text).join("\n")) : given;
}

function resultOf(tool: Step | undefined): Message[] {
  if (!tool || (tool.output === undefined && tool.error === undefined)) return [];
  const answers = { id: tool.call?.id, result: tool.output, error: tool.error };
  return [{ role: "tool", content: tool.output, calls: [], answers }];
}
