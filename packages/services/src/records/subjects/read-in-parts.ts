import type { Execution } from "@crivo/core/executions/execution";
import type { Transaction } from "#platform/database/connect";
import { execute, rowsOf, type Sql, sql } from "#platform/database/sql";
import { readPayloads } from "#records/executions/read-payloads";

/** Bounds the memory of a sweep's step. */
export const PART_BYTES = 16 * 2 ** 20;

/** The size of the payloads of these rows of `executions` (a bigint array). */
export function bytesOf(ids: Sql): Sql {
  return sql`(SELECT coalesce(sum(octet_length(content)), 0)::float8 FROM execution_payloads WHERE execution_id = ANY(${ids}))`;
}

/** Gives the rows a few at a time, with the payloads that they are made from. */
export async function* readInParts<Row extends { source_ids: bigint[]; bytes: number }>(
  tx: Transaction,
  orgId: string,
  rows: readonly Row[],
): AsyncGenerator<[Row[], Map<bigint, Execution>]> {
  let bytes = 0;
  const parts = Map.groupBy(rows, (row) => {
    bytes += row.bytes;
    return Math.floor(bytes / PART_BYTES);
  });
  for (const part of parts.values()) {
    const ids = part.flatMap(({ source_ids }) => source_ids);
    yield [part, await readPayloads(tx, orgId, ids)];
  }
}

/** The lock makes an erasure either wait and then find the content, or come first and keep it from being written. */
export async function storeContents(tx: Transaction, contents: { id: string; content: string }[]): Promise<void> {
  if (contents.length === 0) return;
  await execute(tx)`
    INSERT INTO execution_payloads (execution_id, content)
    SELECT x.id, given.content FROM ${rowsOf(contents, sql`given`, sql`id bigint, content text`)}
    JOIN executions x ON x.id = given.id AND x.erased_at IS NULL FOR SHARE OF x
    ON CONFLICT DO NOTHING`;
}
