import { createHash } from "node:crypto";
import { alphaPerInterval, type Plan, type Step, shareOf } from "../plan.ts";
import { type Observation, type Weight, weighScores } from "../weigh-scores.ts";

/** Each version's true pass rate. */
export type PassRates = { stable: number; candidate: number };

/** The two runs of a pair pass independently, which is the hard case: real pairs tend to agree. */
export function drawScores(seed: string, step: Step, rates: PassRates, count: number): Observation[] {
  const bytes = createHash("shake128", { outputLength: 8 * count })
    .update(seed)
    .digest();
  const happens = (draw: number, chance: number): boolean => bytes.readUInt32BE(4 * draw) / 2 ** 32 < chance;
  return Array.from({ length: count }, (_, index) => {
    const score = (draw: number, arm: keyof PassRates): Observation => ({ [arm]: Number(happens(draw, rates[arm])) });
    if (step.stage === "shadow") return { ...score(2 * index, "stable"), ...score(2 * index + 1, "candidate") };
    return score(2 * index, happens(2 * index + 1, shareOf(step)) ? "candidate" : "stable");
  });
}

/** The service's own decision, for a plan's first metric. It looks after every score. */
export function weighStep(plan: Plan, { stage }: Step, scores: Observation[]): Weight {
  return weighScores(scores, { stage, alpha: alphaPerInterval(plan), margin: plan.metrics[0]?.margin ?? 0 });
}

/** The share of seeded rollouts that stop on harm. None advances early, so every score is a chance to stop. */
export function shareStopped(plan: Plan, rates: PassRates, rollouts: number, scoresPerStep: number): number {
  const isStopped = (_: unknown, seed: number): boolean =>
    plan.steps.some((step, index) => {
      const scores = drawScores(`${seed} ${index}`, step, rates, scoresPerStep);
      return weighStep(plan, step, scores).verdict === "harm";
    });
  return Array.from({ length: rollouts }).filter(isStopped).length / rollouts;
}
