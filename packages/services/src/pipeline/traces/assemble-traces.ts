import { z } from "zod";
import type { Sweep, Trace } from "#generated/client";
import { transactInBulk } from "#platform/database/bulk";
import type { Transaction } from "#platform/database/connect";
import { lockTraces, tryLockTraces } from "#platform/database/locks";
import { queryColumn, type Sql, sql } from "#platform/database/sql";
import { sideBySide } from "#platform/queue/side-by-side";
import { SYSTEM, signatureOf } from "#platform/use-cases/actor";
import type { Context, Services } from "#platform/use-cases/context";
import { registerVersions } from "#records/agents/register-versions";
import { CUTOFF_LIFETIME_MS } from "#records/sampling/schedule";
import { assembleBatch } from "./assemble-batch.ts";
import { LOGS_MS } from "./timing.ts";

const BUSY_RETRY_MS = 1000;

/** While the database stores a batch of one half, the worker assembles a batch of the other. */
const HALVES = { low: sql`trace_id < '8'`, high: sql`trace_id >= '8'` };

/** Makes executions of the traces whose wait is over. Each batch commits by itself. */
export async function assembleDueTraces(services: Services, orgId: string, signal?: AbortSignal): Promise<void> {
  const isDue = sql`due_at <= ${services.now()}::timestamptz`;
  const lanes = Object.entries(HALVES).map(([half, isInHalf]) =>
    assembleAll(services, orgId, sql`${isDue} AND ${isInHalf}`, { signal, half }),
  );
  await sideBySide(lanes);
}

/** A sweep covers everything that was received before it, so it doesn't wait for an ended run to fall quiet. */
export async function assembleTracesFor(services: Services, sweep: Sweep, signal?: AbortSignal): Promise<void> {
  const isCovered = sql`is_run AND received_at <= ${sweep.started_at}::timestamptz
    AND (has_entry OR due_at <= ${services.now()}::timestamptz)`;
  await assembleAll(services, sweep.org_id, isCovered, { signal, sweep });
}

/** So that a filter on executions reaches every run that has ended. */
export async function assembleEndedTraces(services: Services, orgId: string): Promise<void> {
  const hasEnded = sql`is_run AND (has_entry OR due_at <= ${services.now()}::timestamptz)`;
  await assembleAll(services, orgId, hasEnded);
}

/** Makes up for lost jobs, and finds the traces whose root never came. */
export async function wakeAssemblersAcrossOrgs({ db, queue, now }: Services): Promise<void> {
  const orgIds = await queryColumn(db, z.string())`
    SELECT id FROM organizations WHERE EXISTS (SELECT FROM traces WHERE org_id = organizations.id AND due_at <= ${now()}::timestamptz)`;
  for (const id of orgIds) await queue.add({ name: "assemble-traces", org_id: id }, 1);
}

/** With `half` it locks only that half, and comes back later if it is busy. Without, it waits for all the traces. */
async function assembleAll(
  services: Services,
  orgId: string,
  where: Sql,
  { signal, sweep, half }: { signal?: AbortSignal; sweep?: Sweep; half?: string } = {},
): Promise<void> {
  let cursor = "";
  while (!signal?.aborted) {
    const step = await transactInBulk(services.db, async (tx) => {
      if (!half) await lockTraces(tx, orgId);
      else if (!(await tryLockTraces(tx, orgId, half))) {
        await services.queue.add({ name: "assemble-traces", org_id: orgId }, BUSY_RETRY_MS);
        return undefined;
      }
      const batch = await assembleBatch(services, tx, orgId, sql`${where} AND trace_id > ${cursor}`);
      return batch && { ...batch, sweepIds: await repeatSweeps(services, tx, batch.stored, sweep) };
    });
    if (!step) return;
    for (const id of step.sweepIds) await services.queue.add({ name: "sweep", sweep_id: id });
    await comeBackFor(services, orgId, step.waits);
    cursor = step.lastTraceId;
  }
}

/** A wait for logs is too short to leave to the heartbeat. One job a second serves all the traces that fall due in it. */
async function comeBackFor({ queue, now }: Services, orgId: string, waits: Date[]): Promise<void> {
  const delays = new Set(waits.map((due) => Math.ceil((due.getTime() - now().getTime()) / 1000) * 1000));
  for (const delayMs of delays) {
    if (delayMs <= LOGS_MS.surely) await queue.add({ name: "assemble-traces", org_id: orgId }, delayMs);
  }
}

/**
 * A run that was under way when someone asked for a sweep holds the gate that waits for that sweep. Once the run has
 * ended, the sweep is repeated with the same start, so that the wait ends too.
 */
export async function repeatSweeps(
  { now }: Services,
  tx: Transaction,
  stored: Trace[],
  running?: Sweep,
): Promise<string[]> {
  const [first] = stored.toSorted((a, b) => a.received_at.getTime() - b.received_at.getTime());
  if (!first) return [];
  const since = new Date(Math.max(first.received_at.getTime(), now().getTime() - CUTOFF_LIFETIME_MS));
  const passed = await tx.sweep.findMany({
    where: { org_id: first.org_id, tick: null, started_at: { gte: since, not: running?.started_at } },
    orderBy: { started_at: "desc" },
    distinct: ["agent_id", "version", "to"],
  });
  if (passed.length === 0) return [];
  const requested_by = signatureOf(SYSTEM);
  const repeats = await tx.sweep.createManyAndReturn({
    data: passed.map(({ org_id, agent_id, version, to, started_at }) => ({
      org_id,
      agent_id,
      version,
      to,
      started_at,
      requested_by,
    })),
  });
  return repeats.map(({ id }) => id);
}

/** An agent whose first traces came a moment ago has no execution yet, and a sweep must still cover it. */
export async function registerIfTraced({ db, orgId }: Context, agent: string): Promise<void> {
  if (await db.agent.count({ where: { org_id: orgId, name: agent } })) return;
  const waiting = await db.trace.findFirst({
    where: { org_id: orgId, due_at: { not: null }, is_run: true, agents: { has: agent } },
  });
  if (waiting) await registerVersions(db, orgId, [{ agent }]);
}
