import { stepsOf } from "@crivo/core/evaluators/unit";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { findSteps } from "./find-steps.ts";

const searchRow = z.object({ run_id: z.string(), version_id: z.string(), digests: z.array(z.string()) });

/** Those of these runs whose spans would now give a current evaluator other steps. A mapping can do that and leave the run as it is. */
export async function findChangedSteps(tx: Transaction, orgId: string, runIds: bigint[]): Promise<Set<bigint>> {
  const searches = await queryRows(tx, searchRow)`
    SELECT execution_id::text AS run_id, evaluator_version_id AS version_id,
           ARRAY(SELECT encode(digest, 'hex') FROM executions WHERE id = ANY(step_ids)) AS digests
    FROM step_searches WHERE execution_id = ANY(${runIds}::bigint[]) AND evaluator_version_id IN (
      SELECT current_version_id FROM evaluators WHERE org_id = ${orgId}::uuid AND retired_at IS NULL)`;
  const changed = new Set<bigint>();
  for (const [id, own] of Map.groupBy(searches, ({ version_id }) => version_id)) {
    const selector = stepsOf(definitionOf(await tx.evaluatorVersion.findUniqueOrThrow({ where: { id } })));
    if (!selector || selector.kind === "tool") continue;
    const before = new Map(own.map(({ run_id, digests }) => [run_id, digests.sort().join()]));
    for await (const { run_id, steps } of findSteps(tx, orgId, selector, [...before.keys()])) {
      const digests = steps.map(({ digest }) => digest).sort();
      if (digests.join() !== before.get(run_id)) changed.add(BigInt(run_id));
    }
  }
  return changed;
}
