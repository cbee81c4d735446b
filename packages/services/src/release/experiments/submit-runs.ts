import { caseForTrial } from "@crivo/core/datasets/case";
import { scriptOf } from "@crivo/core/datasets/script";
import { executionSchema, MAX_EXECUTIONS_PER_REQUEST } from "@crivo/core/executions/execution";
import { issueAt } from "@crivo/core/values/issues";
import { wordingField } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { transactInBulk } from "#platform/database/bulk";
import type { Transaction } from "#platform/database/connect";
import { shareGovernance } from "#platform/database/locks";
import { refuseBatch } from "#platform/errors";
import { authorize } from "#platform/use-cases/actor";
import { flagSchema } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { loadCases } from "#records/datasets/stored-dataset";
import { wakeJudges } from "#records/evaluations/wake-judges";
import { loadMasker } from "#records/privacy/masking-rules";
import {
  datasetVersionOf,
  experimentIdField,
  loadExperiment,
  lockExperiment,
  refuseCancelled,
  type StoredExperiment,
} from "#records/releases/stored-experiment";
import { checkRuns, type RunError, type SentRun } from "./check-runs.ts";
import { type PlacedRun, storeRuns } from "./store-runs.ts";

// Each run is checked by itself, so that `partial` can keep the good ones. This only describes them.
const { $schema: _, ...describedRun } = z.toJSONSchema(
  executionSchema.partial({ id: true, agent: true }).required({ version: true, case_id: true }),
  { io: "input" },
);

export const submitRuns = defineUseCase({
  summary: "Send runs of an experiment, each with its version, case_id and trial. A key needs the scope ingest too",
  permission: "experiments:run",
  input: z.strictObject({
    ...experimentIdField,
    runs: z
      .array(z.unknown().meta(describedRun as z.GlobalMeta))
      .max(MAX_EXECUTIONS_PER_REQUEST, `must hold ${MAX_EXECUTIONS_PER_REQUEST} runs at most`),
    partial: flagSchema
      .default(false)
      .describe("Store the good runs and list the others, instead of refusing the batch."),
  }),
  output: z.object({
    accepted: z.int(),
    duplicates: z.int(),
    errors: z.array(
      z.object({ index: z.int(), code: z.string(), field: z.string(), message: z.string(), ...wordingField }),
    ),
  }),
  async run(ctx, { id, runs, partial }) {
    authorize(ctx.actor, "executions:write");
    const checked = checkRuns((await loadExperiment(ctx.db, ctx, id)).plan, runs, await loadMasker(ctx.db, ctx.orgId));
    const outcome = await transactInBulk(ctx.db, async (tx) => {
      // So that an erasure of a case either comes first or finds these runs.
      await shareGovernance(tx, ctx.orgId);
      await lockExperiment(tx, id);
      const experiment = await loadExperiment(tx, ctx, id);
      refuseCancelled(experiment);
      const { fresh, duplicates, errors: misplaced } = await place(tx, experiment, checked.sent);
      const errors = [...checked.errors, ...misplaced].sort((a, b) => a.index - b.index);
      const key = errors.some(({ code }) => code === "conflict") ? "run_conflict" : "invalid_runs";
      if (errors.length > 0 && !partial) throw refuseBatch(key, "run", errors);
      if (fresh.length > 0) await storeRuns(tx, experiment, fresh, ctx.now());
      return { accepted: fresh.length, duplicates, errors };
    });
    await wakeJudges(ctx, ctx.orgId);
    return outcome;
  },
});

async function place(
  tx: Transaction,
  experiment: StoredExperiment,
  sent: SentRun[],
): Promise<{ fresh: PlacedRun[]; duplicates: number; errors: RunError[] }> {
  const { id, plan } = experiment;
  const planned = await tx.experimentRun.findMany({
    where: { experiment_id: id, case_id: { in: sent.map(({ case_id }) => case_id) } },
    omit: { outline: true },
  });
  const byCase = Map.groupBy(planned, ({ case_id }) => case_id);
  const cases = await loadCases(tx, datasetVersionOf(experiment), { ids: [...byCase.keys()] });
  const byId = new Map(cases.map((one) => [one.id, one]));
  const isConversation = ({ case_id, trial }: SentRun): boolean => {
    const given = byId.get(case_id);
    return given !== undefined && scriptOf(caseForTrial(given, trial, plan.trials)) !== undefined;
  };
  const fresh: PlacedRun[] = [];
  const errors: RunError[] = [];
  for (const run of sent) {
    const { index, version, case_id, trial, digest } = run;
    const trials = byCase.get(case_id)?.filter(({ is_candidate }) => is_candidate === (version === plan.candidate));
    const slot = trials?.find((one) => one.trial === trial);
    if (!trials) {
      errors.push({ index, code: "unplanned", ...issueAt("case_id", "issue.unplanned_case", { case_id }) });
    } else if (!slot) {
      errors.push({ index, code: "unplanned", ...issueAt("trial", "issue.trial_range", { most: trials.length }) });
    } else if (slot.digest === null && isConversation(run)) {
      errors.push({ index, code: "invalid", ...issueAt("case_id", "run.is_conversation") });
    } else if (slot.digest === null) {
      slot.digest = digest;
      fresh.push({ ...run, position: slot.position });
    } else if (slot.digest !== digest) {
      const conflict = { trial, case_id, version, in_batch: slot.execution_id === null };
      errors.push({ index, code: "conflict", ...issueAt("", "issue.run_conflict", conflict) });
    }
  }
  return { fresh, duplicates: sent.length - fresh.length - errors.length, errors };
}
