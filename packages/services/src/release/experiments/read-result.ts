import type { BundledExperiment } from "@crivo/core/bundles/experiments";
import { type Analysis, analyze } from "@crivo/core/experiments/analyze";
import type { ReleaseVerdict } from "@crivo/core/experiments/criterion";
import type { Transaction } from "#platform/database/connect";
import { findMovedCases, isUnnamed, UNNAMED } from "#records/datasets/holdout";
import { datasetVersionOf, type StoredExperiment } from "#records/releases/stored-experiment";
import { type AssessedRun, assessRuns, resultsOf } from "./assess-runs.ts";
import { readLookUps } from "./look-ups.ts";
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
  const manifestOf = async (id: string): Promise<Record<string, unknown> | null> =>
    (await db.agentVersion.findUniqueOrThrow({ where: { id } })).manifest as Record<string, unknown> | null;
  const grounds = {
    baseline: resultsOf(runs, false),
    candidate: resultsOf(runs, true),
    look_ups: await readLookUps(db, experiment),
  };
  const analysis = analyze(
    { results: grounds.baseline, manifest: await manifestOf(experiment.baseline_version_id) },
    { results: grounds.candidate, manifest: await manifestOf(experiment.candidate_version_id) },
    {
      gate: experiment.plan.release_gate ?? undefined,
      lookUps: grounds.look_ups,
      preregistered: true,
    },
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
