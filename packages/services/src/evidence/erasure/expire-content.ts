import { z } from "zod";
import { sealRecords } from "#evidence/audit-log/seal-records";
import { recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { lockFeedback, lockGovernance, lockTraces } from "#platform/database/locks";
import { execute, queryColumn, sql } from "#platform/database/sql";
import { SYSTEM } from "#platform/use-cases/actor";
import type { Services } from "#platform/use-cases/context";
import { collectAttachments, releaseOfTraces } from "#records/attachments/release-attachments";
import { ERASED_IN_ONE_BATCH, eraseContent } from "#records/copies/erase-content";
import { eraseFeedback } from "#records/copies/erase-feedback";
import { finishMemoryErasures } from "#records/copies/erase-memory";
import { allowErasing } from "#records/privacy/copy";
import { cutoffOf, expiredExecutions } from "#records/privacy/erased";

const PRUNED_IN_ONE_BATCH = 2000;

/** Applies the retention period in batches that each commit, and finishes any erasure that was cut short. */
export async function expireContent(services: Services, orgId: string, stopping: AbortSignal): Promise<void> {
  const { db } = services;
  await sealRecords(services, orgId, stopping);
  for (const step of [expireExecutions, expireFeedback, pruneTraces, pruneDeliveries, collectAttachments]) {
    let hasMore = true;
    while (hasMore && !stopping.aborted) hasMore = await db.$transaction((tx) => step(tx, orgId, services.now()));
  }
  await finishMemoryErasures(services, orgId);
}

export async function wakeExpiryAcrossOrgs({ db, queue }: Services): Promise<void> {
  const organizations = await queryColumn(db, z.string())`
    SELECT id FROM organizations WHERE retention_days IS NOT NULL
    UNION SELECT org_id FROM memory_erasures WHERE finished_at IS NULL
    UNION SELECT org_id FROM released_attachments`;
  for (const id of organizations) await queue.add({ name: "expire", org_id: id }, 1);
}

/** Read for each batch, so that lifting the period stops an expiry that has begun. */
async function readRetentionDays(tx: Transaction, id: string): Promise<number | null> {
  return (await tx.organization.findUniqueOrThrow({ where: { id }, select: { retention_days: true } })).retention_days;
}

async function expireExecutions(tx: Transaction, orgId: string, now: Date): Promise<boolean> {
  await lockTraces(tx, orgId);
  await lockGovernance(tx, orgId);
  const retention_days = await readRetentionDays(tx, orgId);
  if (retention_days === null) return false;
  const oldest = await tx.execution.findMany({
    where: expiredExecutions(orgId, retention_days, now),
    select: { external_id: true },
    orderBy: { received_at: "asc" },
    take: ERASED_IN_ONE_BATCH,
  });
  if (oldest.length === 0) return false;
  const ids = oldest.map(({ external_id }) => external_id);
  const erased = await eraseContent(tx, orgId, ids, { at: now, cause: "retention" });
  const after = { retention_days, received_before: cutoffOf(retention_days, now).toISOString(), count: erased.length };
  const author = { orgId, actor: SYSTEM, now: () => now };
  await recordAudit(tx, author, { action: "executions.expired", subject: "executions", after });
  return true;
}

/** That on stored runs has gone with them. This is for feedback that is older than its run, or has none. */
async function expireFeedback(tx: Transaction, orgId: string, now: Date): Promise<boolean> {
  const days = await readRetentionDays(tx, orgId);
  if (days === null) return false;
  await lockFeedback(tx, orgId);
  await allowErasing(tx);
  const oldest = sql`f.id = ANY(ARRAY(
    SELECT id FROM feedback WHERE org_id = ${orgId}::uuid AND erased_at IS NULL AND created_at < ${cutoffOf(days, now)}::timestamptz
    ORDER BY id LIMIT ${PRUNED_IN_ONE_BATCH}))`;
  return (await eraseFeedback(tx, orgId, oldest, { at: now, cause: "retention" })) === PRUNED_IN_ONE_BATCH;
}

/** The spans that never became an execution. One that still waits becomes one first, and holds the gate until then. */
async function pruneTraces(tx: Transaction, orgId: string, now: Date): Promise<boolean> {
  const days = await readRetentionDays(tx, orgId);
  if (days === null) return false;
  await lockTraces(tx, orgId);
  const pruned = await queryColumn(tx, z.string())`
    WITH old AS MATERIALIZED (
      SELECT trace_id FROM traces
      WHERE org_id = ${orgId}::uuid AND revision = 0 AND due_at IS NULL AND received_at < ${cutoffOf(days, now)}::timestamptz
      LIMIT ${PRUNED_IN_ONE_BATCH} FOR UPDATE SKIP LOCKED
    ), parts AS (
      DELETE FROM trace_parts WHERE org_id = ${orgId}::uuid AND trace_id = ANY(ARRAY(SELECT trace_id FROM old))
    )
    DELETE FROM traces WHERE org_id = ${orgId}::uuid AND trace_id = ANY(ARRAY(SELECT trace_id FROM old)) RETURNING trace_id`;
  await releaseOfTraces(tx, orgId, pruned);
  return pruned.length === PRUNED_IN_ONE_BATCH;
}

async function pruneDeliveries(tx: Transaction, orgId: string, now: Date): Promise<boolean> {
  const days = await readRetentionDays(tx, orgId);
  if (days === null) return false;
  const pruned = await execute(tx)`
    DELETE FROM webhook_deliveries WHERE id = ANY(ARRAY(
      SELECT id FROM webhook_deliveries
      WHERE org_id = ${orgId}::uuid AND status <> 'pending' AND created_at < ${cutoffOf(days, now)}::timestamptz
      LIMIT ${PRUNED_IN_ONE_BATCH} FOR UPDATE SKIP LOCKED))`;
  return pruned === PRUNED_IN_ONE_BATCH;
}
