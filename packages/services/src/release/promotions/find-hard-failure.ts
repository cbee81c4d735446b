import { readScore } from "@crivo/core/evaluators/measure";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryColumn, queryRows, sql } from "#platform/database/sql";
import { IS_LIVE } from "#records/evaluations/traffic";
import { WAITING_LABELS } from "#records/labels/gold-labels";
import { testedScore } from "#records/labels/label-scores";
import type { StoredRollout } from "#records/releases/stored-rollout";
import type { Stop } from "./end-rollout.ts";
import type { LiveMetric } from "./load-metrics.ts";

const reportRow = z.object({ external_id: z.string(), hard_failures: z.array(z.string()) });

/** One probe of a small index. */
export async function findReportedFailure(db: Transaction, rollout: StoredRollout): Promise<Stop | null> {
  const { environment, candidate_version_id, started_at } = rollout;
  const [reported] = await queryRows(db, reportRow)`
    SELECT external_id, hard_failures FROM executions
    WHERE hard_failures <> '{}' AND agent_version_id = ${candidate_version_id}::uuid AND received_at >= ${started_at}
      AND environment = ${environment.name} AND experiment_id IS NULL
    ORDER BY received_at LIMIT 1`;
  if (!reported) return null;
  const message = phrase("stop.reported", { run: reported.external_id, failure: reported.hard_failures[0] });
  return { cause: "hard_failure", message, execution_id: reported.external_id };
}

export async function findScoredFailure(
  db: Transaction,
  rollout: StoredRollout,
  metrics: LiveMetric[],
): Promise<Stop | null> {
  const { environment, candidate_version_id, started_at } = rollout;
  // By a replaced version too, which may have been judging the run when it was replaced.
  const sources = metrics.flatMap(({ metric, sources }) => sources.map((source) => ({ metric, ...source })));
  for (const { metric, id, measure, unit } of sources) {
    if (!measure.hard_failure?.length) continue;
    const values = measure.hard_failure.map((value) => readScore(measure, value));
    const isOwn = sql`e.agent_version_id = ${candidate_version_id}::uuid`;
    // A conversation binds each version that it crossed, and a later turn does not undo what it held.
    const binds =
      unit === "conversation"
        ? sql`(${isOwn} OR ${candidate_version_id}::uuid = ANY(e.crossed_version_ids)) AND e.entry_path <> 'experiment' AND e.past_opinion = 0`
        : sql`${isOwn} AND ${IS_LIVE}`;
    const [run] = await queryColumn(db, z.string())`
      SELECT x.external_id FROM evaluations e JOIN executions x ON x.id = e.execution_id
      WHERE e.agent_id = ${rollout.agent_id}::uuid AND e.evaluator_version_id = ${id}::uuid
        AND ${binds} AND e.received_at >= ${started_at} AND e.environment = ${environment.name}
        AND (${JSON.stringify(values)}::jsonb @> ${testedScore(measure.name)} OR e.execution_id IN (
          SELECT execution_id FROM ${WAITING_LABELS} waiting
          WHERE waiting.evaluator_id = (SELECT evaluator_id FROM evaluator_versions WHERE id = ${id}::uuid)
            AND waiting.measure = ${measure.name} AND ${JSON.stringify(values)}::jsonb @> waiting.value
        ))
      LIMIT 1`;
    if (run === undefined) continue;
    const message = phrase("stop.scored", { evaluator: metric.evaluator, measure: measure.name, run });
    return { cause: "hard_failure", message, metric, execution_id: run };
  }
  return null;
}
