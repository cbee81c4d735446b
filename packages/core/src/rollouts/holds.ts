import { formatShare } from "../values/numbers.ts";
import { countOf } from "../values/text.ts";
import type { Stage } from "./plan.ts";
import type { Hold, MetricEvidence } from "./rollout.ts";

export type MetricFacts = {
  evidence: MetricEvidence;
  /** Why the evaluator gives this rollout no scores now, as the end of a sentence about it. */
  unavailable: string | null;
  /** Whether a sampled run's judgment has failed and awaits another try, or is overdue. */
  isBehind: boolean;
};

const points = (difference: number): string => String(Number((difference * 100).toFixed(1)));

export function describeInterval({ evaluator, measure, interval, margin }: MetricEvidence): string {
  const difference = interval
    ? `lies between ${points(interval.lower)} and ${points(interval.upper)} points`
    : "is not known yet";
  return `The candidate's difference on ${measure} of "${evaluator}" ${difference}; the margin is ${points(-margin)}.`;
}

/** What keeps one metric from letting its step pass. Harm is no hold: it stops the rollout. */
export function findMetricHolds(facts: MetricFacts, stage: Stage, maxUnjudgedShare: number): Hold[] {
  const { evidence, unavailable, isBehind } = facts;
  const { evaluator, measure, stable, candidate } = evidence;
  if (unavailable) {
    const remedy = "Have it sample this traffic again, or stop the rollout and start one with other metrics.";
    return [{ code: "evaluator_unavailable", message: `"${evaluator}" ${unavailable}.`, remedy }];
  }

  const holds: Hold[] = [];
  if (isBehind) {
    holds.push({
      code: "judge_behind",
      message: `"${evaluator}" has failed on a sampled run or is late with it, and no later score counts before it.`,
      remedy: "Check its provider. Crivo tries again by itself.",
    });
  }
  // Arm by arm, or the stable version's volume would hide a candidate whose runs can't be judged.
  for (const [name, { scores, unjudged }] of Object.entries({ "stable version": stable, candidate })) {
    if (unjudged === 0 || unjudged / (scores + unjudged) <= maxUnjudgedShare) continue;
    holds.push({
      code: "unjudged",
      message: `"${evaluator}" failed or abstained on ${measure} for ${unjudged} of the ${name}'s ${countOf(scores + unjudged, "sampled run")} (the limit is ${formatShare(maxUnjudgedShare)}).`,
      remedy: "Fix the cause and retry those evaluations, or dismiss them with a reason.",
    });
  }
  if (evidence.verdict === "undecided") {
    const [counted, check] =
      stage === "shadow"
        ? [countOf(candidate.scores, "pair"), "that shadow runs carry shadow_of, and that both runs are sampled"]
        : [
            `${countOf(candidate.scores, "score")} of the candidate and ${stable.scores.toLocaleString("en-US")} of the stable version`,
            "that runs name their version",
          ];
    holds.push({
      code: "undecided",
      message: `${describeInterval(evidence)} This step has ${counted}.`,
      remedy: `Wait for more scores, or sample more. If none come, check the runs' environment and slices, and ${check}.`,
    });
  }
  return holds;
}
