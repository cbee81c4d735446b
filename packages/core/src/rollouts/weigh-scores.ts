import type { Measure, Score } from "../evaluators/measure.ts";
import { passes, scaleScore } from "../evaluators/passing.ts";
import { marginVerdict, pairedSequence, twoArmSequence } from "../statistics/running-difference.ts";
import type { Stage } from "./plan.ts";
import type { MetricEvidence } from "./rollout.ts";

const ARMS = ["stable", "candidate"] as const;
export type Arm = (typeof ARMS)[number];

/** `waiting` will still get a score. `unjudged` will not, and `dismissed` is one that someone accepted as such. */
export type Reading = number | "waiting" | "unjudged" | "dismissed";

/** One conversation, or a run that is of none: both arms in shadow, one in a canary. */
export type Observation = Partial<Record<Arm, Reading>>;

export type Weight = Pick<MetricEvidence, "verdict" | "interval" | "stable" | "candidate" | "waiting" | "history">;

const HISTORY_POINTS = 100;

/** Whether `unitScore` is always 0 or 1, so that a judge's errors on the measure are misses and false alarms. */
export function isPassRate(measure: Measure): boolean {
  return measure.type === "boolean" || Boolean(measure.passing?.length);
}

/** From 0 to 1, where more is better: a pass rate if the measure names what passes, else the place on its scale. */
export function unitScore(measure: Measure, score: Score): number {
  return measure.passing?.length ? Number(passes(measure, score)) : scaleScore(measure, score);
}

/**
 * Looks after every score, in the order of arrival, and ends at the first harm. It also ends at the first score that
 * is still to come: how long a judgment takes can depend on the run, so skipping ahead would pick by outcome.
 */
export function weighScores(
  observations: readonly Observation[],
  { stage, alpha, margin }: { stage: Stage; alpha: number; margin: number },
): Weight {
  const [paired, twoArms] = [pairedSequence(alpha), twoArmSequence(alpha)];
  const tallies = { stable: { scores: 0, sum: 0, unjudged: 0 }, candidate: { scores: 0, sum: 0, unjudged: 0 } };
  const points: Weight["history"] = [];
  let verdict: Weight["verdict"] = "undecided";
  let waiting = 0;

  for (const [index, observation] of observations.entries()) {
    const readings = Object.values(observation);
    if (readings.includes("waiting")) {
      waiting = observations.length - index;
      break;
    }
    for (const arm of ARMS) if (observation[arm] === "unjudged") tallies[arm].unjudged += 1;
    if (readings.some((reading) => typeof reading !== "number")) continue;

    const { candidate, stable } = observation;
    if (typeof candidate === "number" && typeof stable === "number") paired.add(candidate, stable);
    for (const arm of ARMS) {
      const score = observation[arm];
      if (typeof score !== "number") continue;
      if (stage === "canary") twoArms.add(arm, score);
      tallies[arm].scores += 1;
      tallies[arm].sum += score;
    }

    const difference = (stage === "shadow" ? paired : twoArms).difference();
    points.push({ scores: points.length + 1, lower: difference?.low ?? -1, upper: difference?.high ?? 1 });
    verdict = marginVerdict(difference, margin);
    if (verdict === "harm") break;
  }

  const viewOf = (arm: Arm): Weight[Arm] => {
    const { scores, sum, unjudged } = tallies[arm];
    return { scores, mean: scores > 0 ? sum / scores : null, unjudged };
  };
  const last = points.at(-1);
  const stride = Math.ceil(points.length / HISTORY_POINTS);
  return {
    verdict,
    interval: last && ARMS.every((arm) => tallies[arm].scores > 0) ? { lower: last.lower, upper: last.upper } : null,
    stable: viewOf("stable"),
    candidate: viewOf("candidate"),
    waiting,
    history: points.filter((point, index) => index % stride === 0 || point === last),
  };
}
