import { z } from "zod";
import { type StepSelector, stepSelectorSchema } from "../executions/step.ts";
import { type Issue, issueAt } from "../values/issues.ts";

export const UNITS = ["execution", "conversation", "step"] as const;
export const unitSchema = z.enum(UNITS);
export type Unit = z.output<typeof unitSchema>;

export const DEFAULT_IDLE_SECONDS = 600;
export const MAX_IDLE_SECONDS = 7 * 24 * 3600;

/** What an evaluator scores. A default is left out, so that spelling it out makes no new version. */
export const unitFields = {
  unit: unitSchema
    .optional()
    .overwrite((unit) => (unit === "execution" ? undefined : unit))
    .describe("`execution` if left out."),
  steps: stepSelectorSchema.optional().describe("With `unit: step`: the spans and tool calls to score."),
  idle_seconds: z
    .int()
    .min(0)
    .max(MAX_IDLE_SECONDS)
    .optional()
    .overwrite((seconds) => (seconds === DEFAULT_IDLE_SECONDS ? undefined : seconds))
    .describe(`With \`unit: conversation\`: how long without a turn ends one. ${DEFAULT_IDLE_SECONDS} if left out.`),
};

/** Any evaluator's definition. Some kinds have none of the fields. */
export type Scoring = { kind: string; unit?: Unit; steps?: StepSelector; idle_seconds?: number };

export const unitOf = (definition: Scoring | undefined): Unit => definition?.unit ?? "execution";

export const stepsOf = (definition: Scoring): StepSelector | undefined => definition.steps;

export const idleSecondsOf = (definition: Scoring): number => definition.idle_seconds ?? DEFAULT_IDLE_SECONDS;

/** What sampling draws from. Steps are taken with their run. */
export type Population = Exclude<Unit, "step">;
export const populationOf = (unit: string | undefined): Population => (unit === "conversation" ? unit : "execution");

export function findUnitIssues(definition: Scoring): Issue[] {
  const { steps, idle_seconds } = definition;
  const unit = unitOf(definition);
  return [
    unit === "step" && !steps && issueAt("steps", "issue.steps_needed"),
    unit !== "step" && steps && issueAt("steps", "issue.only_with_unit", { unit: "step" }),
    unit !== "conversation" &&
      idle_seconds !== undefined &&
      issueAt("idle_seconds", "issue.only_with_unit", { unit: "conversation" }),
  ].filter((issue) => !!issue);
}
