import { gateSettingsSchema } from "@crivo/core/gate/environment";
import { describeInterval, findMetricHolds, hold } from "@crivo/core/rollouts/holds";
import type { Hold, MetricEvidence } from "@crivo/core/rollouts/rollout";
import { phrase } from "@crivo/core/wording/phrase";
import { findMissingApproval } from "#governance/changes/plans";
import { readWorkerHealth } from "#pipeline/sweeps/heartbeat";
import type { Transaction } from "#platform/database/connect";
import { currentStepOf, planOf, type StoredRollout } from "#records/releases/stored-rollout";
import type { Stop } from "#release/promotions/end-rollout";
import { type LiveMetric, loadMetrics } from "#release/promotions/load-metrics";
import { findStop } from "./find-stop.ts";
import { readMoment } from "./read-traffic-facts.ts";
import { weighMetric } from "./weigh-metric.ts";

export type Assessment = { metrics: LiveMetric[]; evidence: MetricEvidence[]; stop: Stop | null; holds: Hold[] };

const WORKER_STALLED = hold("worker_stalled", phrase("hold.worker_stalled"), phrase("remedy.start_worker"));
const UNAPPROVED = {
  pending: hold("unapproved", phrase("hold.plan_pending"), phrase("remedy.plan_pending")),
  refused: hold("unapproved", phrase("hold.plan_refused"), phrase("remedy.start_another")),
};

/** Works the current step out from its start, so that a retried or dismissed evaluation counts as it now stands. */
export async function assessRollout(db: Transaction, rollout: StoredRollout, now: Date): Promise<Assessment> {
  const plan = planOf(rollout);
  const { stage } = currentStepOf(rollout);
  const { max_unjudged_share } = gateSettingsSchema.parse(rollout.environment.settings);
  const place = { agent: rollout.agent.name, environment: rollout.environment.name };
  const metrics = await loadMetrics(db, rollout.org_id, plan.metrics, place);

  const evidence: MetricEvidence[] = [];
  const holds = (await readWorkerHealth(db)).stalled ? [WORKER_STALLED] : [];
  const missing = await findMissingApproval(db, rollout.org_id, {
    kind: "rollout",
    agent: place.agent,
    id: rollout.id,
  });
  if (missing) holds.push(UNAPPROVED[missing]);
  const moment = await readMoment(db, rollout, now);
  for (const metric of metrics) {
    const facts = await weighMetric(db, rollout, metric, moment);
    evidence.push(facts.evidence);
    holds.push(...findMetricHolds(facts, stage, max_unjudged_share));
  }

  const harmed = evidence.find(({ verdict }) => verdict === "harm");
  const stop: Stop | null = harmed
    ? { cause: "harm", message: describeInterval(harmed), metric: harmed }
    : await findStop(db, rollout, metrics);
  if (!stop) return { metrics, evidence, stop, holds };
  return { metrics, evidence, stop, holds: [hold("stopping", stop.message, phrase("remedy.await_stop"))] };
}
