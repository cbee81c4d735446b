import type { Case } from "@crivo/core/datasets/case";
import { SPLITS } from "@crivo/core/datasets/vocabulary";
import { can, isKind } from "@crivo/core/evaluators/kinds";
import type { Charter } from "@crivo/core/experiments/charter";
import type { ReleaseGate } from "@crivo/core/experiments/release-gate";
import { simulatorSchema } from "@crivo/core/experiments/simulator";
import { z } from "zod";
import type { Experiment, Prisma } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { lockNamed } from "#platform/database/locks";
import { notFound, serviceError } from "#platform/errors";
import { mayReachAgent } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";

/** All that registering freezes. An experiment's digest is of exactly these fields. */
export const frozenPlanView = z.object({
  name: z.string().nullable(),
  agent: z.string(),
  baseline: z.string(),
  candidate: z.string(),
  dataset: z.string(),
  dataset_version: z.int(),
  dataset_digest: z.string(),
  splits: z.array(z.enum(SPLITS)),
  trials: z.int(),
  evaluators: z.array(
    z.object({
      name: z.string(),
      version: z.int(),
      kind: z.string().refine(isKind),
      digest: z.string(),
      revision: z.string().optional().describe("Of a code evaluator."),
    }),
  ),
  charter: z.looseObject({ decision: z.string() }).nullable(),
  release_gate: z.record(z.string(), z.unknown()).nullable(),
  /** The charter's, or else the organization's at the time. */
  failure_modes: z.array(z.string()),
  /** Only where a case has a simulated user. */
  simulator: simulatorSchema.optional(),
});
export type FrozenPlan = Omit<z.output<typeof frozenPlanView>, "charter" | "release_gate"> & {
  charter: Charter | null;
  release_gate: ReleaseGate | null;
};

export type StoredExperiment = Omit<Experiment, "plan" | "case_outlines"> & { plan: FrozenPlan };

export const experimentIdField = { id: z.guid() };

export async function loadExperiments(
  db: Transaction,
  query: Pick<Prisma.ExperimentFindManyArgs, "where" | "orderBy" | "skip" | "take">,
): Promise<StoredExperiment[]> {
  const rows = await db.experiment.findMany({ ...query, omit: { case_outlines: true } });
  return rows.map((row) => ({ ...row, plan: JSON.parse(row.plan) as FrozenPlan }));
}

export async function loadExperiment(db: Transaction, ctx: Context, id: string): Promise<StoredExperiment> {
  const [experiment] = await loadExperiments(db, { where: { id, org_id: ctx.orgId } });
  if (!experiment || !mayReachAgent(ctx.actor, experiment.plan.agent)) throw notFound("experiment", id);
  return experiment;
}

/** By the case's id. They are large, so `loadExperiments` leaves them out. */
export async function loadCaseOutlines(db: Transaction, id: string): Promise<Map<string, Case>> {
  const { case_outlines } = await db.experiment.findUniqueOrThrow({ where: { id }, select: { case_outlines: true } });
  return new Map((JSON.parse(case_outlines) as Case[]).map((one) => [one.id, one]));
}

/** Storing runs and cancelling take turns under it. An id may be sent in either letter case. */
export function lockExperiment(tx: Transaction, id: string): Promise<void> {
  return lockNamed(tx, `experiment:${id.toLowerCase()}`);
}

export function refuseCancelled({ id, cancellation }: StoredExperiment): void {
  if (cancellation) throw serviceError("experiment_cancelled", { id });
}

export function datasetVersionOf({ dataset_id, plan }: StoredExperiment): { dataset_id: string; number: number } {
  return { dataset_id, number: plan.dataset_version };
}

/** A pairwise judge plays no part in the verdict, so no gate rests on it. */
export function gradingJudgesOf({ plan }: StoredExperiment): FrozenPlan["evaluators"] {
  return plan.evaluators.filter((one) => can(one, "gradeRun") && can(one, "beCalibrated"));
}

export function executionIdOf(experimentId: string, position: number): string {
  return `experiment-${experimentId}-${position}`;
}

/** In the order of the plan: those that grade a run by itself, or else those that judge pairs. */
export async function loadFrozenEvaluators(
  db: Transaction,
  { org_id, plan }: Pick<StoredExperiment, "org_id" | "plan">,
  of: "runs" | "pairs" = "runs",
): Promise<Prisma.EvaluatorVersionGetPayload<{ include: { evaluator: true } }>[]> {
  const wanted = plan.evaluators.filter((one) => can(one, of === "pairs" ? "comparePairs" : "gradeRun"));
  if (wanted.length === 0) return [];
  const versions = await db.evaluatorVersion.findMany({
    where: { OR: wanted.map(({ name, version }) => ({ number: version, evaluator: { org_id, name } })) },
    include: { evaluator: true },
  });
  return wanted.flatMap(({ name }) => versions.filter(({ evaluator }) => evaluator.name === name));
}
