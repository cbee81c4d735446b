import { readConversation } from "./conversation.ts";
import { type Execution, isLoss, otlpSummarySchema } from "./execution.ts";
import { isInterrupted } from "./multi-turn.ts";

/** Senders choose their own words for an outcome, so the usual synonyms count too. */
const ENDINGS = new Map<string | undefined, "error" | "timeout" | "failure">([
  ...["error", "errored", "crash", "crashed", "exception"].map((word) => [word, "error"] as const),
  ...["timeout", "timed_out"].map((word) => [word, "timeout"] as const),
  ...["failure", "failed"].map((word) => [word, "failure"] as const),
]);

/**
 * Whether the run gave no answer, as opposed to one that was not recorded. The first is the agent's failure and is
 * judged; the second is unknown. Only the outcome tells them apart, since `errors` may be ones that the run survived.
 */
export function endedWithoutOutput(execution: Partial<Execution>): boolean {
  const { output, outcome, errors } = execution;
  const ending = ENDINGS.get(outcome);
  if (output != null || !ending) return false;
  if (ending !== "failure") return true;

  // A wrong answer is a failure too. It may be in the messages, or in a trace that records no content or lost it.
  const trace = otlpSummarySchema.safeParse(execution.otlp).data;
  if (trace && (!errors?.length || trace.gaps.some(isLoss))) return false;
  const last = readConversation(execution)?.findLast(({ role }) => role !== "user");
  return !(last?.role === "assistant" && last.text !== "" && last.tool_calls.length === 0);
}

/** Give it an execution that `endedWithoutOutput`. */
export function describeEnding({ outcome }: Partial<Execution>): string {
  const words = { timeout: "timed out", error: "ended in an error", failure: "ended in failure" };
  return `The run ${words[ENDINGS.get(outcome) ?? "failure"]} and produced no output.`;
}

export const hasTimedOut = ({ outcome }: Partial<Execution>): boolean => ENDINGS.get(outcome) === "timeout";

export const hasCrashed = (run: Partial<Execution>): boolean =>
  ENDINGS.get(run.outcome) === "error" || hasTimedOut(run);

/** A crash that left no output. One that left some is still graded for it. */
export const crashedBeforeAnswering = (run: Partial<Execution>): boolean => hasCrashed(run) && run.output == null;

/** An output that no crash or failed simulator cut short. Only runs that have one are compared in a pair. */
export const hasWholeAnswer = (run: Partial<Execution>): boolean =>
  !hasCrashed(run) && !isInterrupted(run) && run.output != null;
