import type { Measure } from "@crivo/core/evaluators/measure";
import { passes } from "@crivo/core/evaluators/passing";
import type { LabelledVerdicts } from "@crivo/core/risk/facts";
import { showsCarriedHarm } from "@crivo/core/rollouts/carried-harm";
import type { MetricFacts } from "@crivo/core/rollouts/holds";
import { weighMissingShadows, weighUnnamedRuns } from "@crivo/core/rollouts/left-out";
import { alphaAcrossRestarts, alphaPerInterval } from "@crivo/core/rollouts/plan";
import { type Weight, weighScores } from "@crivo/core/rollouts/weigh-scores";
import { weighTruth } from "@crivo/core/rollouts/weigh-truth";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";
import { isJudge } from "#records/evaluators/stored-evaluator";
import { currentStepOf, planOf, type StoredRollout } from "#records/releases/stored-rollout";
import { readJudgeLabels } from "#records/risk/read-labels";
import type { LiveMetric, Source } from "#release/promotions/load-metrics";
import { isInStepSample, placeOf, randomSample } from "./random-sample.ts";
import { type Observed, readObservations } from "./read-observations.ts";
import { countShadows, type Moment } from "./read-traffic-facts.ts";

/** Only the present judge's interval can clear a metric. Every judge of the step can show harm. */
export async function weighMetric(
  db: Transaction,
  rollout: StoredRollout,
  { metric: { basis, ...metric }, version, measure, sources, unavailable }: LiveMetric,
  moment: Moment,
): Promise<MetricFacts> {
  const plan = planOf(rollout);
  const [{ stage }, { margin }] = [currentStepOf(rollout), metric];
  const parts = await readParts(db, rollout, sources, moment);
  const present = parts.findLast(({ source }) => source.id === version?.id);
  const restarts = present ? parts.indexOf(present) : parts.length;
  const weigh = (index: number): Weight =>
    weighScores(parts[index]?.observations ?? [], { stage, alpha: alphaPerInterval(plan, index), margin });
  const alpha = alphaPerInterval(plan, restarts);
  const isJudged = version !== null && isJudge(version);
  const labels = isJudged && basis === "truth" && measure ? await readLabels(db, rollout, version.id, measure) : null;
  const scores = labels && { tested: present?.observations ?? [], judged: present?.readJudged() ?? [] };
  const weight = scores
    ? weighTruth(scores, labels, { stage, alpha, margin })
    : { ...weigh(restarts), allowance: null, judged_margin: null };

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
      as_judged: isJudged && !labels,
      alpha,
      restarts,
      carried_harm,
      verdict: carried_harm ? "harm" : weight.verdict,
      left_out,
    },
  };
}

async function readLabels(
  db: Transaction,
  { agent_id: agentId, candidate_version_id: agentVersionId }: StoredRollout,
  evaluatorVersionId: string,
  measure: Measure,
): Promise<LabelledVerdicts[]> {
  const count = await readJudgeLabels(db, { agentId, agentVersionId, evaluatorVersionId, measure });
  return count((score) => !passes(measure, score));
}

/** What one judge gave in a step, which has an interval of its own. `models` are its version's, up to its own. */
type Part = Observed & { source: Source; models: string[] };

const startRow = z.object({ id: z.string(), model: z.string().nullable(), first_id: z.bigint(), began_at: z.date() });

/**
 * The current step's sample in the order in which its parts began. One begins with each evaluator version, and where a
 * model first answers in another's place, so models that take turns behind a router begin one more.
 */
async function readParts(db: Transaction, rollout: StoredRollout, sources: Source[], moment: Moment): Promise<Part[]> {
  const ids = sources.map(({ id }) => id);
  const starts = await queryRows(db, startRow)`
    SELECT evaluator_version_id AS id, answering_model AS model, min(${placeOf(sources[0]?.unit ?? "execution")}) AS first_id, min(created_at) AS began_at
    FROM evaluations e WHERE ${isInStepSample(rollout, ids)} GROUP BY 1, 2 ORDER BY first_id`;

  const parts: (Part & { beganAt: number })[] = [];
  for (const source of sources) {
    const own = starts.filter(({ id }) => id === source.id);
    if (own.length === 0) continue;
    const answered = own.filter(({ model }) => model !== null);
    const restartIds = answered.slice(1).map(({ first_id }) => first_id);
    const sample = randomSample(rollout, source, sources, moment.now);
    const observed = await readObservations(db, rollout, { sample, measure: source.measure, restartIds }, moment);
    let beganAt = Math.min(...own.map(({ began_at }) => began_at.getTime()));
    for (const [index, found] of observed.entries()) {
      if (index > 0) beganAt = Math.max(beganAt, answered[index]?.began_at.getTime() ?? 0);
      const models = answered.slice(0, index + 1).flatMap(({ model }) => model ?? []);
      parts.push({ ...found, source, models, beganAt });
    }
  }
  return parts.sort((a, b) => a.beganAt - b.beganAt);
}
