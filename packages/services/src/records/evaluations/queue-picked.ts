import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { sql } from "#platform/database/sql";
import { sampledRow } from "#records/sampling/sample-executions";
import { type Assignment, queueEvaluations } from "./queue-evaluations.ts";

/** An execution that a person chose, rather than a sample. */
export const pickedRow = sampledRow.extend({ agent_id: z.string() });
export type PickedExecution = z.output<typeof pickedRow>;

/** The columns that make a `pickedRow` of `executions x`. */
export const PICKED_COLUMNS = sql`
  x.id::text AS execution_id, x.external_id, x.agent_id, x.agent_version_id, x.environment, x.received_at,
  'manual' AS entry_path, NULL::float8 AS rate, NULL::float8 AS sample_value`;

/** Gives how many were new to this version. */
export async function queuePicked(
  tx: Transaction,
  { evaluator, version }: Pick<Assignment, "evaluator" | "version">,
  picked: PickedExecution[],
  now: Date,
): Promise<number> {
  let count = 0;
  for (const [id, executions] of Map.groupBy(picked, ({ agent_id }) => agent_id)) {
    const agent = await tx.agent.findUniqueOrThrow({ where: { id } });
    count += await queueEvaluations(tx, { agent, evaluator, version, samplingRevisionId: null }, executions, now);
  }
  return count;
}
