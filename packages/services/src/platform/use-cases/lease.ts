import { randomUUID } from "node:crypto";
import { onBehalfOf } from "#platform/database/share-connections";
import { execute } from "#platform/database/sql";
import type { Services } from "./context.ts";

const RENEW_MS = 2000;
const TERM_SECONDS = 10;

/**
 * Gives undefined, without doing the work, while another process holds the lease. It is renewed until the work ends,
 * and lapses soon after its holder dies. `stop` fires on `stopping`, or when the lease is lost.
 */
export async function withLease<Result>(
  { db, log }: Services,
  name: string,
  stopping: AbortSignal,
  work: (stop: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  const holder = randomUUID();
  const taken = await execute(db)`
    INSERT INTO leases (name, holder, expires_at) VALUES (${name}, ${holder}::uuid, now() + make_interval(secs => ${TERM_SECONDS}))
    ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, expires_at = excluded.expires_at WHERE leases.expires_at < now()`;
  if (taken === 0) return undefined;

  const renew = (): Promise<number> => execute(db)`
    UPDATE leases SET expires_at = now() + make_interval(secs => ${TERM_SECONDS}) WHERE name = ${name} AND holder = ${holder}::uuid`;
  const lost = new AbortController();
  const renewal = setInterval(async () => {
    try {
      // Renewed outside the organization's share of connections. Otherwise it could lapse, and a second worker would call
      // the provider.
      if ((await onBehalfOf(null, renew)) === 0) lost.abort();
    } catch (error) {
      log.warn({ err: error, lease: name }, "a lease could not be renewed");
      lost.abort();
    }
  }, RENEW_MS);

  try {
    return await work(AbortSignal.any([stopping, lost.signal]));
  } finally {
    clearInterval(renewal);
    await db.lease.deleteMany({ where: { name, holder } });
  }
}
