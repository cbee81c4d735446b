import type { Measure } from "../evaluators/measure.ts";
import type { GateFacts, PolicyFacts } from "../gate/facts.ts";
import { breachTestOf, type PolicyRule } from "../policies/policy.ts";
import { chooseSample, firstWholeHour, type HourlyStratum } from "../risk/choose-sample.ts";
import { countRuns, countWhole, type SampledRun, takeSamples } from "../risk/count-runs.ts";
import { drawStep, shareOfSteps } from "../risk/draw-step.ts";
import { NO_LABELS, type RiskFacts } from "../risk/facts.ts";
import { mostTrafficFor } from "../risk/limit.ts";
import { widestOf } from "../sampling/widen.ts";
import { HOUR_MS } from "../time/durations.ts";
import { deciderOf } from "./check-sample.ts";
import type { Batch, BundledEvaluator, Evidence } from "./evidence.ts";
import { evidenceSince, isFrom, joinJudgments } from "./judged-executions.ts";

type Tested = { policy: PolicyFacts; rule: PolicyRule; evaluator: BundledEvaluator; measure: Measure };

/** The limit, the sample and its counts as the evidence gives them. The counts of random labels stay as stated. */
export function recountRisk(stated: RiskFacts, tested: Tested, facts: GateFacts, evidence: Evidence): RiskFacts {
  const { policy, rule, evaluator, measure } = tested;
  const at_most = rule.risk?.at_most ?? null;
  const since = firstWholeHour(Date.parse(evidenceSince(facts)));
  const until = facts.cutoff === null ? Number.POSITIVE_INFINITY : Date.parse(facts.cutoff);
  const isInScope = (batch: Batch, from: number): boolean =>
    batch.attributed && isFrom(batch, policy.evidence_from) && Date.parse(batch.received_at) >= from;

  const hourly = evidence.population.batches
    .filter((batch) => isInScope(batch, since) && hourOf(batch) <= until)
    .flatMap((batch) => strataOf(batch, evaluator, facts.agent));
  const choice = chooseSample(hourly, since, mostTrafficFor(at_most, evaluator.unit));

  const breaches = breachTestOf(tested);
  const taken = joinJudgments(evidence, evaluator.name)
    .filter(({ batch }) => isInScope(batch, choice.from) && Date.parse(batch.received_at) <= until)
    .flatMap(({ run, judgments }) => {
      const judgment = judgments.find(({ evaluator_version }) => evaluator_version === evaluator.version);
      if (judgment?.entry_path !== "always" && judgment?.entry_path !== "sampled") return [];
      const { entry_path, rate, sample_value, scores, label_scores, step } = judgment;
      const chance = { isAlways: entry_path === "always", rate: rate ?? 0, value: sample_value ?? 1 };
      const verdicts = { isFlagged: breaches(scores?.[measure.name]), isBad: breaches(label_scores?.[measure.name]) };
      return { run, stepId: step?.id ?? "", groups: run.groups ?? [], ...chance, ...verdicts };
    });
  const runs = [...Map.groupBy(taken, ({ run }) => run)]
    .sort(([a], [b]) => b.position - a.position)
    .flatMap(([{ id }, steps]): SampledRun[] => {
      const drawn = steps.length > 1 ? drawStep(id, steps) : steps[0];
      return drawn ? [{ ...drawn, ...shareOfSteps(steps.map(({ isFlagged }) => isFlagged)) }] : [];
    });
  const { is_cut, whole, recent } = takeSamples(runs, choice, at_most);
  return {
    ...stated,
    ...rule.risk,
    at_most,
    strata: choice.strata,
    rate: choice.rate,
    is_cut,
    whole: { ...stated.whole, counts: countWhole(whole, choice, at_most) },
    recent: recent.map((some, index) => ({
      ...(stated.recent[index] ?? (stated.whole.labels && { labels: NO_LABELS })),
      counts: countRuns(some),
    })),
  };
}

const hourOf = ({ received_at }: Batch): number => Math.floor(Date.parse(received_at) / HOUR_MS) * HOUR_MS;

function strataOf(batch: Batch, evaluator: BundledEvaluator, agent: string): HourlyStratum[] {
  const hour = hourOf(batch);
  const decisions = batch.sampling.find((turn) => turn.evaluator === evaluator.name)?.decisions ?? [];
  if (decisions.length === 0) return [];
  if (decisions.every(({ version }) => version !== evaluator.version))
    return [{ hour, rate: 0, executions: batch.executions.length }];
  const decide = deciderOf(batch, evaluator, evaluator.version, agent);
  // The id only decides who is drawn within a stratum, so one execution speaks for all that are alike.
  const alike = Map.groupBy(batch.executions, ({ outcome, outcomes, tags }) =>
    JSON.stringify([outcome, outcomes, tags]),
  );
  return [...alike.values()].flatMap((same) => {
    const ways = same
      .slice(0, 1)
      .flatMap(decide)
      .flatMap((one) => (one.kind === "filtered" ? [] : one));
    const widest = widestOf(
      ways.map(({ kind, rate }) => ({ kind: kind === "always" ? kind : "sampled", rate }) as const),
    );
    const isAlways = widest?.kind === "always";
    return widest ? { hour, rate: isAlways ? 1 : widest.rate, isAlways, executions: same.length } : [];
  });
}
