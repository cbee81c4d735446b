import { planRuns } from "@crivo/core/datasets/case";
import { outlineMultiTurn } from "@crivo/core/executions/multi-turn";
import { addWarnings } from "@crivo/core/experiments/review-plan";
import { digestOf } from "@crivo/core/values/digest";
import { reasonSchema } from "@crivo/core/values/text";
import { phrase } from "@crivo/core/wording/phrase";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import { closeStaleRequests } from "#governance/changes/close-stale-requests";
import { mustPlanWait } from "#governance/changes/plans";
import { recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { lockAgents, shareGovernance } from "#platform/database/locks";
import { transactOrRehearse } from "#platform/database/rehearse";
import { execute, rowsOf, sql } from "#platform/database/sql";
import { serviceError } from "#platform/errors";
import { authorizeAgent, noteBy, signatureOf } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { flagSchema } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { registerVersions } from "#records/agents/register-versions";
import { findMovedCases, recordHoldoutUse } from "#records/datasets/holdout";
import { loadCases } from "#records/datasets/stored-dataset";
import { outlineCase } from "#records/releases/outlines";
import {
  datasetVersionOf,
  experimentIdField,
  loadExperiment,
  loadExperiments,
  lockExperiment,
  type StoredExperiment,
} from "#records/releases/stored-experiment";
import { type DrawnPlan, drawUpPlan, planRequestSchema } from "./draw-up-plan.ts";
import { warnOfUnprovable } from "./measure-judges.ts";
import { readProgress } from "./progress.ts";
import { experimentView, toExperimentView } from "./read-experiments.ts";
import { refuseTooManyRuns, warnOfShutGates } from "./read-release-facts.ts";
import { readResult } from "./read-result.ts";

export const registerExperiment = defineUseCase({
  summary: "Register an experiment, which freezes its plan before the first run",
  permission: "configure",
  input: planRequestSchema.extend({
    dry_run: flagSchema
      .default(false)
      .describe("Give the same answer, with the plan's review, and store nothing. Its id names nothing."),
  }),
  output: experimentView,
  async run(ctx, { dry_run, ...request }) {
    const { agent, baseline, candidate } = request;
    authorizeAgent(ctx.actor, agent);
    return transactOrRehearse(ctx.db, dry_run, async (tx) => {
      await shareGovernance(tx, ctx.orgId);
      const drawn = await drawUpPlan(tx, ctx.orgId, request);
      const { plan, review, cases, datasetVersion } = drawn;
      const names = [baseline, candidate].map((version) => ({ agent, version }));
      const known = (await registerVersions(tx, ctx.orgId, names)).get(agent);
      const [baseline_version_id, candidate_version_id] = names.map(({ version }) => known?.versionIds.get(version));
      if (!known || !baseline_version_id || !candidate_version_id)
        throw new Error("a version that was just registered is missing");
      // Under this lock, a promotion either commits before the experiment is registered or sees it.
      await lockAgents(tx, [known.id]);

      const digest = digestOf(plan);
      const case_outlines = JSON.stringify(cases.map(outlineCase));
      // The digest alone would miss a case that has been erased since.
      const twin = await findUnstarted(tx, ctx, { agent_id: known.id, digest, case_outlines });
      if (twin) return twin;

      const id = uuid();
      const subject = { id: candidate_version_id, agent_id: known.id };
      const judged = { org_id: ctx.orgId, agent_id: known.id, candidate_version_id, plan };
      addWarnings(review, ...(await warnOfUnprovable(tx, judged, cases)));
      addWarnings(review, ...(await warnOfShutGates(tx, ctx.orgId, subject, { id, digest, plan, review })));
      if (plan.release_gate && (await askToApprove(tx, ctx, id, candidate_version_id, drawn)))
        addWarnings(review, phrase("plan.four_eyes"));
      await tx.experiment.createMany({
        data: {
          id,
          org_id: ctx.orgId,
          agent_id: known.id,
          baseline_version_id,
          candidate_version_id,
          dataset_id: datasetVersion.dataset_id,
          plan: JSON.stringify(plan),
          digest,
          review,
          case_outlines,
          created_by: signatureOf(ctx.actor),
          created_at: ctx.now(),
        },
      });
      // The versions take turns, so that whatever drifts while they run touches both alike.
      const runs = cases
        .flatMap((one) => planRuns(one, plan.trials))
        .flatMap((run) => [false, true].map((is_candidate) => ({ ...run, is_candidate })))
        .map((run, index) => ({ ...run, position: index + 1 }));
      await execute(tx)`
        INSERT INTO experiment_runs (experiment_id, position, is_candidate, case_id, trial)
        SELECT ${id}::uuid, * FROM ${rowsOf(runs, sql`run`, sql`"position" int, is_candidate boolean, case_id text, trial int`)}`;
      await refuseTooManyRuns(tx, subject);
      // An older version of the dataset is another way to run a holdout case.
      const moved = await findMovedCases(tx, datasetVersion);
      if (cases.some((one) => one.split === "holdout" || moved.has(one.id)))
        await recordHoldoutUse(tx, ctx, datasetVersion, id);
      await recordAudit(tx, ctx, { action: "experiment.registered", subject: id, after: { ...plan, digest } });
      const progress = { planned: runs.length, received: 0, graded: 0, grader_errors: 0 };
      return toExperimentView(await loadExperiment(tx, ctx, id), progress);
    });
  },
});

/** A second experiment with the plan of one that has no run yet could only use the holdout again and hold the gate. */
async function findUnstarted(
  tx: Transaction,
  ctx: Context,
  like: { agent_id: string; digest: string; case_outlines: string },
): Promise<z.output<typeof experimentView> | undefined> {
  const same = await tx.experiment.findMany({ where: { org_id: ctx.orgId, ...like }, select: { id: true } });
  for (const { id } of same) {
    const view = toExperimentView(await loadExperiment(tx, ctx, id), await readProgress(tx, id));
    if (view.status === "registered") return view;
  }
  return undefined;
}

/** A version's digest stays the same when a case of it is erased, so the gaps are part of what is approved. */
async function askToApprove(
  tx: Transaction,
  ctx: Context,
  id: string,
  candidate_version_id: string,
  { plan: { name: _, agent, baseline, candidate, ...plan }, cases, gaps }: DrawnPlan,
): Promise<boolean> {
  const earlier = await loadExperiments(tx, { where: { candidate_version_id } });
  const isFirstTry = earlier.every((one) => !one.plan.release_gate);
  const sizes = plan.splits.map((split) => [split, cases.filter((one) => one.split === split).length]);
  return mustPlanWait(tx, ctx, {
    kind: "experiment",
    id,
    agent,
    baseline,
    candidate,
    isFirstTry,
    summary: phrase("change.experiment", {
      first: isFirstTry,
      number: plan.dataset_version,
      dataset: plan.dataset,
      agent,
      candidate,
    }),
    plan: { ...plan, cases: Object.fromEntries(sizes), erased_cases: gaps },
  });
}

/** It lacks a run of an erased case, so it can never finish. One that has found a failure goes on holding the gate. */
async function isStranded(tx: Transaction, experiment: StoredExperiment): Promise<boolean> {
  const open = await tx.experimentRun.findMany({ where: { experiment_id: experiment.id, execution_id: null } });
  const ids = [...new Set(open.map(({ case_id }) => case_id))];
  if (ids.length === 0 || (await loadCases(tx, datasetVersionOf(experiment), { ids })).length === ids.length)
    return false;
  const { criteria = [] } = (await readResult(tx, experiment, false)).analysis;
  return criteria.every(({ verdict }) => verdict !== "fail");
}

/** A simulator that never spoke, as with a misspelt model, has let nobody see a result. */
async function hasAgentSpoken(tx: Transaction, id: string, received: number): Promise<boolean> {
  const stopped = await tx.experimentRun.findMany({ where: { experiment_id: id, is_interrupted: true } });
  return stopped.filter(({ outline }) => outlineMultiTurn(JSON.parse(outline ?? "{}"))?.turns === 0).length < received;
}

export const cancelExperiment = defineUseCase({
  summary: "Cancel an experiment that has no runs yet, so that it stops holding the promotion gate",
  permission: "configure",
  input: z.strictObject({ ...experimentIdField, reason: reasonSchema }),
  output: experimentView,
  run: (ctx, { id, reason }) =>
    ctx.db.$transaction(async (tx) => {
      await lockExperiment(tx, id);
      const experiment = await loadExperiment(tx, ctx, id);
      const progress = await readProgress(tx, id);
      if ((await hasAgentSpoken(tx, id, progress.received)) && !(await isStranded(tx, experiment))) {
        throw serviceError("experiment_started", { id });
      }
      if (experiment.cancellation) return toExperimentView(experiment, progress);
      const cancellation = noteBy(ctx, reason);
      await tx.experiment.updateMany({ where: { id }, data: { cancellation } });
      await recordAudit(tx, ctx, { action: "experiment.cancelled", subject: experiment.id, after: { reason } });
      await closeStaleRequests(tx, ctx, { kind: "experiment", name: experiment.plan.agent });
      return toExperimentView({ ...experiment, cancellation }, progress);
    }),
});
