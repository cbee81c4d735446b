import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { execute, isoTime, queryRow, queryRows, sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { publishEventAcrossOrgs } from "#platform/webhooks/publish-event";

export const HEARTBEAT_MS = 10_000;
export const STALLED_AFTER_MS = 120_000;

// By the database's clock, since the worker and the web process may be on machines that disagree.
const IS_STALLED = sql`(heartbeats.beat_at IS NULL OR heartbeats.beat_at < now() - make_interval(secs => ${STALLED_AFTER_MS / 1000}))`;

export const workerHealthSchema = z.object({
  stalled: z.boolean(),
  /** Null if no worker has ever run. */
  last_seen_at: z.iso.datetime().nullable(),
});
export type WorkerHealth = z.output<typeof workerHealthSchema>;

const lastSeenRow = z.object({ last_seen_at: isoTime.nullable() });

/** Stalled means that no worker has taken a job from the queue for two minutes. */
export async function readWorkerHealth(db: Transaction): Promise<WorkerHealth> {
  const [health] = await queryRows(db, workerHealthSchema.extend(lastSeenRow.shape))`
    SELECT ${IS_STALLED} AS stalled, beat_at AS last_seen_at FROM heartbeats WHERE name = 'worker'`;
  return health ?? { stalled: true, last_seen_at: null };
}

/** It runs as a job, so that a worker that is alive but cut off from its queue counts as stalled. */
export async function recordHeartbeat({ db }: Services): Promise<void> {
  await db.$transaction(async (tx) => {
    const { was_reported, ...data } = await queryRow(tx, lastSeenRow.extend({ was_reported: z.boolean() }))`
      INSERT INTO heartbeats (name) VALUES ('worker') ON CONFLICT (name) DO UPDATE SET name = excluded.name
      RETURNING beat_at AS last_seen_at, stall_reported_at IS NOT NULL AS was_reported`;
    await execute(tx)`UPDATE heartbeats SET beat_at = now(), stall_reported_at = NULL WHERE name = 'worker'`;
    if (was_reported) await publishEventAcrossOrgs(tx, { type: "worker.recovered", data });
  });
}

/** However many processes call it, one reports each stall. */
export async function reportStall({ db, log }: Services): Promise<void> {
  await db.$transaction(async (tx) => {
    const [data] = await queryRows(tx, lastSeenRow)`
      INSERT INTO heartbeats (name, stall_reported_at) VALUES ('worker', now())
      ON CONFLICT (name) DO UPDATE SET stall_reported_at = now() WHERE heartbeats.stall_reported_at IS NULL AND ${IS_STALLED}
      RETURNING beat_at AS last_seen_at`;
    if (!data) return;
    log.error(data, "the worker has stalled");
    await publishEventAcrossOrgs(tx, { type: "worker.stalled", data });
  });
}
