import type { Execution } from "@crivo/core/executions/execution";
import { overruleDialogue } from "../conventions/crivo.ts";
import type { Message } from "../conventions/messages.ts";
import type { Step } from "../senders/sender.ts";
import { toAttachedParts, withMarksForFiles } from "./attached-parts.ts";
import { above, innermost, prune } from "./tree.ts";

export type Dialogue = Pick<Execution, "input" | "output" | "messages">;

/** What the run was asked and what it answered: by its outermost spans that say, else by its first and last model calls. */
export function readDialogue(steps: readonly Step[]): Dialogue {
  const outside = outsideTools(steps);
  const models = outside.filter(({ kind }) => kind === "model");
  const calls = innermost(models).sort((a, b) => a.span.start_us - b.span.start_us);
  const first = calls[0];
  const last = calls.at(-1);

  const around = (call: Step | undefined): Step[] => {
    if (!call) return outside.filter(({ kind, parent }) => kind === "agent" || !parent);
    const ancestors = above([call]);
    return [...outside.filter((step) => ancestors.has(step)), call];
  };
  const speaker = [last, ...around(last), ...calls.toReversed()].find((step) => step?.prompt);
  return {
    input: withMarksForFiles(firstDefined(around(first), inputOf)),
    // Null is an outer span's word that the run gave no answer, whatever was said inside it.
    output: firstDefined(around(last), outputOf) ?? undefined,
    messages:
      speaker && [...(speaker.prompt ?? []), ...chosenReply(speaker.reply ?? [], speaker.kind)].map(toChatMessage),
    ...overruleDialogue(outside),
  };
}

/** An agent or a model that a tool or a guardrail calls is not talking to the user. */
export function outsideTools(steps: readonly Step[]): Step[] {
  return prune(steps, ({ kind, isAside }) => kind === "tool" || Boolean(isAside));
}

function firstDefined(steps: readonly Step[], read: (step: Step) => unknown): unknown {
  return steps.map(read).find((value) => value !== undefined);
}

/** A model span's own input and output are the provider's whole request and response, so its messages come first. */
function inputOf({ kind, input, prompt }: Step): unknown {
  const said = prompt?.findLast(({ role }) => role === "user");
  return said?.content ?? (said && kind === "model" ? undefined : input);
}

export function outputOf({ kind, output, reply }: Step): unknown {
  if (!reply) return output;
  const said = chosenReply(reply, kind).filter(({ role }) => role !== "tool" && role !== "user");
  return said.at(-1)?.content;
}

/** A model's several answers are alternatives, of which the first counts. An agent's follow one another. */
function chosenReply(reply: readonly Message[], kind: Step["kind"]): readonly Message[] {
  const answers = reply.flatMap(({ role, content }, index) => (role !== "tool" && content !== undefined ? index : []));
  return kind === "model" ? reply.slice(0, answers[1]) : reply;
}

/** OpenAI's form, which the rest of Crivo reads. */
function toChatMessage({ role, content, calls, answers }: Message): { role: string } & Record<string, unknown> {
  return {
    role,
    content:
      toAttachedParts(content) ??
      (content === undefined || typeof content === "string" ? content : JSON.stringify(content)),
    tool_call_id: answers?.id,
    name: answers?.id === undefined ? answers?.name : undefined,
    error: answers?.error,
    tool_calls:
      calls.length > 0
        ? calls.map(({ id, name, arguments: given }) => ({
            id,
            type: "function",
            function: { name, arguments: given },
          }))
        : undefined,
  };
}
