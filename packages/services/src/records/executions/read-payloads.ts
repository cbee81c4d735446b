import type { Execution } from "@crivo/core/executions/execution";
import { maskExecution } from "@crivo/core/privacy/mask-execution";
import { parseJson } from "@crivo/core/values/json";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryColumn, type Sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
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

/** The contents of the newest executions that meet `where` and still have any. */
export async function loadRecentExecutions(
  { db, orgId }: Context,
  where: Sql,
  limit: number = 20,
): Promise<Execution[]> {
  const ids = await queryColumn(db, z.bigint())`
    SELECT x.id FROM executions x WHERE ${where} AND x.erased_at IS NULL ORDER BY x.id DESC LIMIT ${limit}`;
  const payloads = await readPayloads(db, orgId, ids);
  return ids.flatMap((id) => payloads.get(id) ?? []);
}
