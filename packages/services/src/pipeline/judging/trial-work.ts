import { can } from "@crivo/core/evaluators/kinds";
import { voteSchema } from "@crivo/core/panels/vote";
import { z } from "zod";
import { hasRows, queryRows, sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { readPayloads } from "#records/executions/read-payloads";
import { memoryEpochOf } from "#records/memories/open-index";
import { commitTrials } from "./commit-trials.ts";
import { runnerOf } from "./kinds.ts";
import type { ProviderWork, Task } from "./provider-dispatcher.ts";
import { judgedRow, type WaitingEvaluation } from "./waiting-evaluations.ts";

/**
 * Adds the workbenches' trials to a provider's work, so that one dispatcher holds both to its limits. Trials get up to
 * half of each load while evaluations wait: neither a backlog nor a workbench holds the other up for long.
 */
export function withTrials(services: Services, providerId: string, work: ProviderWork): ProviderWork {
  const trialIds = new Set<string>();
  async function load(except: string[], limit: number): Promise<Task[]> {
    const tasks = await loadTrials(services, providerId, except, limit);
    for (const { id } of tasks) trialIds.add(id);
    return tasks;
  }
  return {
    ...work,
    async load(except, limit) {
      const half = Math.floor(limit / 2);
      const trials = await load(except, half);
      const tasks = [...(await work.load(except, limit - trials.length)), ...trials];
      if (trials.length < half || tasks.length === limit) return tasks;
      return [...tasks, ...(await load([...except, ...trials.map(({ id }) => id)], limit - tasks.length))];
    },
    async commit(judge, judgments) {
      const { trials, others } = Object.groupBy(judgments, (one) =>
        trialIds.has(one.evaluation.id) ? "trials" : "others",
      );
      if (others) await work.commit(judge, others);
      if (trials) await commitTrials(services, judge.provider, trials);
    },
  };
}

const trialRow = judgedRow.omit({ entry_path: true }).extend({
  org_id: z.string(),
  execution_id: z.bigint(),
  definition: z.unknown(),
  votes: z.array(voteSchema).nullable(),
  replies: z.array(z.string()),
});

/** A trial is judged as an evaluation is, a call at a time. They go run by run, so that the grid fills row by row. */
async function loadTrials(services: Services, providerId: string, except: string[], limit: number): Promise<Task[]> {
  const { db } = services;
  const rows = await queryRows(db, trialRow)`
    SELECT trial.id, trial.votes, trial.replies, trial.transient_failures, trial.invalid_replies, variant.definition,
           variant.id AS evaluator_version_id, variant.evaluator_id, (SELECT name FROM evaluators WHERE id = variant.evaluator_id) AS evaluator,
           x.id AS execution_id, x.org_id, x.external_id, x.unit, x.erased_at IS NOT NULL AS is_erased, x.agent_id, x.agent_version_id, x.environment,
           (SELECT name FROM agents WHERE id = x.agent_id) AS agent, ${memoryEpochOf(sql`x.org_id`)} AS memory_epoch
    FROM (
      SELECT * FROM trials
      WHERE provider_id = ${providerId}::uuid AND status = 'queued' AND id <> ALL(${except}::uuid[])
        AND (not_before IS NULL OR not_before <= ${services.now()}::timestamptz)
      ORDER BY pinned_run_id, variant_id LIMIT ${limit}
    ) trial
    JOIN variants variant ON variant.id = trial.variant_id JOIN pinned_runs pin ON pin.id = trial.pinned_run_id
    JOIN executions x ON x.id = pin.execution_id ORDER BY pin.id, variant.id`;
  if (!rows[0]) return [];
  const ids = rows.map(({ execution_id }) => execution_id);
  const payloads = await readPayloads(db, rows[0].org_id, ids);

  return rows.map(({ org_id, execution_id, definition: stored, votes, replies, ...trial }) => {
    const definition = definitionOf({ definition: stored });
    if (!can(definition, "callModel")) throw new Error(`trial ${trial.id} calls no model, and has a provider`);
    const execution = payloads.get(execution_id);
    const waiting: WaitingEvaluation = {
      ...trial,
      entry_path: "manual",
      stored_prompt: null,
      payload: execution ? JSON.stringify(execution) : null,
      pair: null,
      voting: votes && { votes, attempts: replies },
    };
    // Stopped, removed or erased since it was loaded.
    const isGone = async (): Promise<boolean> =>
      !(await hasRows(db)`
        SELECT 1 FROM trials, executions x WHERE trials.id = ${trial.id}::uuid AND status = 'queued' AND x.id = ${execution_id}
          AND x.erased_at IS NULL AND ${memoryEpochOf(sql`x.org_id`)} = ${trial.memory_epoch}`);
    return {
      id: trial.id,
      call: (judge, abandon) => runnerOf(definition).judgeOnce(judge, definition, waiting, services, abandon, isGone),
    };
  });
}

/** How long until the provider's next trial may be tried; undefined if none waits. */
export async function msUntilNextTrial({ db, now }: Services, provider_id: string): Promise<number | undefined> {
  const next = await db.trial.findFirst({
    where: { provider_id, status: "queued" },
    orderBy: { not_before: { sort: "asc", nulls: "first" } },
    select: { not_before: true },
  });
  return next ? Math.max(0, Number(next.not_before ?? 0) - now().getTime()) : undefined;
}
