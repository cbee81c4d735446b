import type { Execution } from "@crivo/core/executions/execution";
import { type Sql, uncheckedRows } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { readPayloads } from "./read-payloads.ts";

/** The contents of the newest executions that meet `where` and still have any. */
export async function loadRecentExecutions(
  { db, orgId }: Context,
  where: Sql,
  limit: number = 20,
): Promise<Execution[]> {
  const rows = await uncheckedRows<{ id: bigint }[]>(db)`
    SELECT x.id FROM executions x WHERE ${where} AND x.erased_at IS NULL ORDER BY x.id DESC LIMIT ${limit}`;
  const ids = rows.map(({ id }) => id);
  const payloads = await readPayloads(db, orgId, ids);
  return ids.flatMap((id) => payloads.get(id) ?? []);
}
