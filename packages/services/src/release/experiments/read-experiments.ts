import { type Analysis, analysisSchema } from "@crivo/core/experiments/analyze";
import { releaseVerdictSchema } from "@crivo/core/experiments/criterion";
import { planReviewSchema } from "@crivo/core/experiments/review-plan";
import { pairwiseReportSchema } from "@crivo/core/pairwise/report";
import { nameSchema } from "@crivo/core/values/text";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Prisma } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { queryRow } from "#platform/database/sql";
import { noteSchema, signatureSchema } from "#platform/use-cases/actor";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { visibleAgentIds, visibleAgents } from "#records/agents/find-agents";
import { mayReadHoldout } from "#records/datasets/holdout";
import {
  experimentIdField,
  frozenPlanView,
  loadExperiment,
  loadExperiments,
  type StoredExperiment,
} from "#records/releases/stored-experiment";
import { executionsOf } from "./gold-scores.ts";
import { experimentStatusSchema, type Progress, progressView, readProgress, statusOf } from "./progress.ts";
import { readPairwiseReports } from "./read-reports.ts";
import { type Result, readLookUps, readResult } from "./read-result.ts";

export const experimentView = frozenPlanView.extend({
  id: z.string(),
  digest: z.string(),
  review: planReviewSchema,
  status: experimentStatusSchema,
  progress: progressView,
  created_by: signatureSchema,
  created_at: z.iso.datetime(),
  cancellation: noteSchema.nullable(),
});
export type ExperimentView = z.output<typeof experimentView>;

export function toExperimentView(experiment: StoredExperiment, progress: Progress): ExperimentView {
  return {
    id: experiment.id,
    ...experiment.plan,
    digest: experiment.digest,
    review: planReviewSchema.parse(experiment.review),
    status: statusOf(experiment, progress),
    progress,
    created_by: signatureSchema.parse(experiment.created_by),
    created_at: experiment.created_at.toISOString(),
    cancellation: noteSchema.nullable().parse(experiment.cancellation),
  };
}

export const getExperiment = defineUseCase({
  summary: "Get an experiment's frozen plan and its progress",
  permission: "experiments:read",
  input: z.strictObject(experimentIdField),
  output: experimentView,
  run: async (ctx, { id }) => toExperimentView(await loadExperiment(ctx.db, ctx, id), await readProgress(ctx.db, id)),
});

export const getExperimentResult = defineUseCase({
  summary: "Get an experiment with its verdict and report. Runs that have not come count as unjudged",
  permission: "experiments:read",
  input: z.strictObject(experimentIdField),
  output: experimentView.extend({
    /** Null without a release gate, and inconclusive until the status is `done`. */
    verdict: releaseVerdictSchema.nullable(),
    analysis: analysisSchema,
    /** One for each pairwise evaluator. They play no part in the verdict. */
    pairwise: z.array(pairwiseReportSchema),
  }),
  async run(ctx, { id }) {
    const experiment = await loadExperiment(ctx.db, ctx, id);
    const result = await readResult(ctx.db, experiment, mayReadHoldout(ctx.actor));
    return {
      ...toExperimentView(experiment, result.progress),
      ...result,
      pairwise: await readPairwiseReports(ctx.db, experiment),
    };
  },
});

const experimentRowView = experimentView.extend({
  /** Both are null until the status is `done`. */
  verdict: releaseVerdictSchema.nullable(),
  difference: analysisSchema.shape.difference,
});

async function toRowView(db: Transaction, experiment: StoredExperiment): Promise<z.output<typeof experimentRowView>> {
  const view = toExperimentView(experiment, await readProgress(db, experiment.id));
  return {
    ...view,
    ...(view.status === "done" ? await readHeadline(db, experiment) : { verdict: null, difference: null }),
  };
}

export const listExperiments = defineUseCase({
  summary: "List experiments",
  permission: "experiments:read",
  input: z.strictObject({
    agent: nameSchema.optional(),
    candidate: nameSchema.optional(),
    dataset: nameSchema.optional(),
    ...pageFields,
  }),
  output: pageOf(experimentRowView),
  async run(ctx, input) {
    const { db, orgId } = ctx;
    const idsOf = (rows: { id: string }[]): string[] => rows.map(({ id }) => id);
    const where: Prisma.ExperimentWhereInput = {
      org_id: orgId,
      agent_id: { in: await visibleAgentIds(ctx, input.agent) },
    };
    if (input.candidate) {
      const versions = await db.agentVersion.findMany({ where: { name: input.candidate, agent: visibleAgents(ctx) } });
      where.candidate_version_id = { in: idsOf(versions) };
    }
    if (input.dataset)
      where.dataset_id = { in: idsOf(await db.dataset.findMany({ where: { org_id: orgId, name: input.dataset } })) };

    const rows = [];
    for (const experiment of await loadExperiments(db, { where, orderBy: { id: "desc" }, ...rangeOf(input) }))
      rows.push(await toRowView(db, experiment));
    return toPage(input, rows, await db.experiment.count({ where }));
  },
});

type Headline = Pick<Result, "verdict"> & Pick<Analysis, "difference">;

const gradingRow = z.object({
  max: z.date().nullable(),
  count: z.int(),
  sum: z.int().nullable(),
  labels: z.int(),
  newest: z.string().nullable(),
});
const remembered = new LRUCache<string, { inputs: string; headline: Headline }>({ max: 1000 });

/**
 * For lists, which would else assess every run of every finished experiment on each poll. The gate never uses it.
 * Once all runs are in, only a retried evaluation, a conversation that went on, a label or a look-up can change the result.
 */
async function readHeadline(db: Transaction, experiment: StoredExperiment): Promise<Headline> {
  const { id } = experiment;
  const grading = await queryRow(db, gradingRow)`
    SELECT max(finished_at), count(finished_at)::int, sum(attempts)::int,
           (SELECT count(*)::int FROM labels WHERE decides AND execution_id = ANY(${executionsOf(id)})) AS labels,
           (SELECT max(id)::text FROM unnest(${executionsOf(id)}) id) AS newest
    FROM evaluations WHERE execution_id = ANY(${executionsOf(id)})`;
  const inputs = JSON.stringify([grading, await readLookUps(db, experiment)]);
  const known = remembered.get(id);
  if (known?.inputs === inputs) return known.headline;

  const { verdict, analysis } = await readResult(db, experiment, false);
  const headline = { verdict, difference: analysis.difference };
  remembered.set(id, { inputs, headline });
  return headline;
}
