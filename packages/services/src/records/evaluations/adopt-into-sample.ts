import { BY_CHANCE } from "@crivo/core/sampling/widen";
import type { Transaction } from "#platform/database/connect";
import { execute, hasRows, rowsOf, sql } from "#platform/database/sql";
import { requestBoundChecks, requestPolicyApplication } from "#records/evaluators/stored-policies";
import type { SampledExecution } from "#records/sampling/sample-executions";
import type { Assignment } from "./queue-evaluations.ts";

/**
 * An evaluation that exists already takes the path and the rate of a decision that gives its run a greater chance, as
 * `widestOf` has it. Otherwise picking the bad runs by hand would take them out of the evidence, and the first runs
 * of a sample that grew would weigh more than the rest.
 */
export async function adoptIntoSample(
  tx: Transaction,
  { agent, evaluator, version, samplingRevisionId }: Assignment,
  taken: SampledExecution[],
): Promise<void> {
  const ranks = sql`${BY_CHANCE}::text[]`;
  const adopted = await execute(tx)`
    WITH picked AS MATERIALIZED (
      SELECT e.id, r.entry_path, r.rate, r.sample_value
      FROM ${rowsOf(taken, sql`r`, sql`execution_id bigint, entry_path text, rate float8, sample_value float8`)}
      JOIN evaluations e ON e.execution_id = r.execution_id AND e.evaluator_version_id = ${version.id}::uuid AND e.past_opinion = 0
      WHERE (array_position(${ranks}, r.entry_path), r.rate) > (coalesce(array_position(${ranks}, e.entry_path), 0), e.rate)
      ORDER BY e.id FOR UPDATE OF e
    )
    UPDATE evaluations e SET entry_path = picked.entry_path, rate = picked.rate, sample_value = picked.sample_value,
                             sampling_revision_id = ${samplingRevisionId}::uuid
    FROM picked WHERE e.id = picked.id`;
  if (adopted === 0 || version.id !== evaluator.current_version_id) return;
  // Their scores have been tested one by one, but not in the bounds and windows that they now join.
  const versionIds = [...new Set(taken.map(({ agent_version_id }) => agent_version_id))];
  await requestBoundChecks(
    tx,
    versionIds.map((agent_version_id) => ({ evaluator_id: evaluator.id, agent_id: agent.id, agent_version_id })),
  );
  const isWindowed = await hasRows(tx)`
    SELECT id FROM policies WHERE evaluator_id = ${evaluator.id}::uuid AND retired_at IS NULL AND rule -> 'over' IS NOT NULL`;
  if (isWindowed) await requestPolicyApplication(tx, [evaluator.id]);
}
