import type { Transaction } from "./connect.ts";

// Each lock lasts until its transaction ends. Take them in the order of this file, so that none can deadlock.

/** For changing who has an account or a role. It spans the install, as accounts do. */
export async function lockMembers(tx: Transaction): Promise<void> {
  await lockNamed(tx, "members");
}

/** For assembling an organization's traces. */
export async function lockTraces(tx: Transaction, orgId: string): Promise<void> {
  await lockNamed(tx, `traces:${orgId}`);
}

/** As `lockTraces`, but false instead of waiting. */
export async function tryLockTraces(tx: Transaction, orgId: string): Promise<boolean> {
  const [row] = await tx.$queryRaw<{ taken: boolean }[]>`
    SELECT pg_try_advisory_xact_lock(hashtextextended(${`traces:${orgId}`}, 0)) AS taken`;
  return row?.taken === true;
}

/** Serializes the steps of an organization's sweeps. */
export async function lockSweeps(tx: Transaction, orgId: string): Promise<void> {
  await lockNamed(tx, `sweeps:${orgId}`);
}

/** For changing an organization's configuration. */
export async function lockGovernance(tx: Transaction, orgId: string): Promise<void> {
  await lockNamed(tx, `governance:${orgId}`);
}

/** For acting on the configuration, which then holds still until the act is committed. */
export async function shareGovernance(tx: Transaction, orgId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock_shared(hashtextextended(${`governance:${orgId}`}, 0))`;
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
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`;
}
