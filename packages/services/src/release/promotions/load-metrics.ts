import type { Measure } from "@crivo/core/evaluators/measure";
import { type Unit, unitSchema } from "@crivo/core/evaluators/unit";
import { isVolunteered } from "@crivo/core/feedback/feedback";
import type { Metric, Plan } from "@crivo/core/rollouts/plan";
import { isPassRate } from "@crivo/core/rollouts/weigh-scores";
import { includesAgent, samplingRuleFor } from "@crivo/core/sampling/settings";
import { type Phrase, phrase } from "@crivo/core/wording/phrase";
import type { EvaluatorVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { loadApprovedVersions } from "#records/evaluators/approved-versions";
import {
  definitionOf,
  loadEvaluator,
  measuresOfVersion,
  samplingOf,
  stateOf,
} from "#records/evaluators/stored-evaluator";

/** An evaluator version that is or was current, and its own form of a metric's measure. */
export type Source = { id: string; measure: Measure; unit: Unit };

/** A metric by its evaluator's current version, so approving another version restarts its evidence. */
export type LiveMetric = {
  metric: Metric;
  version: EvaluatorVersion | null;
  measure: Measure | undefined;
  /** The latest first. */
  sources: Source[];
  /** Why it gives no scores now, as the end of a sentence about the evaluator. */
  unavailable: Phrase | null;
};

export async function loadMetrics(
  db: Transaction,
  orgId: string,
  { metrics, steps }: Pick<Plan, "metrics" | "steps">,
  { agent, environment }: { agent: string; environment: string },
): Promise<LiveMetric[]> {
  const live: LiveMetric[] = [];
  for (const metric of metrics) {
    const evaluator = await loadEvaluator(db, orgId, metric.evaluator);
    const version = evaluator.current_version;
    const measure = version ? measuresOfVersion(version).find(({ name }) => name === metric.measure) : undefined;
    const sampling = samplingOf(evaluator.sampling_revision);
    const takesSample =
      sampling &&
      includesAgent(sampling, agent) &&
      (sampling.only_environments?.includes(environment) ?? true) &&
      samplingRuleFor(sampling, agent, environment).rate > 0;
    const [state, unit] = [stateOf(evaluator), unitSchema.parse(evaluator.unit)];
    const isShadowed = steps.some(({ stage }) => stage === "shadow");
    const unavailable =
      (state === "active" ? null : phrase("metric.idle", { state })) ??
      (version && isVolunteered(definitionOf(version)) ? phrase("metric.volunteered") : null) ??
      (unit === "conversation" && isShadowed ? phrase("metric.shadowed_conversations") : null) ??
      (measure ? null : phrase("metric.no_measure", { measure: metric.measure })) ??
      (metric.basis === "truth" && measure && !isPassRate(measure)
        ? phrase("metric.no_pass_rate", { measure: metric.measure })
        : null) ??
      (takesSample ? null : phrase("metric.no_sample", { agent, environment }));
    const sources = (await loadApprovedVersions(db, evaluator.id)).flatMap(({ id, measures }) =>
      measures.filter(({ name }) => name === metric.measure).map((own) => ({ id, measure: own, unit })),
    );
    live.push({ metric, version, measure, sources, unavailable });
  }
  return live;
}
