import { z } from "zod";
import { parseEmbedded } from "../messages/fields.ts";
import { nameSchema } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";
import type { Execution, ToolCall } from "./execution.ts";
import { readTrajectory } from "./read-trajectory.ts";
import { SPAN_KINDS } from "./span-kind.ts";
import { hasFailed, namesTool } from "./trajectory.ts";
import { hidesCalls } from "./trajectory-gap.ts";

/** An evaluator's span is no work of the agent's, and is never a step. */
export const stepKindSchema = z.enum(SPAN_KINDS).exclude(["evaluator"]);

export const stepSelectorSchema = z
  .strictObject({ kind: stepKindSchema.optional(), name: nameSchema.optional() })
  .refine(({ kind, name }) => kind !== undefined || name !== undefined, hint("issue.steps_empty"));
export type StepSelector = z.output<typeof stepSelectorSchema>;

export const stepSchema = z.object({
  id: z.string().describe("`call-1` for the run's first tool call, a span's id, or `unknown` for those not recorded."),
  kind: z.enum(SPAN_KINDS).nullable(),
  name: z.string().nullable().describe("Null once the run is erased."),
});
export type StepLabel = z.output<typeof stepSchema>;

/** Without content, it stands for the steps that the run may have taken and did not record. */
export type FoundStep = { step: StepLabel; content?: Execution };

export const UNKNOWN_STEPS: FoundStep = { step: { id: "unknown", kind: null, name: null } };

export function selects({ kind, name }: StepSelector, step: StepLabel): boolean {
  return (kind ?? step.kind) === step.kind && (name === undefined || namesTool(step.name ?? "", name));
}

/** A step as an execution of its own. It is judged by itself, so of its run it has only the names and the request. */
export function toStepExecution(run: Execution, step: StepLabel, own: Partial<Execution>): Execution {
  const { id, agent, version, environment, conversation_id, slices, metadata, input } = run;
  return { ...own, id, agent, version, environment, conversation_id, slices, metadata, step, run: { input } };
}

/** The run's tool calls that the selector takes. */
export function findCallSteps(run: Execution, selector: StepSelector): FoundStep[] {
  if ((selector.kind ?? "tool") !== "tool") return [];
  const { calls, gaps } = readTrajectory(run);
  const found = calls.flatMap((call, index): FoundStep[] => {
    const step: StepLabel = { id: `call-${index + 1}`, kind: "tool", name: call.name };
    return selects(selector, step) ? [{ step, content: toStepExecution(run, step, describeCall(call)) }] : [];
  });
  return gaps.some(hidesCalls) ? [...found, UNKNOWN_STEPS] : found;
}

function describeCall(call: ToolCall): Partial<Execution> {
  const outcome = hasFailed(call) ? "error" : call.result === undefined ? "unknown" : "success";
  return {
    input: parseEmbedded(call.arguments) ?? {},
    // A tool that returns nothing has answered, and a judge must be able to see that.
    output: call.result === null && outcome === "success" ? "null" : call.result,
    outcome,
    errors: call.error == null ? undefined : [call.error],
    tool_calls: [call],
  };
}
