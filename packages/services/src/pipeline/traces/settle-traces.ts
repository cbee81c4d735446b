import type { Trace } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { execute, rowsOf, sql } from "#platform/database/sql";
import { releaseOfTraces } from "#records/attachments/release-attachments";
import { COUNTED_DAYS, firstHourOf, SenderCounts } from "#records/traces/sender-counts";
import { type Plan, tallyOf } from "./plan-trace.ts";

type Settled = Plan & { trace: Trace };

/** Writes what became of each trace on its row, and in its sender's counts. */
export async function settleTraces(tx: Transaction, orgId: string, plans: Settled[], now: Date): Promise<void> {
  const rows = plans.map((plan) => ({
    trace_id: plan.trace.trace_id,
    is_discarded: plan.kind === "discard",
    tally: plan.tally,
    ...(plan.kind === "wait" && { due_at: plan.until, held: plan.agent }),
    ...(plan.kind === "store" && { agent: plan.assembled.execution.agent, spans: plan.spans }),
  }));
  const columns = sql`trace_id text, due_at timestamptz, is_discarded boolean, held text, agent text, spans int, tally jsonb`;
  // A mapping that is newer than the spans may make a run of them, or name another agent than ingest did.
  await execute(tx)`
    WITH given AS MATERIALIZED (
      SELECT *, coalesce(agent, held) AS named FROM ${rowsOf(rows, sql`r`, columns)}
    ), discarded AS (
      DELETE FROM traces WHERE org_id = ${orgId}::uuid AND trace_id = ANY(ARRAY(SELECT trace_id FROM given WHERE is_discarded))
    ), discarded_parts AS (
      DELETE FROM trace_parts WHERE org_id = ${orgId}::uuid AND trace_id = ANY(ARRAY(SELECT trace_id FROM given WHERE is_discarded))
    )
    UPDATE traces t SET due_at = given.due_at, revision = t.revision + (given.agent IS NOT NULL)::int,
                        agent = coalesce(given.agent, t.agent), tally = coalesce(given.tally, t.tally),
                        spans = coalesce(given.spans, CASE WHEN given.due_at IS NULL THEN abs(t.spans) ELSE t.spans END),
                        is_run = t.is_run OR named IS NOT NULL,
                        agents = CASE WHEN named <> ALL(t.agents) AND named IS NOT NULL THEN t.agents || named ELSE t.agents END
    FROM given
    WHERE t.org_id = ${orgId}::uuid AND t.trace_id = given.trace_id AND NOT is_discarded
      AND t.trace_id = ANY(ARRAY(SELECT trace_id FROM given))`;
  const discarded = rows.flatMap(({ trace_id, is_discarded }) => (is_discarded ? trace_id : []));
  await releaseOfTraces(tx, orgId, discarded);
  await recount(plans, now).save(tx, orgId);
}

/** A trace counts once, as it was last read, in the hour of its first span. */
function recount(plans: Settled[], now: Date): SenderCounts {
  const counts = new SenderCounts();
  const since = firstHourOf(COUNTED_DAYS, now);
  for (const { trace, tally } of plans) {
    const { received_at, trace_id } = trace;
    if (!tally || received_at < since) continue;
    const before = tallyOf(trace);
    if (before) for (const counted of before.counted) counts.add(before, counted, -1, received_at);
    for (const counted of tally.counted) counts.add(tally, counted, 1, received_at, trace_id);
  }
  return counts;
}
