import { AsyncLocalStorage } from "node:async_hooks";

// Next.js loads this module once for pages and once for route handlers, and both use one pool.
const shared = globalThis as { crivoOrganization?: AsyncLocalStorage<string | null> };
shared.crivoOrganization ??= new AsyncLocalStorage();
const organization = shared.crivoOrganization;

/** The connections that `work` takes count against this organization's share. Null stands for the install itself. */
export function onBehalfOf<Result>(orgId: string | null, work: () => Promise<Result>): Promise<Result> {
  // Prisma sends a query only once it is awaited.
  return organization.run(orgId, async () => await work());
}

type Loan<Connection> = { connection: Connection; giveBack(): void };

/**
 * Keeps one organization from taking the whole pool. It gets another connection only while it holds fewer than twice
 * as many as are free: alone, 8 of 12; a second then 3, and a third the last. Whoever holds fewest is served first.
 */
export function shareConnections<Connection>(all: Connection[], waitMs: number): () => Promise<Loan<Connection>> {
  type Waiter = { orgId: string | null; admit(connection: Connection): void };
  // The last one back is the next one out, so that those which are not needed stay idle and close.
  const free = [...all];
  const held = new Map<string | null, number>();
  const waiters = new Set<Waiter>();

  const count = (orgId: string | null, change: 1 | -1): unknown => held.set(orgId, (held.get(orgId) ?? 0) + change);
  // The install's own statements, such as finding a request's key, serve everyone and never wait for a share.
  const loadOf = ({ orgId }: Waiter): number => (orgId === null ? 0 : (held.get(orgId) ?? 0));

  function admitWaiters(): void {
    while (waiters.size > 0) {
      const next = waiters.values().reduce((first, other) => (loadOf(other) < loadOf(first) ? other : first));
      if (loadOf(next) >= 2 * free.length) return;
      waiters.delete(next);
      count(next.orgId, 1);
      next.admit(free.pop() as Connection);
    }
  }

  function awaitTurn(orgId: string | null): Promise<Connection> {
    const { promise, resolve, reject } = Promise.withResolvers<Connection>();
    const waiter = { orgId, admit: resolve };
    waiters.add(waiter);
    admitWaiters();
    if (!waiters.has(waiter)) return promise;
    const timeout = setTimeout(() => {
      waiters.delete(waiter);
      reject(new Error("no database connection came free in time"));
    }, waitMs);
    return promise.finally(() => clearTimeout(timeout));
  }

  return async () => {
    const orgId = organization.getStore() ?? null;
    const connection = await awaitTurn(orgId);
    function giveBack(): void {
      free.push(connection);
      count(orgId, -1);
      admitWaiters();
    }
    return { connection, giveBack };
  };
}
