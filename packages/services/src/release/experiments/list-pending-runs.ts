import { type Case, caseForTrial, taskOf } from "@crivo/core/datasets/case";
import { nameSchema } from "@crivo/core/values/text";
import { hint } from "@crivo/core/values/word-issue";
import { z } from "zod";
import { invalidField } from "#platform/errors";
import { authorize } from "#platform/use-cases/actor";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { findMovedCases } from "#records/datasets/holdout";
import {
  datasetVersionOf,
  experimentIdField,
  loadExperiment,
  refuseCancelled,
} from "#records/releases/stored-experiment";
import { loadCasesToRun } from "./cases-to-run.ts";

const pendingRunView = z.object({
  version: z.string(),
  case_id: z.string(),
  trial: z.int(),
  /** All that the agent may see of the case. */
  task: z.object({
    id: z.string(),
    user_goal: z.unknown(),
    initial_state: z.unknown().optional(),
    allowed_tools: z.array(z.string()).optional(),
    variant: z.string().optional(),
  }),
});

export const listPendingRuns = defineUseCase({
  summary: "List the runs still to make, each with its task. A key needs the scope ingest too",
  permission: "experiments:run",
  input: z.strictObject({
    ...experimentIdField,
    version: nameSchema.optional().describe("Only this version's."),
    ...pageFields,
    cursor: z
      .string()
      .regex(/^\d{1,9}$/, hint("issue.cursor"))
      .optional()
      .describe("Walk by it while sending runs, since pages shift as the list shrinks."),
  }),
  output: pageOf(pendingRunView).extend({ next_cursor: z.string().nullable() }),
  async run(ctx, input) {
    const { db } = ctx;
    const { id, version, cursor } = input;
    // Refused here, before running the agent has cost anything.
    authorize(ctx.actor, "executions:write");
    const experiment = await loadExperiment(db, ctx, id);
    refuseCancelled(experiment);
    // Only an admin makes a key, but any editor could register an experiment just to read its tasks.
    if (ctx.actor.type === "user" && experiment.plan.splits.includes("holdout")) authorize(ctx.actor, "holdout:read");
    const { baseline, candidate, trials } = experiment.plan;
    if (version && version !== baseline && version !== candidate)
      throw invalidField("version", "issue.either_version", { baseline, candidate });

    const where = { experiment_id: id, execution_id: null, is_candidate: version ? version === candidate : undefined };
    const { skip, take } = rangeOf(input);
    const found = await db.experimentRun.findMany({
      where: { ...where, position: { gt: Number(cursor ?? 0) } },
      orderBy: { position: "asc" },
      skip: cursor ? 0 : skip,
      take: take + 1,
    });
    const runs = found.slice(0, take);
    if (ctx.actor.type === "user") {
      const moved = await findMovedCases(db, datasetVersionOf(experiment));
      if (runs.some(({ case_id }) => moved.has(case_id))) authorize(ctx.actor, "holdout:read");
    }
    const byId = await loadCasesToRun(db, experiment, runs);
    const data = runs.map(({ is_candidate, case_id, trial }) => ({
      version: is_candidate ? candidate : baseline,
      case_id,
      trial,
      task: taskOf(caseForTrial(byId.get(case_id) as Case, trial, trials)) as z.output<typeof pendingRunView>["task"],
    }));
    const next_cursor = found.length > take ? String(runs.at(-1)?.position) : null;
    return { ...toPage(input, data, await db.experimentRun.count({ where })), next_cursor };
  },
});
