import { DAY_MS } from "@crivo/core/time/durations";
import { findingCodeSchema } from "@crivo/core/traces/finding";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { execute, rowsOf, sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";

export const COUNTED_DAYS = 7;
export const MAX_EXAMPLES = 3;

/** Senders choose their own names. Past this many rows in an hour, new names are counted together, under none. */
export const MAX_ROWS_AN_HOUR = 1000;

const HOUR_MS = 3600_000;

export const countedSchema = z.enum(["spans", "log_records", "traces", "executions", ...findingCodeSchema.options]);
export type Counted = z.output<typeof countedSchema>;

/** Whose traffic it is. A key that is limited to some agents sees a count only if it may reach all of `agents`. */
const originSchema = z.object({ service: z.string(), sender: z.string(), agents: z.array(z.string()).readonly() });
export type Origin = z.output<typeof originSchema>;

/** How one trace stands in the counts, kept with it so that a later reading can take its place. */
export const tallySchema = originSchema.extend({ counted: z.array(countedSchema) });
export type Tally = z.output<typeof tallySchema>;

type Row = Origin & { hour: Date; counted: Counted; count: number; last_seen_at: Date; examples: string[] };

/** Sums what a request or a batch adds to the counts, so that it writes a few rows however much it holds. */
export class SenderCounts {
  readonly #rows = new Map<string, Row>();

  add({ service, sender, agents }: Origin, counted: Counted, count: number, at: Date, traceId?: string): void {
    const hour = at.getTime() - (at.getTime() % HOUR_MS);
    // Names hold no control characters.
    const key = [hour, counted, service, sender, ...agents].join("\n");
    let row = this.#rows.get(key);
    if (!row) {
      row = { hour: new Date(hour), service, sender, agents, counted, count: 0, last_seen_at: at, examples: [] };
      this.#rows.set(key, row);
    }
    row.count += count;
    if (at > row.last_seen_at) row.last_seen_at = at;
    if (traceId && row.examples.length < MAX_EXAMPLES) row.examples.push(traceId);
  }

  /** Nobody waits for anybody: where another transaction holds a key's row, that key gets one more row. */
  async save(tx: Transaction, orgId: string): Promise<void> {
    const rows = [...this.#rows.values()].filter(({ count, examples }) => count !== 0 || examples.length > 0);
    if (rows.length === 0) return;
    const columns = sql`hour timestamptz, service text, sender text, agents text[], counted text, count bigint,
                        last_seen_at timestamptz, examples text[]`;
    const inItsHour = sql`c.org_id = ${orgId}::uuid AND c.hour = given.hour`;
    const hasItsKey = sql`${inItsHour}
      AND c.service = given.service AND c.sender = given.sender AND c.agents = given.agents AND c.counted = given.counted`;
    await execute(tx)`
      WITH looked AS MATERIALIZED (
        SELECT *, EXISTS (SELECT FROM sender_counts c WHERE ${hasItsKey}) AS is_known FROM ${rowsOf(rows, sql`given`, columns)}
      ), taken AS MATERIALIZED (
        SELECT hour, (SELECT count(*) FROM sender_counts c WHERE ${inItsHour}) AS rows
        FROM (SELECT DISTINCT hour FROM looked WHERE NOT is_known) given
      ), fitted AS (
        SELECT looked.*, is_known OR rows + row_number() OVER (PARTITION BY hour, is_known) <= ${MAX_ROWS_AN_HOUR} AS fits
        FROM looked LEFT JOIN taken USING (hour)
      ), placed AS MATERIALIZED (
        SELECT *, (SELECT id FROM sender_counts c WHERE ${hasItsKey} LIMIT 1 FOR UPDATE SKIP LOCKED) AS id FROM (
          SELECT hour, service, sender, agents, counted, count, last_seen_at, examples FROM fitted WHERE fits
          UNION ALL
          SELECT hour, '', '', '{}', counted, sum(count)::bigint, max(last_seen_at), '{}' FROM fitted WHERE NOT fits GROUP BY hour, counted
        ) given
      ), added AS (
        UPDATE sender_counts c SET count = c.count + placed.count, last_seen_at = greatest(c.last_seen_at, placed.last_seen_at),
                                   examples = (placed.examples || c.examples)[:${MAX_EXAMPLES}::int]
        FROM placed WHERE c.id = placed.id AND c.id = ANY(ARRAY(SELECT id FROM placed))
      )
      INSERT INTO sender_counts (org_id, hour, service, sender, agents, counted, count, last_seen_at, examples)
      SELECT ${orgId}::uuid, hour, service, sender, agents, counted, count, last_seen_at, examples FROM placed WHERE id IS NULL`;
  }
}

/** The start of the earliest hour that the last `days` reach into. */
export function firstHourOf(days: number, now: Date): Date {
  const start = now.getTime() - days * DAY_MS;
  return new Date(start - (start % HOUR_MS));
}

export async function forgetOldCountsAcrossOrgs({ db, now }: Services): Promise<void> {
  await db.senderCount.deleteMany({ where: { hour: { lt: firstHourOf(COUNTED_DAYS, now()) } } });
}
