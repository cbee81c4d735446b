import { z } from "zod";
import type { LabelledVerdicts } from "../risk/facts.ts";
import { sum } from "../statistics/sum.ts";

const rateSchema = z.object({
  rate: z.number(),
  source: z.enum(["measured", "assumed"]).describe("`assumed` means unknown: too few labels measure it."),
  labels: z.int(),
});
export type JudgeRate = z.output<typeof rateSchema>;

export const judgeRatesSchema = z.object({
  catches: rateSchema.describe("The share of bad runs that the judge flags."),
  false_alarms: rateSchema.describe("The share of good runs that it flags."),
});
export type JudgeRates = z.output<typeof judgeRatesSchema>;

const LEAST_LABELS = 10;
const ASSUMED = { bad: 0.9, good: 0.03 };

/** The likeliest rates, where the gate takes bounds. Labels are weighed by the chance that their verdict gave them. */
export function estimateJudge(draws: readonly LabelledVerdicts[]): JudgeRates {
  const flaggedOf = (truth: "bad" | "good"): JudgeRate => {
    const countIn = ({ flagged, passed }: LabelledVerdicts): number => flagged[truth] + passed[truth];
    const labels = Math.round(sum(draws.map(countIn)));
    if (labels < LEAST_LABELS) return { rate: ASSUMED[truth], source: "assumed", labels };
    // Half a label is added to each verdict (Jeffreys), or a judge with no mistake yet would count as one that makes none.
    const half = (draw: LabelledVerdicts): number => countIn(draw) / labels / 2;
    const flagged = sum(draws.map((draw) => draw.flagged[truth] + half(draw)));
    const passed = sum(draws.map((draw) => (draw.passed[truth] + half(draw)) / draw.odds));
    return { rate: Number((flagged / (flagged + passed)).toPrecision(3)), source: "measured", labels };
  };
  return { catches: flaggedOf("bad"), false_alarms: flaggedOf("good") };
}
