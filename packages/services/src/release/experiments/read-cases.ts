import { SPLITS } from "@crivo/core/datasets/vocabulary";
import { scoreSchema } from "@crivo/core/evaluators/measure";
import { showExecution, shownExecutionSchema } from "@crivo/core/executions/show-execution";
import { type RunResult, runResultSchema } from "@crivo/core/experiments/assess-run";
import { type CasePair, pairCases } from "@crivo/core/experiments/compare";
import { gradeSchema } from "@crivo/core/experiments/grade";
import { idSchema, nameSchema } from "@crivo/core/values/text";
import { wordingField } from "@crivo/core/wording/phrase";
import { summaryIfAny, wordedOrNull } from "@crivo/core/wording/stored-errors";
import { z } from "zod";
import { sql } from "#platform/database/sql";
import { notFound } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { cutPage, pageFields, pageOf } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { findMovedCases, mayReadHoldout } from "#records/datasets/holdout";
import { loadCases } from "#records/datasets/stored-dataset";
import { loadEvaluationRows } from "#records/evaluations/evaluation-rows";
import { readPayloads } from "#records/executions/read-payloads";
import {
  datasetVersionOf,
  executionIdOf,
  experimentIdField,
  loadExperiment,
  loadFrozenEvaluators,
  type StoredExperiment,
} from "#records/releases/stored-experiment";
import { assessRuns, resultsOf } from "./assess-runs.ts";

const changeSchema = z.enum(["regressed", "improved", "same", "unpaired"]);
const tallyView = z.object({ passed: z.int(), failed: z.int(), unjudged: z.int() });
const caseRowView = z.object({
  case_id: z.string(),
  split: z.string(),
  slices: z.array(z.string()),
  change: changeSchema,
  baseline: tallyView,
  candidate: tallyView,
  /** The candidate's. */
  hard_failures: z.array(z.string()),
});

function toCaseRow({ case_id, split, slices, baseline, candidate }: CasePair): z.output<typeof caseRowView> {
  const tally = (results: RunResult[]): z.output<typeof tallyView> => {
    const count = (wanted: RunResult["status"]): number => results.filter(({ status }) => status === wanted).length;
    return { passed: count("passed"), failed: count("failed"), unjudged: count("unjudged") };
  };
  const [before, after] = [tally(baseline), tally(candidate)];
  const moved = after.passed / (after.passed + after.failed) - before.passed / (before.passed + before.failed);
  const change = Number.isNaN(moved) ? "unpaired" : moved < 0 ? "regressed" : moved > 0 ? "improved" : "same";
  const hard_failures = [...new Set(candidate.flatMap((result) => result.hard_failures))];
  return { case_id, split, slices, change, baseline: before, candidate: after, hard_failures };
}

async function loadMayRead(ctx: Context, experiment: StoredExperiment): Promise<(pair: CasePair) => boolean> {
  if (mayReadHoldout(ctx.actor)) return () => true;
  const moved = await findMovedCases(ctx.db, datasetVersionOf(experiment));
  return ({ case_id, split }) => split !== "holdout" && !moved.has(case_id);
}

export const listExperimentCases = defineUseCase({
  summary: "List an experiment's cases with each version's passes and failures, regressions first",
  permission: "read",
  input: z.strictObject({
    ...experimentIdField,
    split: z.enum(SPLITS).optional(),
    slice: nameSchema.optional(),
    change: changeSchema.optional(),
    ...pageFields,
  }),
  output: pageOf(caseRowView),
  async run(ctx, input) {
    const experiment = await loadExperiment(ctx.db, ctx, input.id);
    const { runs } = await assessRuns(ctx.db, experiment);
    const rows = pairCases(resultsOf(runs, false), resultsOf(runs, true))
      .filter(await loadMayRead(ctx, experiment))
      .filter(({ split }) => split === (input.split ?? split))
      .filter(({ slices }) => !input.slice || slices.includes(input.slice))
      .map(toCaseRow)
      .filter(({ change }) => change === (input.change ?? change))
      .sort((a, b) => changeSchema.options.indexOf(a.change) - changeSchema.options.indexOf(b.change));
    return cutPage(input, rows);
  },
});

