import { z } from "zod";

/** How a version ends once all its scores are in. The first three add up to 1. */
export const chancesSchema = z.object({
  passed: z.number(),
  stopped: z.number().describe("The policy fired: it failed the version, or opened an alert."),
  unproven: z.number().describe("Too few scores for either."),
  ever_passed: z.number().describe("Passed at some point, by a gate that is asked again as the scores come."),
});
export type Chances = z.output<typeof chancesSchema>;

/** The shares of all runs that are bad and flagged, and that are good and flagged. */
export type Flags = { real: number; mistaken: number };
