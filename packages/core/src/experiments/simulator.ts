import { z } from "zod";
import { type Case, formsOf } from "../datasets/case.ts";
import { scriptOf } from "../datasets/script.ts";
import { judgeDefinitionSchema } from "../evaluators/definition.ts";

const { provider, model, parameters, prompt } = judgeDefinitionSchema.shape;

/** The model that plays the simulated users. */
export const simulatorSettingsSchema = z.strictObject({
  provider,
  model,
  parameters,
  prompt: prompt.optional().describe("How to play a user, as plain text. Left out, Crivo's own."),
});
export type SimulatorSettings = z.output<typeof simulatorSettingsSchema>;

/** With all of Crivo's own words, so that no later release changes it under an experiment. */
export const simulatorSchema = z.object({
  provider,
  model,
  parameters,
  prompt,
  protocol: z.string().describe("What Crivo adds to the prompt: how the conversation is quoted, and how to reply."),
});
export type Simulator = z.output<typeof simulatorSchema>;

export function needsSimulator(given: Case): boolean {
  return formsOf(given).some((form) => scriptOf(form)?.user);
}
