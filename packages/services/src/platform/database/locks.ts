import { z } from "zod";
import type { Transaction } from "./connect.ts";
import { execute, queryColumn } from "./sql.ts";

// Each lock lasts until its transaction ends. Take them in the order of this file, so that none can deadlock.

/** For changing who has an account or a role. It spans the install, as accounts do. */
export async function lockMembers(tx: Transaction): Promise<void> {
  await lockNamed(tx, "members");
}

/** For assembling an organization's traces. */
export async function lockTraces(tx: Transaction, orgId: string): Promise<void> {
  await lockNamed(tx, `traces:${orgId}`);
}

/** As `lockTraces`, but for one part of them, and false instead of waiting. */
export async function tryLockTraces(tx: Transaction, orgId: string, part: string): Promise<boolean> {
  const [isTaken] = await queryColumn(tx, z.boolean())`
    SELECT pg_try_advisory_xact_lock_shared(hashtextextended(${`traces:${orgId}`}, 0))
       AND pg_try_advisory_xact_lock(hashtextextended(${`traces:${orgId}:${part}`}, 0))`;
  return isTaken === true;
}

/** Keeps out every step of an organization's sweeps. */
export async function lockSweeps(tx: Transaction, orgId: string): Promise<void> {
  await lockNamed(tx, `sweeps:${orgId}`);
}

/** For a sweep's step on one agent. Other agents' steps may run beside it. */
export async function lockSweepsOfAgent(tx: Transaction, orgId: string, agentId: string): Promise<void> {
  await shareNamed(tx, `sweeps:${orgId}`);
  await lockNamed(tx, `sweeps-of-agent:${agentId}`);
}

/** For changing an organization's configuration. */
export async function lockGovernance(tx: Transaction, orgId: string): Promise<void> {
  await lockNamed(tx, `governance:${orgId}`);
}

/** For acting on the configuration, which then holds still until the act is committed. */
export async function shareGovernance(tx: Transaction, orgId: string): Promise<void> {
  await shareNamed(tx, `governance:${orgId}`);
}

/** For storing or attaching an organization's feedback, whose order says which opinion counts. */
export async function lockFeedback(tx: Transaction, orgId: string): Promise<void> {
  await lockNamed(tx, `feedback:${orgId}`);
}

/** Taken to open an alert and to decide at the gate, so that one of the two always comes first. */
export async function lockAgents(tx: Transaction, agentIds: readonly string[]): Promise<void> {
  for (const id of [...new Set(agentIds)].sort()) await lockNamed(tx, `agent:${id}`);
}

/** For sealing an organization's records. The audit chain's own lock comes after all others, as a transaction commits. */
export async function lockSeals(tx: Transaction, orgId: string): Promise<void> {
  await lockNamed(tx, `seals:${orgId}`);
}

export async function lockNamed(tx: Transaction, name: string): Promise<void> {
  await execute(tx)`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`;
}

async function shareNamed(tx: Transaction, name: string): Promise<void> {
  await execute(tx)`SELECT pg_advisory_xact_lock_shared(hashtextextended(${name}, 0))`;
}
