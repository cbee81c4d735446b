import { type Sql, sql } from "#platform/database/sql";

/** `populationOf`, for SQL in which the evaluators table is called `evaluator`. */
export const POPULATION = sql`CASE evaluator.unit WHEN 'conversation' THEN 'conversation' ELSE 'execution' END`;

/** A condition on ingest batches or sweep batches, called `x`: they hold what this evaluator samples. */
export function isPopulationOf(evaluatorId: Sql): Sql {
  return sql`x.unit = (SELECT ${POPULATION} FROM evaluators evaluator WHERE evaluator.id = ${evaluatorId})`;
}

/** A condition on ingest batches, executions, evaluations or alerts: of this version, or of none and possibly of this one. */
export function bindsVersion(versionId: string): Sql {
  return sql`(agent_version_id = ${versionId}::uuid
    OR (agent_version_id IS NULL AND (crossed_version_ids = '{}' OR ${versionId}::uuid = ANY(crossed_version_ids))))`;
}
