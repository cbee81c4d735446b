import type { Execution } from "@crivo/core/executions/execution";
import { z } from "zod";
import { queryColumn, type Sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { readPayloads } from "./read-payloads.ts";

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
