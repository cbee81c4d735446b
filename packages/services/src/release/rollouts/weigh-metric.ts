import { showsCarriedHarm } from "@crivo/core/rollouts/carried-harm";
import type { MetricFacts } from "@crivo/core/rollouts/holds";
import { weighMissingShadows, weighUnnamedRuns } from "@crivo/core/rollouts/left-out";
import { alphaAcrossRestarts, alphaPerInterval } from "@crivo/core/rollouts/plan";
import { type Weight, weighScores } from "@crivo/core/rollouts/weigh-scores";
import type { Transaction } from "#platform/database/connect";
import { currentStepOf, planOf, type StoredRollout } from "#records/releases/stored-rollout";
import type { LiveMetric } from "#release/promotions/load-metrics";
import { randomSample } from "./random-sample.ts";
import { readParts } from "./read-parts.ts";
import { countShadows, type Moment } from "./read-traffic-facts.ts";

/** Only the present judge's interval can clear a metric. Every judge of the step can show harm. */
export async function weighMetric(
  db: Transaction,
  rollout: StoredRollout,
  { metric, version, sources, unavailable }: LiveMetric,
  moment: Moment,
): Promise<MetricFacts> {
  const plan = planOf(rollout);
  const [{ stage }, { margin }] = [currentStepOf(rollout), metric];
  const parts = await readParts(db, rollout, sources, moment);
  const present = parts.findLast(({ source }) => source.id === version?.id);
  const restarts = present ? parts.indexOf(present) : parts.length;
  const weigh = (index: number): Weight =>
    weighScores(parts[index]?.observations ?? [], { stage, alpha: alphaPerInterval(plan, index), margin });
  const weight = weigh(restarts);

  const all = parts.map(({ observations }) => observations);
  const carried_harm =
    weight.verdict !== "harm" &&
    (parts.some((part, index) => part !== present && weigh(index).verdict === "harm") ||
      (parts.length > 1 && showsCarriedHarm(all, { stage, alpha: alphaAcrossRestarts(plan), margin })));

  let left_out = weighUnnamedRuns(present?.unnamed ?? [], weight.candidate);
  if (present && stage === "shadow") {
    const sample = randomSample(rollout, present.source, sources, moment.now);
    const { live, shadowed } = await countShadows(db, rollout, sample, moment);
    left_out = weighMissingShadows(live, shadowed, plan.shadowed_share);
  }
  return {
    unavailable,
    isBehind: present?.isBehind ?? false,
    evidence: {
      ...metric,
      ...weight,
      evaluator_version: version?.number ?? null,
      answering_models: present?.models ?? [],
      alpha: alphaPerInterval(plan, restarts),
      restarts,
      carried_harm,
      verdict: carried_harm ? "harm" : weight.verdict,
      left_out,
    },
  };
}
