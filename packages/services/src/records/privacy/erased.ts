import { type Erasure, erasureCauseSchema } from "@crivo/core/privacy/settings";
import { DAY_MS } from "@crivo/core/time/durations";
import type { Prisma } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { hasRows, type Sql, sql } from "#platform/database/sql";
import { serviceError } from "#platform/errors";

export function toErasure(row: { erased_at: Date | null; erasure_cause: string | null }): Erasure | null {
  return row.erased_at && { at: row.erased_at.toISOString(), cause: erasureCauseSchema.parse(row.erasure_cause) };
}

/** Whether the execution with this sender's id is erased. All its revisions are, so the first will do. */
export function isErased(orgId: string, executionId: Sql): Sql {
  return sql`(
    SELECT erased_at FROM executions WHERE org_id = ${orgId}::uuid AND external_id = ${executionId} AND revision = 1 AND part = ''
  ) IS NOT NULL`;
}

/** For a use case that found no content under an id that the caller may see. */
export async function refuseErased(db: Transaction, visible: Sql, id: string): Promise<void> {
  const found = await hasRows(db)`
    SELECT 1 FROM executions x WHERE ${visible} AND x.external_id = ${id} AND x.unit = 'execution' AND x.erased_at IS NOT NULL`;
  if (found) throw serviceError("content_erased.named", { kind: "execution", id });
}

export function cutoffOf(retentionDays: number, now: Date): Date {
  return new Date(now.getTime() - retentionDays * DAY_MS);
}

/** By when they were received: a sender's own dates may be anything. */
export function expiredExecutions(orgId: string, retentionDays: number, now: Date): Prisma.ExecutionWhereInput {
  return { org_id: orgId, erased_at: null, received_at: { lt: cutoffOf(retentionDays, now) } };
}
