import { gateSettingsSchema } from "@crivo/core/gate/environment";
import { describeHarm } from "@crivo/core/gate/harm";
import { describeInterval, findMetricHolds, hold } from "@crivo/core/rollouts/holds";
import type { Hold, MetricEvidence } from "@crivo/core/rollouts/rollout";
import { phrase } from "@crivo/core/wording/phrase";
import { findMissingApproval } from "#governance/changes/plans";
import { readWorkerHealth } from "#pipeline/sweeps/heartbeat";
import type { Transaction } from "#platform/database/connect";
import { readBlockingAlerts } from "#records/alerts/blocking-alerts";
import { findFirstRun } from "#records/alerts/find-first-run";
import { readStandingHarms } from "#records/alerts/stored-harm";
import { currentStepOf, planOf, type StoredRollout } from "#records/releases/stored-rollout";
import type { Stop } from "#release/promotions/end-rollout";
import { findReportedFailure, findScoredFailure } from "#release/promotions/find-hard-failure";
import { type LiveMetric, loadMetrics } from "#release/promotions/load-metrics";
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
  const metrics = await loadMetrics(db, rollout.org_id, plan, place);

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

/** What stops a rollout with no statistics: one occurrence is enough, sampled or not, eligible or not. */
export async function findStop(db: Transaction, rollout: StoredRollout, metrics: LiveMetric[]): Promise<Stop | null> {
  const { environment, candidate_version } = rollout;
  // The block is read first. A score commits with its alert, so if the block is visible, so is the hard failure behind it.
  const [block] = await readBlockingAlerts(db, candidate_version);
  const failure = (await findReportedFailure(db, rollout)) ?? (await findScoredFailure(db, rollout, metrics));
  if (block) {
    const message = phrase("stop.block", { id: block.id, measure: block.measure, evaluator: block.evaluator });
    const execution_id = await findFirstRun(db, block.id);
    return { cause: "blocking_alert", message, execution_id, hard_failure: failure?.message };
  }
  if (failure) return failure;

  const [harm] = await readStandingHarms(db, candidate_version.id);
  if (harm) return { cause: "prior_harm", message: describeHarm(harm) };
  return environment.retired_at
    ? { cause: "superseded", message: phrase("stop.retired", { environment: environment.name }) }
    : null;
}
