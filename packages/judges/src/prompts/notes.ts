import { readConversation } from "@crivo/core/executions/conversation";
import { describeEnding } from "@crivo/core/executions/crash";
import type { Execution } from "@crivo/core/executions/execution";
import { describeGaps, hidesCalls, type TrajectoryGap } from "@crivo/core/executions/trajectory-gap";
import { toText } from "@crivo/core/values/json";
import { cutMiddle } from "@crivo/core/values/text";
import { type PromptPart, Quotation } from "./template.ts";

export const NO_OUTPUT = "(no output)";

/** What a note quotes, such as a stack trace, must not make a run too long to judge. */
const MAX_QUOTED_CHARS = 4000;

function quoteBriefly(name: string, value: unknown): Quotation {
  const text = toText(value);
  return new Quotation(name, text.length > MAX_QUOTED_CHARS ? cutMiddle(text, MAX_QUOTED_CHARS) : text);
}

/** A crashed run lacks the fields that it would have recorded at its end, and must be judged all the same. */
export function standInForCrash(variable: string): string {
  return /^output\b/.test(variable) ? NO_OUTPUT : "(not recorded)";
}

export function noteCrash(execution: Execution): PromptPart[] {
  const note = `\n\nAbout this run: ${describeEnding(execution)} That is no gap in the record: the agent gave no answer, so judge it as a run that gave none.`;
  if (!execution.errors?.length) return [note];
  return [`${note} Its errors: `, quoteBriefly("errors", execution.errors)];
}

export const INTERRUPTION_NOTE =
  "\n\nAbout this run: the conversation was cut short by a fault that is not the agent's. Judge only what the agent did, and hold nothing against it that it could still have done.";

/** Only a reader can tell the user's thanks from a request that was left unanswered. */
export function noteLaterTurns(execution: Execution): PromptPart[] {
  const turns = typeof execution.output === "string" ? (readConversation(execution) ?? []) : [];
  const at = turns.findLastIndex(({ role, text }) => role === "assistant" && text !== "");
  const later = turns.slice(at + 1);
  if (turns[at]?.text !== execution.output || !later.some(({ role }) => role === "user")) return [];
  return [
    "\n\nAbout this run: the output is the last thing that the agent said, and the conversation went on without another reply. That is a fault only if one was called for. What followed: ",
    quoteBriefly("conversation", later),
  ];
}

/** The reasons quote the run, so they are fenced. */
export function noteGaps(gaps: readonly TrajectoryGap[]): PromptPart[] {
  if (gaps.length === 0) return [];
  const meaning = gaps.some(hidesCalls)
    ? "the agent may have made tool calls that are not shown. Do not take a call that you can't see for one that was not made."
    : "some tool calls have no recorded result. Do not take them to have worked, or to have failed.";
  return [`\n\nAbout this record: ${meaning} What is missing: `, new Quotation("trajectory_gaps", describeGaps(gaps))];
}
