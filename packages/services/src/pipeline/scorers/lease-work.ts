import { z } from "zod";
import { loadWaitingEvaluations, type WaitingEvaluation } from "#pipeline/judging/waiting-evaluations";
import type { Transaction } from "#platform/database/connect";
import { execute, hasRows, queryColumn, queryRows, type Sql, sql } from "#platform/database/sql";

/** One execution is given whatever its size. */
const MAX_CLAIM_BYTES = 16 * 2 ** 20;

/** A run is given up when this many of its leases have run out. */
export const MAX_LAPSES = 5;
/** From this many on it may be what kills the scorer, so it is leased apart from others like it, which would share its fate. */
const SUSPECT_LAPSES = 2;

/** Of a queued evaluation that is due. `not_before` is its lease's end, and `transient_failures` counts those before it. */
const LAPSES = sql`(e.transient_failures + (e.not_before IS NOT NULL)::int)`;

export type Wanted = { evaluatorId: string; queue: Sql; limit: number; leaseSeconds: number };

/** Each leased evaluation comes with its lapses so far as its `transient_failures`. */
export async function leaseWork(tx: Transaction, wanted: Wanted, now: Date): Promise<WaitingEvaluation[]> {
  const { queue, limit, leaseSeconds } = wanted;
  const lock = (which: Sql, most: number): Promise<{ id: string; lapses: number; bytes: number }[]> =>
    queryRows(tx, z.object({ id: z.string(), lapses: z.int(), bytes: z.int() }))`
      SELECT id, lapses, coalesce((SELECT octet_length(content) FROM execution_payloads WHERE execution_id = due.execution_id), 0) AS bytes
      FROM (
        SELECT e.id, e.execution_id, ${LAPSES} AS lapses FROM evaluations e
        WHERE ${queue} AND (e.not_before IS NULL OR e.not_before <= ${now}::timestamptz) AND ${which}
        ORDER BY e.entry_path <> 'always', e.id LIMIT ${most} FOR UPDATE OF e SKIP LOCKED
      ) due`;
  const isSuspect = sql`e.transient_failures >= ${SUSPECT_LAPSES - 1}::int AND ${LAPSES} >= ${SUSPECT_LAPSES}::int`;
  const suspects = (await maySuspectGo(tx, wanted, now)) ? await lock(isSuspect, 1) : [];
  const due = [...suspects, ...(await lock(sql`NOT (${isSuspect})`, limit - suspects.length))];

  let bytes = 0;
  const taken = due.filter((one, index) => {
    bytes += one.bytes;
    return index === 0 || bytes <= MAX_CLAIM_BYTES;
  });
  if (taken.length === 0) return [];
  const isTaken = sql`e.id = ANY(${taken.map(({ id }) => id)}::uuid[])`;
  const loaded = await loadWaitingEvaluations({ db: tx, now: () => now }, isTaken, [], limit);
  await execute(tx)`
    UPDATE evaluations e SET transient_failures = ${LAPSES}, not_before = ${new Date(now.getTime() + leaseSeconds * 1000)}::timestamptz
    WHERE ${isTaken}`;
  const lapsesOf = new Map(taken.map(({ id, lapses }) => [id, lapses]));
  return loaded.map((one) => ({ ...one, transient_failures: lapsesOf.get(one.id) ?? 0 }));
}

/** Not while another is out. The lock keeps two claims from each finding none. */
async function maySuspectGo(tx: Transaction, { evaluatorId, queue }: Wanted, now: Date): Promise<boolean> {
  const [isLocked] = await queryColumn(tx, z.boolean())`
    SELECT pg_try_advisory_xact_lock(hashtextextended(${`suspects:${evaluatorId}`}, 0))`;
  if (!isLocked) return false;
  return !(await hasRows(tx)`
    SELECT id FROM evaluations e
    WHERE ${queue} AND e.transient_failures >= ${SUSPECT_LAPSES}::int AND e.not_before > ${now}::timestamptz LIMIT 1`);
}
