import type { Execution } from "@crivo/core/executions/execution";
import { maskExecution } from "@crivo/core/privacy/mask-execution";
import { parseJson } from "@crivo/core/values/json";
import type { Transaction } from "#platform/database/connect";
import { loadMasker } from "#records/privacy/masking-rules";

/** Stored payloads were validated on their way in. */
export function parseStoredExecution(content: string): Execution {
  return parseJson(content) as Execution;
}

/** The content of these rows of `executions`, under today's masking rules. An erased one is left out. */
export async function readPayloads(db: Transaction, orgId: string, ids: bigint[]): Promise<Map<bigint, Execution>> {
  const rows = await db.executionPayload.findMany({ where: { execution_id: { in: ids } } });
  const mask = await loadMasker(db, orgId);
  return new Map(
    rows.map(({ execution_id, content }) => {
      const execution = parseStoredExecution(content);
      return [execution_id, mask ? maskExecution(mask, execution) : execution];
    }),
  );
}

export async function readPayload(db: Transaction, orgId: string, id: bigint): Promise<Execution | undefined> {
  return (await readPayloads(db, orgId, [id])).get(id);
}
