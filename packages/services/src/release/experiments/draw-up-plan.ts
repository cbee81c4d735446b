import { planRuns } from "@crivo/core/datasets/case";
import { SPLITS, splitSchema } from "@crivo/core/datasets/vocabulary";
import { can } from "@crivo/core/evaluators/kinds";
import { identifierSchema } from "@crivo/core/executions/execution";
import { charterSchema } from "@crivo/core/experiments/charter";
import { couldFail, findUngraded } from "@crivo/core/experiments/coverage";
import { type ReleaseGate, readReleaseGate } from "@crivo/core/experiments/release-gate";
import {
  addWarnings,
  comparesPairs,
  findPlanIssues,
  type Plan,
  type PlanReview,
  reviewPlan,
} from "@crivo/core/experiments/review-plan";
import { needsSimulator, simulatorSettingsSchema } from "@crivo/core/experiments/simulator";
import { nameSchema } from "@crivo/core/values/text";
import { phrase } from "@crivo/core/wording/phrase";
import { describeGrader } from "@crivo/judges/kinds";
import { freezeSimulator } from "@crivo/judges/simulator/ask-user";
import { z } from "zod";
import type { DatasetVersion } from "#generated/client";
import { readFailureModes } from "#governance/settings/failure-modes";
import type { Transaction } from "#platform/database/connect";
import { invalidField, invalidFields } from "#platform/errors";
import { findMovedCases } from "#records/datasets/holdout";
import { findDatasetVersion, inVersion, loadCases, type StoredCase } from "#records/datasets/stored-dataset";
import { loadVersion, refuseDiscarded, refuseIdle, versionNumberSchema } from "#records/evaluators/load-version";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import type { FrozenPlan } from "#records/releases/stored-experiment";

/** A result is worked out from every run, whenever it is read. */
const MAX_PLANNED_RUNS = 20_000;

export const planRequestSchema = z.strictObject({
  name: nameSchema.optional(),
  agent: identifierSchema,
  baseline: identifierSchema,
  candidate: identifierSchema,
  dataset: nameSchema,
  dataset_version: versionNumberSchema.optional().describe("Left out, the latest."),
  splits: z
    .array(splitSchema)
    .min(1)
    .optional()
    .describe("Left out, all with a release gate, and all but holdout without."),
  trials: z.int().min(1).max(1000).default(1),
  evaluators: z
    .array(z.union([nameSchema, z.strictObject({ name: nameSchema, version: versionNumberSchema.optional() })]))
    .max(50)
    .optional()
    .describe("A name alone means its current version. Left out, those that the cases name in graders and found_by."),
  simulator: simulatorSettingsSchema.optional().describe("The model that plays the cases' simulated users."),
  charter: charterSchema.optional(),
  release_gate: z.record(z.string(), z.unknown()).optional().describe("What a gate's file has under release_gate."),
});
type PlanRequest = z.output<typeof planRequestSchema>;

export type DrawnPlan = {
  plan: FrozenPlan;
  review: PlanReview;
  cases: StoredCase[];
  gaps: number;
  datasetVersion: DatasetVersion;
};

type Grader = FrozenPlan["evaluators"][number] & Plan["graders"][number];

