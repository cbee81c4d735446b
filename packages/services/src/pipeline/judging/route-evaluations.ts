import { entryPathSchema, evaluationStatusSchema } from "@crivo/core/evaluations/evaluation";
import { scoresSchema } from "@crivo/core/evaluators/measure";
import { routeEvaluation } from "@crivo/core/review/route-evaluation";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRow, queryRows, rowsOf, sql } from "#platform/database/sql";
import { loadScales } from "#records/evaluators/stored-evaluator";
import { parseQueue, type StoredQueue } from "#records/labels/stored-queue";

const routableRow = z.object({
  id: z.string(),
  execution_id: z.string(),
  agent_id: z.string(),
  evaluator_id: z.string(),
  evaluator_version_id: z.string(),
  entry_path: entryPathSchema,
  rate: z.number().nullable(),
  status: evaluationStatusSchema,
  scores: scoresSchema.nullable(),
  confidence: z.number().nullable(),
  retried_by_sweeps: z.boolean(),
  external_id: z.string(),
  holdout: z.boolean(),
  agent_risk: z.string().nullable(),
  has_alert: z.boolean(),
  is_disputed: z.boolean(),
  split: z.boolean().nullable(),
});

/** Routes evaluations to their evaluators' review queues, once their breaches are stored. */
export async function routeToQueues(
  tx: Transaction,
  evaluations: { id: string; evaluator_id: string }[],
  now: Date,
): Promise<void> {
  const byEvaluator = Map.groupBy(evaluations, ({ evaluator_id }) => evaluator_id);
  const queues = await tx.reviewQueue.findMany({
    where: { evaluator_id: { in: [...byEvaluator.keys()] }, retired_at: null, asked_at: null },
    orderBy: { id: "asc" },
  });
  for (const queue of queues) {
    const ids = byEvaluator.get(queue.evaluator_id)?.map(({ id }) => id) ?? [];
    await routeToQueue(tx, parseQueue(queue), ids, now);
  }
}

/** Gives how many items are new. A queue holds an execution once: when it comes again, it only gains reasons. */
export async function routeToQueue(
  tx: Transaction,
  queue: StoredQueue,
  ids: string[],
  now: Date,
  toppedUpTo?: number,
): Promise<number> {
  const rows = await queryRows(tx, routableRow)`
    SELECT DISTINCT ON (e.execution_id)
           e.id, e.execution_id::text, e.agent_id, e.evaluator_id, e.evaluator_version_id, e.entry_path, e.rate, e.status,
           e.scores, e.confidence, e.split, e.retried_by_sweeps, x.external_id, x.holdout, agent.risk AS agent_risk,
           EXISTS (SELECT FROM breaches WHERE evaluation_id = e.id AND (action <> 'log' OR policies @> '[{"risk": true}]')) AS has_alert,
           EXISTS (SELECT FROM disputes WHERE evaluation_id = e.id) AS is_disputed
    FROM evaluations e JOIN executions x ON x.id = e.execution_id JOIN agents agent ON agent.id = e.agent_id
    WHERE e.id = ANY(${ids}::uuid[]) AND e.status <> 'queued' AND NOT e.superseded AND x.erased_at IS NULL
      AND (SELECT erased_at FROM executions WHERE id = e.baseline_execution_id) IS NULL
    ORDER BY e.execution_id, e.id DESC`;
  const measures = await loadScales(tx, rows);
  const items = rows.flatMap((row) => {
    const routing = routeEvaluation(queue, measures.get(row.evaluator_version_id) ?? [], row, toppedUpTo);
    const { id: evaluation_id, execution_id, agent_id, holdout } = row;
    return routing.reasons.length ? [{ id: uuid(), evaluation_id, execution_id, agent_id, holdout, ...routing }] : [];
  });
  if (items.length === 0) return 0;

  const columns = sql`id uuid, evaluation_id uuid, execution_id bigint, agent_id uuid, holdout boolean, reasons text[], probability float8, position float8`;
  const { added } = await queryRow(tx, z.object({ added: z.int() }))`
    WITH given AS MATERIALIZED (SELECT * FROM ${rowsOf(items, sql`given`, columns)}), stored AS (
      INSERT INTO review_items AS item
        (id, evaluation_id, execution_id, agent_id, holdout, reasons, probability, position, queue_id, reviewers, status, created_at)
      SELECT *, ${queue.id}::uuid, ${queue.settings.reviewers}::int, 'open', ${now}::timestamptz FROM given ORDER BY execution_id
      ON CONFLICT (queue_id, execution_id) DO UPDATE
      SET reasons = ARRAY(SELECT DISTINCT unnest(item.reasons || excluded.reasons) ORDER BY 1),
          probability = greatest(item.probability, excluded.probability), position = least(item.position, excluded.position)
      WHERE NOT item.reasons @> excluded.reasons OR item.probability < excluded.probability
      RETURNING id
    )
    SELECT count(*)::int AS added FROM stored JOIN given USING (id)`;
  return added;
}
