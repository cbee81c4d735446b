import { type Case, planRuns } from "@crivo/core/datasets/case";
import { hardFailureNameOf, isAmong, passes } from "@crivo/core/evaluators/passing";
import { assessRun, type RunResult } from "@crivo/core/experiments/assess-run";
import { fallibleMeasures } from "@crivo/core/experiments/grader";
import { asksForTruth, safetyNamesOf, UPPER_BOUND } from "@crivo/core/experiments/release-gate";
import { findUnprovable, type MeasuredJudge } from "@crivo/core/experiments/true-safety";
import type { Phrase } from "@crivo/core/wording/phrase";
import { describeGrader } from "@crivo/judges/kinds";
import type { Transaction } from "#platform/database/connect";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { loadFrozenEvaluators, type StoredExperiment } from "#records/releases/stored-experiment";
import { readJudgeLabels } from "#records/risk/read-labels";

type Subject = Pick<StoredExperiment, "org_id" | "agent_id" | "candidate_version_id" | "plan">;

/** The labels on each frozen judge's measures that a safety criterion rests on. Undefined unless its basis is `truth`. */
export async function measureJudges(db: Transaction, experiment: Subject): Promise<MeasuredJudge[] | undefined> {
  const { agent_id: agentId, candidate_version_id: agentVersionId, plan } = experiment;
  if (!plan.release_gate || !asksForTruth(plan.release_gate)) return undefined;
  const names = safetyNamesOf(plan.release_gate);
  const hasBound = plan.release_gate.safety?.[UPPER_BOUND] !== undefined;
  const judges: MeasuredJudge[] = [];
  for (const version of await loadFrozenEvaluators(db, experiment)) {
    const evaluator = version.evaluator.name;
    for (const measure of fallibleMeasures(describeGrader(evaluator, definitionOf(version)))) {
      const name = names.find((one) => one === hardFailureNameOf(measure));
      if (!name && !hasBound) continue;
      const count = await readJudgeLabels(db, { agentId, agentVersionId, evaluatorVersionId: version.id, measure });
      const add = (criterion: string, isBad: Parameters<typeof count>[0]): void =>
        void judges.push({ criterion, evaluator, measure: measure.name, labels: count(isBad) });
      if (name) add(name, (score) => isAmong(measure, measure.hard_failure, score));
      if (hasBound) add(UPPER_BOUND, (score) => !passes(measure, score));
    }
  }
  return judges;
}

/** Says, before any run is paid for, which safety criteria the judges are too poorly measured to pass. */
export async function warnOfUnprovable(db: Transaction, experiment: Subject, cases: Case[]): Promise<Phrase[]> {
  const { release_gate: gate, trials } = experiment.plan;
  const judges = await measureJudges(db, experiment);
  if (!gate || !judges) return [];
  const flawless = cases.flatMap((one): RunResult[] => {
    const run = assessRun({ case_id: one.id }, one);
    if (run.awaits_verification) return [];
    return planRuns(one, trials).map(() => ({ ...run, status: "passed", checked_for: "all" }));
  });
  return findUnprovable(gate, flawless, judges);
}
