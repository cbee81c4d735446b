import type { Traffic } from "@crivo/core/forecast/traffic";
import { DAY_MS } from "@crivo/core/time/durations";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, sql } from "#platform/database/sql";

/** The newest of each stand for the rest, so that the time doesn't grow with traffic. */
const MOST_BATCHES = 10_000;
const MOST_RUNS = 2000;

const place = { version: z.string().nullable(), environment: z.string().nullable() };
const countRow = z.object({
  ...place,
  executions: z.number(),
  batches: z.int(),
  oldest: z.date(),
  created_at: z.date().nullable(),
});
const runRow = z.object({
  ...place,
  outcome: z.string(),
  tags: z.record(z.string(), z.string()),
  groups: z.array(z.string()),
});

/** What an agent sent in the last `days`, whether or not anything judged it. */
export async function readTraffic(
  db: Transaction,
  agent: { id: string; name: string; created_at: Date },
  days: number,
  now: Date,
): Promise<Traffic> {
  const since = +now - days * DAY_MS;
  const batches = sql`
    SELECT * FROM ingest_batches WHERE agent_id = ${agent.id}::uuid AND unit = 'execution' AND received_at >= ${new Date(since)}::timestamptz
    ORDER BY received_at DESC LIMIT ${MOST_BATCHES}`;
  const rows = await queryRows(db, countRow)`
    SELECT agent_version_id AS version, environment, sum(executions)::float8 AS executions, count(*)::int AS batches,
           min(received_at) AS oldest, (SELECT created_at FROM agent_versions WHERE id = agent_version_id)
    FROM (${batches}) batch GROUP BY 1, 2 HAVING sum(executions) > 0`;
  const newest = await queryRows(db, runRow)`
    SELECT batch.agent_version_id AS version, batch.environment, outcome, coalesce(tags, '{}') AS tags,
           coalesce(group_keys, '{}') AS groups
    FROM (${batches}) batch, LATERAL (SELECT * FROM executions WHERE ingest_batch_id = batch.id LIMIT ${MOST_RUNS}) x
    LIMIT ${MOST_RUNS}`;

  const isCut = rows.reduce((total, row) => total + row.batches, 0) >= MOST_BATCHES;
  // A new agent's first minutes say little of its pace, so they count as a day.
  const span = Math.max(isCut ? 1 : DAY_MS, ...rows.map(({ oldest }) => +now - +oldest));
  const counts = rows.map(({ version, environment, executions, created_at }) => {
    const age = +now - Math.max(since, +(created_at ?? agent.created_at));
    const whole = isCut ? executions * Math.max(1, age / span) : executions;
    return { version, environment, executions: whole, per_day: (executions * DAY_MS) / span };
  });
  return { agent: agent.name, counts, newest };
}
