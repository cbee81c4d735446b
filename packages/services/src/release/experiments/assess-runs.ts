import { type Case, caseForTrial } from "@crivo/core/datasets/case";
import { scoresSchema } from "@crivo/core/evaluators/measure";
import { assessRun, missingRun, type RunResult } from "@crivo/core/experiments/assess-run";
import { findUnmeasured } from "@crivo/core/experiments/coverage";
import type { Grade } from "@crivo/core/experiments/grade";
import { fallibleMeasures, gradeCase } from "@crivo/core/experiments/grader";
import { asksForTruth } from "@crivo/core/experiments/release-gate";
import { describeGrader } from "@crivo/judges/kinds";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { allOf, queryRows, sql } from "#platform/database/sql";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import type { RunOutline } from "#records/releases/outlines";
import { loadCaseOutlines, loadFrozenEvaluators, type StoredExperiment } from "#records/releases/stored-experiment";
import { completeCases, completeRuns, type StoredRun } from "./first-release.ts";
import { loadGoldScores } from "./gold-scores.ts";
import type { Progress } from "./progress.ts";

/** `labelled` names the measures whose score is a gold label. */
type AssessedGrade = Grade & { labelled: string[] };
export type AssessedRun = { position: number; is_candidate: boolean; result: RunResult; grades: AssessedGrade[] };
export type Assessment = { runs: AssessedRun[]; progress: Progress };

/** The evaluator version's id, the status, the scores, and whether labels stand in for all that is unknown. */
const evaluationRow = z.tuple([z.string(), z.string(), scoresSchema.nullable(), z.boolean()]);

const runRow = z.object({
  position: z.int(),
  is_candidate: z.boolean(),
  case_id: z.string(),
  trial: z.int(),
  execution_id: z.bigint().nullable(),
  outline: z.string().nullable(),
  evaluations: z.array(evaluationRow).nullable(),
});

/** Every planned run, or those of one case. Runs and grades come from one statement, and so from one snapshot. */
export async function assessRuns(db: Transaction, experiment: StoredExperiment, caseId?: string): Promise<Assessment> {
  const { id, plan } = experiment;
  const cases = await completeCases(db, experiment, await loadCaseOutlines(db, id));
  const graders = (await loadFrozenEvaluators(db, experiment)).map((version) => ({
    id: version.id,
    evaluator_id: version.evaluator_id,
    ...describeGrader(version.evaluator.name, definitionOf(version)),
  }));
  const standard = {
    charter: { constraints: plan.charter?.constraints ?? {}, failure_modes: plan.failure_modes },
    graders: graders.map(({ name }) => name),
    unmeasured: findUnmeasured([...cases.values()], graders),
  };
  const rows = await queryRows(db, runRow)`
    SELECT position, is_candidate, case_id, trial, execution_id, outline, (
      SELECT json_agg(json_build_array(evaluator_version_id, status, scores, labelled))
      FROM evaluations WHERE execution_id = run.execution_id AND entry_path = 'experiment'
    ) AS evaluations
    FROM experiment_runs run
    WHERE ${allOf(sql`experiment_id = ${id}::uuid`, caseId && sql`case_id = ${caseId}`)} ORDER BY position`;

  const evaluationOf = (
    { evaluations }: z.output<typeof runRow>,
    versionId: string,
  ): z.output<typeof evaluationRow> | undefined => evaluations?.find(([one]) => one === versionId);
  const stored = rows.flatMap((row): StoredRun[] => {
    const { position, execution_id, outline } = row;
    if (outline === null || execution_id === null) return [];
    const scores = graders.flatMap(({ id, name }) => {
      const given = evaluationOf(row, id)?.[2];
      return given ? [[name, given] as const] : [];
    });
    return [{ position, execution_id, outline: JSON.parse(outline) as RunOutline, scores: new Map(scores) }];
  });
  const byPosition = new Map(stored.map((run) => [run.position, run]));
  const completed = await completeRuns(db, id, graders, stored);
  const goldScoresOf = await loadGoldScores(db, id);

  const runs = rows.map((row): AssessedRun => {
    const { position, is_candidate, case_id, trial } = row;
    const given = caseForTrial(cases.get(case_id) as Case, trial, plan.trials);
    const planned = { case_id, trial, variant: given.variant as string | undefined };
    const run = byPosition.get(position);
    if (!run) return { position, is_candidate, result: missingRun(planned, given), grades: [] };
    const { outline = run.outline, regraded } = completed.get(position) ?? {};
    const gradeAll = (trustsJudges: boolean): AssessedGrade[] =>
      graders.flatMap((grader) => {
        if (evaluationOf(row, grader.id)?.[1] === "queued") return [];
        const { scores = run.scores.get(grader.name) ?? null, rationale = null } = regraded?.get(grader.name) ?? {};
        const kept = trustsJudges || fallibleMeasures(grader).length === 0 ? scores : null;
        const gold = goldScoresOf(run.execution_id, grader);
        const labelled = Object.keys(gold);
        return {
          ...gradeCase(grader, given, labelled.length > 0 ? { ...kept, ...gold } : kept, rationale, labelled),
          labelled,
        };
      });
    const assess = (grades: Grade[]): RunResult => assessRun({ ...outline, ...planned, grades }, given, standard);
    const grades = gradeAll(true);
    const result = assess(grades);
    if (is_candidate && asksForTruth(plan.release_gate)) {
      const { status, hard_failures, checked_for } = assess(gradeAll(false));
      result.without_judges = { status, hard_failures, checked_for };
    }
    return { position, is_candidate, result, grades };
  });

  const having = (wanted: string): number =>
    rows.filter(({ evaluations }) =>
      evaluations?.some(([, status, , labelled]) => status === wanted && !(labelled && status === "error")),
    ).length;
  const received = rows.filter(({ outline }) => outline !== null).length;
  const progress = {
    planned: rows.length,
    received,
    graded: received - having("queued"),
    grader_errors: having("error"),
  };
  return { runs, progress };
}

export function resultsOf(runs: readonly AssessedRun[], isCandidate: boolean): RunResult[] {
  return runs.filter(({ is_candidate }) => is_candidate === isCandidate).map(({ result }) => result);
}
