import type { Transaction } from "../database/connect.ts";
import { rowsOf, sql } from "../database/sql.ts";
import { requestPolicyApplication } from "../policies/apply-policies.ts";
import type { SampledExecution } from "../sweeps/sample-executions.ts";
import type { Assignment } from "./queue-evaluations.ts";

/**
 * An execution that the sample takes counts as sampled even if someone picked it first. Otherwise picking the bad
 * runs by hand would take them out of the evidence.
 */
export async function adoptIntoSample(
  tx: Transaction,
  { evaluator, version, samplingRevisionId }: Assignment,
  taken: SampledExecution[],
): Promise<void> {
  const sample = taken.filter(({ entry_path }) => entry_path === "always" || entry_path === "sampled");
  const adopted = await tx.$executeRaw`
    WITH picked AS MATERIALIZED (
      SELECT e.id, r.entry_path, r.rate, r.sample_value
      FROM ${rowsOf(sample, sql`r`, sql`execution_id bigint, entry_path text, rate float8, sample_value float8`)}
      JOIN evaluations e ON e.execution_id = r.execution_id AND e.evaluator_version_id = ${version.id}::uuid
      WHERE e.entry_path IN ('manual', 'signal') ORDER BY e.id FOR UPDATE OF e
    )
    UPDATE evaluations e SET entry_path = picked.entry_path, rate = picked.rate, sample_value = picked.sample_value,
                             sampling_revision_id = ${samplingRevisionId}::uuid
    FROM picked WHERE e.id = picked.id`;
  // Their scores are now evidence, and may be older than a policy or than the version's approval.
  if (adopted > 0 && version.id === evaluator.current_version_id) await requestPolicyApplication(tx, [evaluator.id]);
}
