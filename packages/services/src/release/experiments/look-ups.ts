import { type Finding, passIf } from "@crivo/core/experiments/criterion";
import type { LookUps } from "@crivo/core/experiments/decide-release";
import { describeHarm } from "@crivo/core/gate/harm";
import { checkJudgesCalibrated } from "@crivo/core/gate/judges";
import { phrase } from "@crivo/core/wording/phrase";
import type { Transaction } from "#platform/database/connect";
import { readJudgeFacts } from "#quality/calibration/read-judge-facts";
import { readStandingHarms } from "#records/alerts/stored-harm";
import { gradingJudgesOf, type StoredExperiment } from "#records/releases/stored-experiment";

export async function readLookUps(db: Transaction, experiment: StoredExperiment): Promise<LookUps> {
  // It reads every label, and the promotion gate reads many results within its deadline.
  const asksForJudges = experiment.plan.release_gate?.operations?.judge_calibrated;
  return {
    judge_calibrated: asksForJudges
      ? checkJudgesCalibrated(await readJudgeFacts(db, experiment.org_id, gradingJudgesOf(experiment)))
      : undefined,
    rollback_ready: await checkRollbackReady(db, experiment),
  };
}

/** A rollback can only put back a version that held the environment before, and that no harm stands against. */
async function checkRollbackReady(db: Transaction, experiment: StoredExperiment): Promise<Finding> {
  const { agent_id, baseline_version_id, plan } = experiment;
  const [harm] = await readStandingHarms(db, baseline_version_id);
  if (harm) return passIf(false, phrase("criterion.harmed", { harm: describeHarm(harm) }));
  const move = await db.promotion.findFirst({
    where: { agent_id, agent_version_id: baseline_version_id, environment: { retired_at: null } },
    include: { environment: true },
    orderBy: { environment: { position: "desc" } },
  });
  return move
    ? passIf(true, phrase("criterion.can_roll_back", { baseline: plan.baseline, environment: move.environment.name }))
    : passIf(false, phrase("criterion.never_held", { baseline: plan.baseline }));
}
