import type { Unit } from "@crivo/core/evaluators/unit";
import type { StepFacts } from "@crivo/core/gate/steps";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRow, type Sql, sql } from "#platform/database/sql";

/** The newest stand for the rest, so that the time doesn't grow with traffic. */
const MOST_SEARCHES = 10_000;

/** For `evaluations e`: the row of `executions` that was sampled for it. A step is sampled with its run. */
export function runOfEvaluation(unit: Unit): Sql {
  return unit === "step" ? sql`(SELECT source_ids[1] FROM executions WHERE id = e.execution_id)` : sql`e.execution_id`;
}

/** Of the newest of an agent's runs that meet `where` (on `step_searches`) and that this version has read. */
export function countSearched(
  db: Transaction,
  { evaluatorVersionId, agentId }: { evaluatorVersionId: string; agentId: string },
  where: Sql = sql`true`,
): Promise<StepFacts> {
  return queryRow(db, z.object({ runs: z.int(), runs_without: z.int(), found: z.int() }))`
    SELECT count(*)::int AS runs, count(*) FILTER (WHERE step_ids = '{}')::int AS runs_without,
           coalesce(sum(cardinality(step_ids)), 0)::int AS found
    FROM (
      SELECT step_ids FROM step_searches
      WHERE evaluator_version_id = ${evaluatorVersionId}::uuid AND agent_id = ${agentId}::uuid AND ${where}
      ORDER BY received_at DESC, execution_id DESC LIMIT ${MOST_SEARCHES}
    ) newest`;
}