/** Resolves every name to what it means now, and refuses a plan that could give no answer. */
export async function drawUpPlan(db: Transaction, orgId: string, request: PlanRequest): Promise<DrawnPlan> {
  const { name = null, agent, baseline, candidate, dataset, trials, charter } = request;
  if (baseline === candidate) throw invalidField("candidate", "issue.same_version");
  const gate = readGate(request);
  const { version: datasetVersion } = await findDatasetVersion(db, orgId, dataset, request.dataset_version);
  const wanted = request.splits ?? SPLITS.filter((split) => gate || split !== "holdout");
  const cases = await loadCases(db, datasetVersion, { splits: wanted });
  const splits = SPLITS.filter((split) => cases.some((one) => one.split === split));
  const empty = cases.length === 0 ? wanted : (request.splits?.filter((split) => !splits.includes(split)) ?? []);
  if (empty.length > 0)
    throw invalidField("splits", "issue.empty_splits", { number: datasetVersion.number, dataset, splits: empty });
  const planned = 2 * cases.reduce((sum, one) => sum + planRuns(one, trials).length, 0);
  if (planned > MAX_PLANNED_RUNS)
    throw invalidField("trials", "issue.many_runs", { runs: planned, most: MAX_PLANNED_RUNS });

  const named = request.evaluators ?? [
    ...new Set(cases.flatMap(({ graders = [], found_by = [] }) => [...graders, ...found_by])),
  ];
  const graders = await loadGraders(db, orgId, named, gate !== undefined);
  const simulator = cases.some(needsSimulator) ? request.simulator : undefined;
  if (simulator && !(await db.provider.count({ where: { org_id: orgId, name: simulator.provider, retired_at: null } })))
    throw invalidField("simulator.provider", "issue.no_provider", { name: simulator.provider });
  // Issues name cases, and whoever registers may have no right to see a holdout's.
  const moved = await findMovedCases(db, datasetVersion);
  const unnamed = cases.map((one) =>
    one.split === "holdout" || moved.has(one.id) ? { ...one, id: "(holdout)" } : one,
  );
  const issues = findPlanIssues({ cases: unnamed, graders, trials, charter, gate, simulator });
  // A pairwise comparison alone is a valid plan, though a release gate can't use it.
  const wantsSuccess = gate || !comparesPairs(graders);
  // A sender's own `passed` does not count here, so a case that nothing checks would tell nothing.
  if (issues.length === 0 && wantsSuccess) issues.push(...findUngraded(unnamed, (form) => couldFail(form, graders)));
  if (issues.length > 0) throw invalidFields(issues);
  const review = reviewPlan({ cases, graders, trials, charter, gate });
  const gaps = await db.datasetCase.count({
    where: { ...inVersion(datasetVersion), split: { in: [...wanted] }, erased_at: { not: null } },
  });
  if (gaps > 0) addWarnings(review, phrase("plan.erased", { cases: gaps }));
  if (gate && review.gated_cases === 0)
    throw invalidField("release_gate.split", "issue.gate_split", { split: review.split });

  const plan: FrozenPlan = {
    name,
    agent,
    baseline,
    candidate,
    dataset,
    dataset_version: datasetVersion.number,
    dataset_digest: datasetVersion.digest,
    splits,
    trials,
    evaluators: graders.map(({ name, version, kind, digest, revision }) => ({
      name,
      version,
      kind,
      digest,
      ...(revision && { revision }),
    })),
    charter: charter ?? null,
    release_gate: gate ?? null,
    failure_modes: charter?.failure_modes ?? (await readFailureModes(db, orgId)),
    ...(simulator && { simulator: freezeSimulator(simulator) }),
  };
  return { plan, review, cases, gaps, datasetVersion };
}

function readGate({ release_gate, charter }: PlanRequest): ReleaseGate | undefined {
  if (!release_gate) return undefined;
  const read = readReleaseGate({ release_gate }, charter);
  if (!read.ok) throw invalidFields(read.issues);
  return read.value;
}

async function loadGraders(
  db: Transaction,
  orgId: string,
  named: NonNullable<PlanRequest["evaluators"]>,
  isGated: boolean,
): Promise<Grader[]> {
  const graders: Grader[] = [];
  for (const [index, entry] of named.entries()) {
    const field = `evaluators[${index}]`;
    const { name, version: number } = typeof entry === "string" ? { name: entry, version: undefined } : entry;
    if (graders.some((grader) => grader.name === name)) throw invalidField(field, "issue.named_twice", { name });
    const { evaluator, version } = await loadVersion(db, orgId, name, number);
    refuseIdle(evaluator);
    refuseDiscarded({ evaluator, version });
    // Otherwise an unreviewed draft could pass a release gate, bypassing four_eyes.
    if (isGated && (await db.evaluatorApproval.count({ where: { version: { id: version.id } } })) === 0)
      throw invalidField(field, "issue.draft_grader", { number: version.number, name });
    const definition = definitionOf(version);
    const revision = can(definition, "awaitScorer") ? definition.revision : undefined;
    graders.push({ ...describeGrader(name, definition), version: version.number, digest: version.digest, revision });
  }
  return graders;
}
