import { type Case, caseForTrial, taskOf } from "@crivo/core/datasets/case";
import { scriptOf } from "@crivo/core/datasets/script";
import { nameSchema } from "@crivo/core/values/text";
import { hint } from "@crivo/core/values/word-issue";
import { z } from "zod";
import { invalidField } from "#platform/errors";
import { authorize } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { findMovedCases } from "#records/datasets/holdout";
import {
  datasetVersionOf,
  experimentIdField,
  loadExperiment,
  refuseCancelled,
  type StoredExperiment,
} from "#records/releases/stored-experiment";
import { loadCasesToRun } from "./cases-to-run.ts";
import { findResumable } from "./resumable-runs.ts";

/** All that the agent may see of a case. The last four are for a case of several turns. */
export const taskView = z.object({
  id: z.string(),
  user_goal: z.unknown().describe("In a case of several turns, the user's new message."),
  initial_state: z.unknown().optional(),
  allowed_tools: z.array(z.string()).optional(),
  variant: z.string().optional(),
  conversation_id: z.string().optional(),
  turn: z.int().optional().describe("Counts from 1."),
  messages: z.array(z.record(z.string(), z.unknown())).optional().describe("So far, the new message last."),
  environment_state: z.unknown().optional().describe("As the agent last reported it."),
});

const pendingRunView = z.object({
  version: z.string(),
  case_id: z.string(),
  trial: z.int(),
  task: taskView,
  multi_turn: z.boolean().optional().describe("If true, the task has no goal: get each turn's from the turns."),
});

export async function loadToRun(ctx: Context, id: string): Promise<StoredExperiment> {
  // Refused here, before running the agent has cost anything.
  authorize(ctx.actor, "executions:write");
  const experiment = await loadExperiment(ctx.db, ctx, id);
  refuseCancelled(experiment);
  // Only an admin makes a key, but any editor could register an experiment just to read its tasks.
  if (ctx.actor.type === "user" && experiment.plan.splits.includes("holdout")) authorize(ctx.actor, "holdout:read");
  return experiment;
}

/** For cases that have gone to the holdout since the experiment was registered. */
export async function authorizeTasks(
  { db, actor }: Context,
  experiment: StoredExperiment,
  runs: readonly { case_id: string }[],
): Promise<void> {
  if (actor.type !== "user") return;
  const moved = await findMovedCases(db, datasetVersionOf(experiment));
  if (runs.some(({ case_id }) => moved.has(case_id))) authorize(actor, "holdout:read");
}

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
    const experiment = await loadToRun(ctx, id);
    const { baseline, candidate, trials } = experiment.plan;
    if (version && version !== baseline && version !== candidate)
      throw invalidField("version", "issue.either_version", { baseline, candidate });

    const where = {
      experiment_id: id,
      is_candidate: version ? version === candidate : undefined,
      OR: [{ execution_id: null }, { position: { in: await findResumable(db, experiment) } }],
    };
    const { skip, take } = rangeOf(input);
    const found = await db.experimentRun.findMany({
      where: { ...where, position: { gt: Number(cursor ?? 0) } },
      orderBy: { position: "asc" },
      skip: cursor ? 0 : skip,
      take: take + 1,
    });
    const runs = found.slice(0, take);
    await authorizeTasks(ctx, experiment, runs);
    const byId = await loadCasesToRun(db, experiment, runs);
    const data = runs.map(({ is_candidate, case_id, trial }) => {
      const given = caseForTrial(byId.get(case_id) as Case, trial, trials);
      return {
        version: is_candidate ? candidate : baseline,
        case_id,
        trial,
        task: taskOf(given) as z.output<typeof taskView>,
        ...(scriptOf(given) && { multi_turn: true }),
      };
    });
    const next_cursor = found.length > take ? String(runs.at(-1)?.position) : null;
    return { ...toPage(input, data, await db.experimentRun.count({ where })), next_cursor };
  },
});
