import type { BundledExperiment } from "@crivo/core/bundles/experiments";
import { type Analysis, analyze } from "@crivo/core/experiments/analyze";
import { type Finding, passIf, type ReleaseVerdict } from "@crivo/core/experiments/criterion";
import type { LookUps } from "@crivo/core/experiments/decide-release";
import { describeHarm } from "@crivo/core/gate/harm";
import { checkJudgesCalibrated } from "@crivo/core/gate/judges";
import { phrase } from "@crivo/core/wording/phrase";
import type { Transaction } from "#platform/database/connect";
import { readJudgeFacts } from "#quality/calibration/read-status";
import { readStandingHarms } from "#records/alerts/stored-harm";
import { findMovedCases, isUnnamed, UNNAMED } from "#records/datasets/holdout";
import { datasetVersionOf, gradingJudgesOf, type StoredExperiment } from "#records/releases/stored-experiment";
import { type AssessedRun, assessRuns, resultsOf } from "./assess-runs.ts";
import { measureJudges } from "./measure-judges.ts";
import { type ExperimentStatus, type Progress, statusOf } from "./progress.ts";

export type Result = {
  status: ExperimentStatus;
  progress: Progress;
  verdict: ReleaseVerdict | null;
  analysis: Analysis;
  /** All that the verdict rests on, besides the plan. */
  grounds: Pick<BundledExperiment, "baseline" | "candidate" | "look_ups">;
};

/** Without `showsHoldout` the figures are the same, and nothing names a holdout case. */
export async function readResult(
  db: Transaction,
  experiment: StoredExperiment,
  showsHoldout: boolean,
): Promise<Result> {
  const { runs: named, progress } = await assessRuns(db, experiment);
  const runs = showsHoldout ? named : unnameHoldout(named, await findMovedCases(db, datasetVersionOf(experiment)));
  const grounds = {
    baseline: resultsOf(runs, false),
    candidate: resultsOf(runs, true),
    look_ups: await readLookUps(db, experiment),
  };
  const analysis = analyze(
    { results: grounds.baseline, manifest: await readManifest(db, experiment.baseline_version_id) },
    { results: grounds.candidate, manifest: await readManifest(db, experiment.candidate_version_id) },
    { gate: experiment.plan.release_gate ?? undefined, lookUps: grounds.look_ups, preregistered: true },
  );

  const status = statusOf(experiment, progress);
  // The runs that came first are no fair sample, and the gated split may be whole before the others are.
  if (analysis.verdict && status !== "done") analysis.verdict = "inconclusive";
  if (!showsHoldout) {
    for (const comparison of [analysis, ...Object.values(analysis.splits)])
      comparison.flipped &&= comparison.flipped.filter((one) => !isUnnamed(one));
  }
  return { status, progress, verdict: analysis.verdict ?? null, analysis, grounds };
}

export async function readManifest(db: Transaction, id: string): Promise<Record<string, unknown> | null> {
  return (await db.agentVersion.findUniqueOrThrow({ where: { id } })).manifest as Record<string, unknown> | null;
}

/** Messages name cases, so the names go before any is written. */
function unnameHoldout(runs: readonly AssessedRun[], moved: Set<string>): AssessedRun[] {
  const numbers = new Map<string, number>();
  return runs.map((run) => {
    const { split, case_id } = run.result;
    if (split !== "holdout" && !moved.has(case_id)) return run;
    if (!numbers.has(case_id)) numbers.set(case_id, numbers.size + 1);
    return { ...run, result: { ...run.result, case_id: `${UNNAMED}${numbers.get(case_id)}` } };
  });
}

export async function readLookUps(db: Transaction, experiment: StoredExperiment): Promise<LookUps> {
  // It reads every label, and the promotion gate reads many results within its deadline.
  const asksForJudges = experiment.plan.release_gate?.operations?.judge_calibrated;
  return {
    judge_calibrated: asksForJudges
      ? checkJudgesCalibrated(await readJudgeFacts(db, experiment.org_id, gradingJudgesOf(experiment)))
      : undefined,
    rollback_ready: await checkRollbackReady(db, experiment),
    judge_errors: await measureJudges(db, experiment),
  };
}

/** A rollback can only put back a version that held the environment before, and that has no uncleared harm. */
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
