import { describeHarm } from "@crivo/core/gate/harm";
import { phrase } from "@crivo/core/wording/phrase";
import type { Transaction } from "#platform/database/connect";
import { readBlockingAlerts } from "#records/alerts/blocking-alerts";
import { findFirstRun } from "#records/alerts/find-first-run";
import { readStandingHarms } from "#records/alerts/stored-harm";
import type { StoredRollout } from "#records/releases/stored-rollout";
import type { Stop } from "#release/promotions/end-rollout";
import { findReportedFailure, findScoredFailure } from "#release/promotions/find-hard-failure";
import type { LiveMetric } from "#release/promotions/load-metrics";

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
