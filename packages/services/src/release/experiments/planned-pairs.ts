import { type Contender, canBeJudged } from "@crivo/core/pairwise/contender";
import { z } from "zod";
import type { Agent } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";
import { queueEvaluations } from "#records/evaluations/queue-evaluations";
import { PICKED_COLUMNS, pickedRow } from "#records/evaluations/queue-picked";
import type { RunOutline } from "#records/releases/outlines";
import { loadFrozenEvaluators, type StoredExperiment } from "#records/releases/stored-experiment";
import type { SampledExecution } from "#records/sampling/sample-executions";

/** An experiment's planned runs side by side, as `baseline` and `candidate`: one row for each trial of each case. */
export function pairsOf(experimentId: string): Sql {
  return sql`
    experiment_runs candidate JOIN experiment_runs baseline
      ON candidate.experiment_id = ${experimentId}::uuid AND baseline.experiment_id = ${experimentId}::uuid
      AND baseline.case_id = candidate.case_id AND baseline.trial = candidate.trial
      AND candidate.is_candidate AND NOT baseline.is_candidate`;
}

export function contenderIn(outline: string | null): Contender | undefined {
  return outline === null ? undefined : (JSON.parse(outline) as RunOutline).contender;
}

const pairRow = pickedRow.extend({ baseline_execution_id: z.string(), before: z.string(), after: z.string() });

/**
 * Queues the pairs that these new runs complete. Runs are stored under their experiment's lock, so of two that race,
 * the later always sees the earlier.
 */
export async function queuePairs(
  tx: Transaction,
  experiment: StoredExperiment,
  agent: Agent,
  caseIds: string[],
  arrived: readonly SampledExecution[],
  now: Date,
): Promise<void> {
  const judges = await loadFrozenEvaluators(tx, experiment, "pairs");
  if (judges.length === 0) return;
  const ids = arrived.map(({ execution_id }) => execution_id);
  const completed = await queryRows(tx, pairRow)`
    SELECT ${PICKED_COLUMNS}, baseline.execution_id::text AS baseline_execution_id, baseline.outline AS before, candidate.outline AS after
    FROM ${pairsOf(experiment.id)} JOIN executions x ON x.id = candidate.execution_id
    WHERE candidate.case_id = ANY(${caseIds}::text[]) AND baseline.execution_id IS NOT NULL
      AND (baseline.execution_id = ANY(${ids}::bigint[]) OR candidate.execution_id = ANY(${ids}::bigint[]))
    ORDER BY candidate.position`;
  const pairs = completed.flatMap(({ before, after, ...pair }) =>
    canBeJudged(contenderIn(before), contenderIn(after)) ? { ...pair, entry_path: "experiment" as const } : [],
  );
  for (const { evaluator, ...version } of judges)
    await queueEvaluations(tx, { agent, evaluator, version, samplingRevisionId: null }, pairs, now);
}
