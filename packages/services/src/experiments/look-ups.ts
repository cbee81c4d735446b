import { type Finding, inconclusive, passIf } from "@crivo/core/experiments/criterion";
import type { LookUps } from "@crivo/core/experiments/decide-release";
import type { Transaction } from "../database/connect.ts";
import type { StoredExperiment } from "./stored-experiment.ts";

export async function readLookUps(db: Transaction, experiment: StoredExperiment): Promise<LookUps> {
  return {
    judge_calibrated: checkJudgesCalibrated(experiment),
    rollback_ready: await checkRollbackReady(db, experiment),
  };
}

function checkJudgesCalibrated({ plan }: StoredExperiment): Finding {
  const judges = plan.evaluators.filter(({ kind }) => kind !== "rule").map(({ name }) => name);
  return judges.length === 0
    ? passIf(true, "Every grader is a rule, so there is no judge to calibrate.")
    : inconclusive(`No calibration against people is on record for ${judges.join(", ")}.`);
}

/** A rollback can only put back a version that held the environment before. */
async function checkRollbackReady(db: Transaction, experiment: StoredExperiment): Promise<Finding> {
  const { agent_id, baseline_version_id, plan } = experiment;
  const move = await db.promotion.findFirst({
    where: { agent_id, agent_version_id: baseline_version_id, environment: { retired_at: null } },
    include: { environment: true },
    orderBy: { environment: { position: "desc" } },
  });
  return move
    ? passIf(true, `"${plan.baseline}" has held ${move.environment.name}, and can be put back there.`)
    : passIf(false, `"${plan.baseline}" never held an environment, so there is nothing to roll back to.`);
}
