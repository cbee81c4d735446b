import type { Execution } from "@crivo/core/executions/execution";
import { hasOutcome } from "@crivo/core/messages/message";
import type { Step } from "../senders/sender.ts";
import { findName, toName } from "./identify.ts";
import { outputOf, outsideTools } from "./read-dialogue.ts";
import { above } from "./tree.ts";

export type Ending = Pick<Execution, "outcome" | "stop_reason" | "output">;

/** A run that waits for a person answers with what it waits on, as frameworks do, so that it can be judged. */
export function readEnding(steps: readonly Step[], { output, tool_calls = [] }: Partial<Execution>): Ending {
  const hasCrashed = isCrash(steps);
  const outcome = toName(findName(steps, "crivo.outcome")?.toLowerCase()) ?? (hasCrashed ? "error" : "unknown");
  const pause = steps.findLast(({ isPause }) => isPause);
  if (!pause || hasCrashed || wentOnAfter(pause, steps)) return { outcome, output };
  const open = tool_calls.filter((call) => !hasOutcome(call));
  // A call that has been approved since may have joined this trace.
  const calls = open.length > 0 ? open : (pause.reply?.at(-1)?.calls ?? []);
  const waiting = calls.map((call) => ({ name: call.name, arguments: call.arguments }));
  return { outcome, stop_reason: "paused", output: output || { waiting_for_a_person: waiting } };
}

/**
 * The root failed, or an agent did and nothing made up for it: some frameworks, and some programs around them, close the
 * root as if all were well.
 */
function isCrash(steps: readonly Step[]): boolean {
  if (steps[0]?.error !== undefined) return true;
  const outside = outsideTools(steps);
  const failed = outside.findLast(({ kind, error }) => kind === "agent" && error !== undefined);
  if (!failed || wentOnAfter(failed, outside)) return false;
  const callers = above([failed]);
  return !outside.some((step) => callers.has(step) && outputOf(step) != null);
}

function wentOnAfter({ span: { end_us } }: Step, steps: readonly Step[]): boolean {
  return steps.some(({ kind, error, span }) => kind === "model" && error === undefined && span.start_us >= end_us);
}
