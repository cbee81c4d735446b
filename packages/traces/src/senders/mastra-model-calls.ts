import { isJsonObject } from "@crivo/core/values/json";
import { valueAt } from "@crivo/core/values/read-value";
import { objectsIn, parsedIfStructured, textOf } from "../conventions/attributes.ts";
import { type Message, readMessage, readMessages } from "../conventions/messages.ts";
import type { SpanNode, Step } from "./sender.ts";

export type Children = ReadonlyMap<SpanNode | undefined, Step[]>;

export const operationOf = ({ span }: Step): unknown => span.attributes["gen_ai.operation.name"];
export const sideOf = ({ span }: Step, name: string): unknown => parsedIfStructured(span.attributes[`mastra.${name}`]);

/** Mastra keeps the first 50 items of a list, unless it is told otherwise. */
export function isCut(list: unknown): boolean {
  return Array.isArray(list) && /^\[…\d+ more items\]$/.test(textOf(list.at(-1)) ?? "");
}

/**
 * A model call's span has no reply, and a prompt without files, calls or results. The generation and the step around it
 * have those. `parts` are a run and its resumptions.
 */
export function readModelCalls(parts: readonly Step[], children: Children): void {
  const below = (step: Step, operation: string): Step[] =>
    (children.get(step) ?? []).filter((child) => operationOf(child) === operation);
  const transcript: Message[] = [];
  let last: { call: Step; heard: number } | undefined;
  let opening: unknown;

  for (const part of parts) {
    const [generation, ...asides] = below(part, "model_generation");
    if (!generation) continue;
    if (part === parts[0]) opening = valueAt(sideOf(generation, "model_generation.input"), "messages");
    else declineCall(sideOf(part, "agent_run.input"), last?.call);
    // Where steps are not exported, a generation of one call still tells that call's reply.
    const [only, ...others] = below(generation, "chat");
    const whole = sideOf(generation, "model_generation.output");
    if (only && others.length === 0 && valueAt(whole, "text")) only.reply ??= readReply(whole, []);
    for (const step of [generation, ...below(generation, "agent_step")]) {
      const output = sideOf(step, "model_step.output");
      for (const call of below(step, "chat")) {
        if (isEcho(call)) Object.assign(call, { kind: "step", tokens: undefined, reply: undefined });
        else {
          if (call.error === undefined) call.reply ??= readReply(output, below(step, "model_chunk"));
          last = { call, heard: transcript.length };
          for (const message of call.reply ?? []) transcript.push(message);
        }
        // Its results are placeholders, which must not be taken for what a tool gave.
        const { prompt } = call;
        call.prompt = isCut(opening) ? undefined : prompt?.filter(({ role }) => role !== "tool");
      }
      for (const tool of below(step, "execute_tool"))
        if (tool.output !== undefined || tool.error) transcript.push(toResult(tool));
    }
    for (const step of asides.flatMap((aside) => [aside, ...below(aside, "agent_step")])) {
      // Such as the one that gives a thread its title.
      const isAside = below(step, "execute_tool").length === 0;
      for (const call of below(step, "chat")) {
        if (isAside) call.kind = "step";
        else call.reply ??= readReply(sideOf(step, "model_step.output"), []);
      }
    }
  }
  if (last && Array.isArray(opening) && !isCut(opening)) {
    last.call.prompt = [...(readMessages(opening, "user") ?? []), ...transcript.slice(0, last.heard)];
  }
}

/** A resumed run begins by reporting again, with its tokens, the call that it paused at. */
function isEcho({ span: { attributes }, error }: Step): boolean {
  const wasMade = "gen_ai.input.messages" in attributes || "mastra.completion_start_time" in attributes;
  return "mastra.metadata.resumed" in attributes && !wasMade && error === undefined;
}

/** A step that was suspended has no output, but its chunks do. */
function readReply(output: unknown, chunks: readonly Step[]): Message[] | undefined {
  const isWhole = isJsonObject(output) && ("text" in output || "toolCalls" in output);
  const pieces = isWhole ? [output] : objectsIn(chunks.map((chunk) => sideOf(chunk, "model_chunk.output")));
  if (pieces.length === 0) return undefined;
  const calls = isWhole ? objectsIn(output.toolCalls) : pieces.filter((piece) => "toolInput" in piece);
  const message = {
    content: pieces.map(({ text }) => textOf(text) ?? "").join("") || null,
    tool_calls: calls.map((call) => ({
      id: call.toolCallId,
      name: call.toolName,
      arguments: call.args ?? call.toolInput,
    })),
  };
  return readMessage(message, "assistant");
}

function declineCall(decision: unknown, asker: Step | undefined): void {
  if (!isJsonObject(decision) || decision.approved !== false) return;
  const call = asker?.reply?.flatMap(({ calls }) => calls).find(({ id }) => id === decision.toolCallId);
  if (call) call.error = "It was not approved.";
}

function toResult({ call, output, error }: Step): Message {
  return {
    role: "tool",
    content: output ?? error,
    calls: [],
    answers: { id: call?.id, name: call?.name, result: output, error },
  };
}
