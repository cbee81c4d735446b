import { z } from "zod";
import { firstName } from "../messages/fields.ts";
import { readMessage } from "../messages/read-message.ts";
import { wordingField } from "../wording/phrase.ts";
import { reasonPhrase } from "../wording/reason-phrase.ts";
import { type Execution, executionSchema } from "./execution.ts";
import { showTrajectory } from "./read-trajectory.ts";
import { trajectoryGapSchema } from "./trajectory-gap.ts";

/** An execution as the API gives it. Clients rely on every message having a role, though not every form has one. */
export const shownExecutionSchema = executionSchema.extend({
  messages: z.array(z.looseObject({ role: z.string() })).optional(),
  trajectory_gaps: z.array(trajectoryGapSchema.extend(wordingField)).optional(),
});
export type ShownExecution = z.output<typeof shownExecutionSchema>;

export function showExecution(execution: Execution): ShownExecution {
  const messages = execution.messages?.map((message) => ({
    ...message,
    role: message.role ?? firstName(message, "from") ?? readMessage(message).role,
  }));
  const { tool_calls, trajectory_gaps: gaps } = showTrajectory(execution);
  const trajectory_gaps = gaps.map((gap) => ({ ...gap, wording: { reason: reasonPhrase(gap.reason) } }));
  return { ...execution, messages, tool_calls, trajectory_gaps };
}
