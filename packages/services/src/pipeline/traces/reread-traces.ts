import { rereadOutcomesSchema } from "@crivo/core/traces/reread";
import type { Sweep } from "#generated/client";
import { recordAudit } from "#platform/audit/record-audit";
import { type BulkTransaction, transactInBulk } from "#platform/database/bulk";
import { lockTraces } from "#platform/database/locks";
import { sql } from "#platform/database/sql";
import { SYSTEM } from "#platform/use-cases/actor";
import type { Services } from "#platform/use-cases/context";
import { wakeJudges } from "#records/evaluations/wake-judges";
import { assembleBatch } from "./assemble-batch.ts";
import { assembleDueTraces, repeatSweeps } from "./assemble-traces.ts";
import { matchesFilter, rereadFilterSchema } from "./reread-filter.ts";

/** Works off an organization's rereads, oldest first. Each batch commits with the place that it has reached. */
export async function rereadTraces(
  services: Services,
  orgId: string,
  signal?: AbortSignal,
  sweep?: Sweep,
): Promise<void> {
  const { db, queue } = services;
  while (!signal?.aborted && (await db.reread.count({ where: { org_id: orgId, finished_at: null } })) > 0) {
    const sweepIds = await transactInBulk(db, (tx) => rereadBatch(services, tx, orgId, sweep));
    for (const id of sweepIds) await queue.add({ name: "sweep", sweep_id: id });
    await wakeJudges(services, orgId);
    // New traffic would otherwise wait for the lock until the last batch.
    await assembleDueTraces(services, orgId, signal);
  }
}

/** Gives the sweeps that are to be repeated. */
async function rereadBatch(services: Services, tx: BulkTransaction, orgId: string, sweep?: Sweep): Promise<string[]> {
  await lockTraces(tx, orgId);
  const reread = await tx.reread.findFirst({ where: { org_id: orgId, finished_at: null }, orderBy: { id: "asc" } });
  if (!reread) return [];
  const { id, cursor, until } = reread;
  const matches = matchesFilter(rereadFilterSchema.parse(reread.filter));
  const isNext = sql`${matches} AND received_at <= ${until}::timestamptz AND trace_id > ${cursor}`;
  const batch = await assembleBatch(services, tx, orgId, isNext, { again: true });

  const outcomes = rereadOutcomesSchema.parse(reread.outcomes);
  if (batch) {
    for (const outcome of batch.outcomes) outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    const done = reread.done + batch.outcomes.length;
    await tx.reread.update({ where: { id }, data: { cursor: batch.lastTraceId, done, outcomes } });
    return repeatSweeps(services, tx, batch.stored, sweep);
  }
  // Those that were deleted since they were counted.
  if (reread.done < reread.traces) outcomes.gone = (outcomes.gone ?? 0) + reread.traces - reread.done;
  const done = Math.max(reread.done, reread.traces);
  await tx.reread.update({ where: { id }, data: { finished_at: services.now(), done, outcomes } });
  const author = { orgId, actor: SYSTEM, now: services.now };
  await recordAudit(tx, author, { action: "traces.reread_finished", subject: id, after: outcomes });
  return [];
}

/** Makes up for lost jobs. */
export async function wakeRereadsAcrossOrgs({ db, queue }: Services): Promise<void> {
  const waiting = await db.reread.findMany({ where: { finished_at: null }, distinct: "org_id" });
  for (const { org_id } of waiting) await queue.add({ name: "reread-traces", org_id }, 1);
}
