import { z } from "zod";
import type { Sweep } from "#generated/client";
import { assembleForSweep } from "#pipeline/conversations/assemble-conversations";
import type { Closing } from "#pipeline/conversations/close-conversations";
import type { Transaction } from "#platform/database/connect";
import { lockSweepsOfAgent, shareGovernance } from "#platform/database/locks";
import { allOf, queryColumn, sql } from "#platform/database/sql";
import { sideBySide } from "#platform/queue/side-by-side";
import type { Services } from "#platform/use-cases/context";
import { decideNextBatch } from "./decide-batch.ts";
import { gatherBatch } from "./gather-batch.ts";

/** Each holds a connection, and an organization has only a share of them. */
const AGENTS_AT_ONCE = 3;

/** Decides all that a sweep covers: the runs, and then the conversations that have ended, or that `gate` waits for. */
export async function decideWaiting(
  services: Services,
  sweep: Sweep,
  signal?: AbortSignal,
  gate?: Closing["gate"],
): Promise<void> {
  await decideBatches(services, sweep, signal);
  if (await assembleForSweep(services, sweep, gate, signal)) await decideBatches(services, sweep, signal);
}

/** Gathers and decides, also what earlier sweeps left undecided. */
async function decideBatches(services: Services, sweep: Sweep, signal?: AbortSignal): Promise<void> {
  const { db, now, queue } = services;
  const woken = new Set<string>();

  async function decideAgent(agentId: string): Promise<void> {
    while (!signal?.aborted) {
      const decided = await db.$transaction((tx) => takeStep(tx, sweep, agentId, now()));
      if (!decided) return;
      // Judging starts on the first sweep batch while the others are still being sampled.
      if (decided.providerId && !woken.has(decided.providerId)) {
        woken.add(decided.providerId);
        await queue.add({ name: "judge", provider_id: decided.providerId });
      }
    }
  }

  while (!signal?.aborted) {
    const agentIds = await findWaitingAgents(db, sweep);
    if (agentIds.length === 0) return;
    const lanes = Array.from({ length: AGENTS_AT_ONCE }, async () => {
      for (let id = agentIds.pop(); id; id = agentIds.pop()) await decideAgent(id);
    });
    await sideBySide(lanes);
  }
}

/** Has one evaluator decide one sweep batch, which is gathered first if none waits. Undefined when nothing is left. */
async function takeStep(tx: Transaction, sweep: Sweep, agentId: string, now: Date): ReturnType<typeof decideNextBatch> {
  await lockSweepsOfAgent(tx, sweep.org_id, agentId);
  await shareGovernance(tx, sweep.org_id);
  const decided = await decideNextBatch(tx, agentId, now);
  if (decided || !(await gatherBatch(tx, sweep, agentId))) return decided;
  return (await decideNextBatch(tx, agentId, now)) ?? { providerId: null };
}

/** In one statement, or an overlapping sweep could gather the last sweep batch and leave it undecided behind this one's back. */
function findWaitingAgents(db: Transaction, { org_id, agent_id, started_at }: Sweep): Promise<string[]> {
  const isCovered = allOf(sql`org_id = ${org_id}::uuid`, agent_id && sql`agent_id = ${agent_id}::uuid`);
  return queryColumn(db, z.string())`
    SELECT agent_id FROM ingest_batches WHERE ${isCovered} AND sweep_batch_id IS NULL AND received_at <= ${started_at}::timestamptz
    UNION
    SELECT agent_id FROM sampling_decisions JOIN sweep_batches ON sweep_batches.id = sweep_batch_id WHERE ${isCovered} AND decided_at IS NULL`;
}
