import { AsyncLocalStorage } from "node:async_hooks";
import type pg from "pg";

// Next.js loads this module once for each of its bundles, and they all use one pool.
const shared = globalThis as { crivoOrganization?: AsyncLocalStorage<string | null> };
shared.crivoOrganization ??= new AsyncLocalStorage();
const organization = shared.crivoOrganization;

/** The connections that `work` takes count against this organization's share. Null stands for the install itself. */
export function onBehalfOf<Result>(orgId: string | null, work: () => Promise<Result>): Promise<Result> {
  // Prisma sends a query only once it is awaited.
  return organization.run(orgId, async () => await work());
}

type Waiter = { orgId: string | null; admit(): void };
type Callback = (error: Error | undefined, client?: pg.PoolClient, release?: pg.PoolClient["release"]) => void;

/**
 * Keeps one organization from taking the whole pool. It gets another connection only while it holds fewer than twice
 * as many as are free: alone, 8 of 12; a second then 3, and a third the last. Whoever holds fewest is served first.
 */
export function shareConnections(pool: pg.Pool): void {
  const held = new Map<string | null, number>();
  const holders = new WeakMap<pg.PoolClient, string | null>();
  const waiters = new Set<Waiter>();
  let free = pool.options.max;

  function count(orgId: string | null, change: 1 | -1): void {
    held.set(orgId, (held.get(orgId) ?? 0) + change);
    free -= change;
  }
  // The install's own statements, such as finding a request's key, serve everyone and never wait for a share.
  const loadOf = ({ orgId }: Waiter): number => (orgId === null ? 0 : (held.get(orgId) ?? 0));

  function admitWaiters(): void {
    while (waiters.size > 0) {
      const next = waiters.values().reduce((first, other) => (loadOf(other) < loadOf(first) ? other : first));
      if (loadOf(next) >= 2 * free) return;
      waiters.delete(next);
      count(next.orgId, 1);
      next.admit();
    }
  }

  function awaitTurn(orgId: string | null): Promise<void> {
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const waiter = { orgId, admit: resolve };
    waiters.add(waiter);
    admitWaiters();
    if (!waiters.has(waiter)) return promise;
    const timeout = setTimeout(() => {
      waiters.delete(waiter);
      reject(new Error("no database connection came free in time"));
    }, pool.options.connectionTimeoutMillis);
    return promise.finally(() => clearTimeout(timeout));
  }

  function giveBack(orgId: string | null): void {
    count(orgId, -1);
    admitWaiters();
  }

  const connect: () => Promise<pg.PoolClient> = pool.connect.bind(pool);
  async function connectInTurn(): Promise<pg.PoolClient> {
    const orgId = organization.getStore() ?? null;
    await awaitTurn(orgId);
    try {
      const client = await connect();
      holders.set(client, orgId);
      return client;
    } catch (error) {
      giveBack(orgId);
      throw error;
    }
  }

  // `pool.query` connects with a callback, and a transaction without one.
  pool.connect = ((callback?: Callback) => {
    if (!callback) return connectInTurn();
    return void connectInTurn().then((client) => callback(undefined, client, client.release), callback);
  }) as pg.Pool["connect"];
  pool.on("release", (_, client) => giveBack(holders.get(client) ?? null));
}