const runView = runResultSchema.extend({
  /** Null for a run that has not come, or whose content was erased. */
  execution: shownExecutionSchema.nullable(),
  is_erased: z.boolean(),
  grades: z.array(
    z.object({
      evaluation_id: z.string(),
      evaluator: z.string(),
      /** Null while it is queued. */
      verdict: gradeSchema.shape.verdict.nullable(),
      scores: z.record(z.string(), scoreSchema.nullable()).nullable(),
      labelled: z.array(z.string()).describe("The measures whose score is a gold label, in place of the grader's."),
      rationale: z.string().nullable(),
      error: z.string().nullable(),
      error_summary: z.string().nullable(),
      ...wordingField,
    }),
  ),
});
const sideView = z.object({ version: z.string(), runs: z.array(runView) });

export const getExperimentCase = defineUseCase({
  summary: "Get one case of an experiment with both versions' runs, their grades and the reasons",
  permission: "read",
  input: z.strictObject({ ...experimentIdField, case_id: idSchema }),
  output: z.object({
    case: z.looseObject({ id: z.string(), split: z.enum(SPLITS), user_goal: z.unknown() }),
    change: changeSchema,
    baseline: sideView,
    candidate: sideView,
  }),
  async run(ctx, { id, case_id }) {
    const { db } = ctx;
    const experiment = await loadExperiment(db, ctx, id);
    const { runs } = await assessRuns(db, experiment, case_id);
    const [pair] = pairCases(resultsOf(runs, false), resultsOf(runs, true));
    const [whole] = await loadCases(db, datasetVersionOf(experiment), { ids: [case_id] });
    const frozen =
      whole ?? (await loadCases(db, datasetVersionOf(experiment), { ids: [case_id], withErased: true }))[0];
    const mayRead = await loadMayRead(ctx, experiment);
    if (!pair || !frozen || !mayRead(pair)) throw notFound("case", case_id);

    const stored = await db.experimentRun.findMany({
      where: { experiment_id: id, case_id },
      select: { execution_id: true },
    });
    const executionIds = stored.flatMap(({ execution_id }) => execution_id ?? []);
    const executions = [...(await readPayloads(db, ctx.orgId, executionIds)).values()];
    const graders = await loadFrozenEvaluators(db, experiment);
    const evaluations = await loadEvaluationRows(ctx, {
      where: sql`e.execution_id = ANY(${executionIds.map(String)}::bigint[]) AND e.entry_path = 'experiment' AND e.baseline_execution_id IS NULL`,
      orderBy: sql`e.id`,
      skip: 0,
      take: runs.length * graders.length,
    });

    const runsOf = (isCandidate: boolean): z.output<typeof runView>[] =>
      runs
        .filter(({ is_candidate }) => is_candidate === isCandidate)
        .map(({ position, result, grades: assessed }) => {
          const executionId = executionIdOf(experiment.id, position);
          const execution = executions.find((one) => one.id === executionId);
          const grades = evaluations
            .filter(({ execution_id }) => execution_id === executionId)
            .map(({ id: evaluation_id, evaluator, scores, rationale, error }) => {
              const grade = assessed.find((one) => one.evaluator === evaluator);
              return {
                evaluation_id,
                evaluator,
                verdict: grade?.verdict ?? null,
                scores: grade && (scores || grade.labelled.length > 0) ? grade.scores : scores,
                labelled: grade?.labelled ?? [],
                rationale: (execution && grade?.rationale) ?? rationale,
                error: error?.message ?? null,
                ...wordedOrNull({ error_summary: summaryIfAny(error?.code) }),
              };
            });
          const shown = execution && { ...showExecution(execution), case: undefined };
          return { ...result, execution: shown ?? null, is_erased: !shown && !result.is_missing, grades };
        });
    return {
      case: whole ?? { id: frozen.id, split: frozen.split, user_goal: "[erased]" },
      change: toCaseRow(pair).change,
      baseline: { version: experiment.plan.baseline, runs: runsOf(false) },
      candidate: { version: experiment.plan.candidate, runs: runsOf(true) },
    };
  },
});
