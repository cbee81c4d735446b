import { hash } from "node:crypto";
import type { RereadOutcome } from "@crivo/core/traces/reread";
import { z } from "zod";
import type { Trace } from "#generated/client";
import { storeExecutions } from "#pipeline/executions/store-executions";
import { supersedeExecutions } from "#pipeline/executions/supersede-executions";
import type { BulkTransaction } from "#platform/database/bulk";
import type { Transaction } from "#platform/database/connect";
import { kysely } from "#platform/database/kysely";
import { allOf, queryColumn, type Sql, sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { releaseOfTraces } from "#records/attachments/release-attachments";
import { allowErasing } from "#records/privacy/copy";
import { isErased } from "#records/privacy/erased";
import { loadParts } from "#records/traces/load-parts";
import { loadSpanRules } from "#records/traces/mappings";
import { loadPricer } from "#records/traces/price-charges";
import { judgeSuccessors, loadEarlier, versionOfOldRun } from "./earlier-reading.ts";
import { after, type Plan, planTrace, type Stored } from "./plan-trace.ts";
import { settleTraces } from "./settle-traces.ts";
import { NO_RUN_MS } from "./timing.ts";

const BATCH_TRACES = 500;
const BATCH_BYTES = 16 * 2 ** 20;

/** `waits` has the time at which each trace that waits on is due. */
export type Batch = { lastTraceId: string; stored: Trace[]; waits: Date[]; outcomes: RereadOutcome[] };

type Planned = Stored & Plan;

/**
 * Assembles the next waiting traces that meet `where`, by id; with `again`, those that don't wait too. The caller holds
 * `lockTraces` or `tryLockTraces`. Their rows stay locked, so a span that comes meanwhile marks its trace as waiting
 * again. Undefined when there are none.
 */
export async function assembleBatch(
  services: Services,
  tx: BulkTransaction,
  orgId: string,
  where: Sql,
  { again = false }: { again?: boolean } = {},
): Promise<Batch | undefined> {
  const isNext = sql`trace_id = ANY(ARRAY(
    SELECT trace_id FROM (
      SELECT trace_id, sum(bytes) OVER (ORDER BY trace_id) - bytes AS bytes_before FROM traces
      WHERE org_id = ${orgId}::uuid AND ${allOf(!again && sql`due_at IS NOT NULL`, where)} ORDER BY trace_id LIMIT ${BATCH_TRACES}
    ) next WHERE bytes_before < ${BATCH_BYTES}))`;
  const next = kysely(tx).selectFrom("traces").selectAll().where("org_id", "=", orgId).where(allOf(where, isNext));
  const traces = (await next.orderBy("trace_id").forUpdate().execute()) as Trace[];
  const last = traces.at(-1);
  if (!last) return undefined;

  await dropErasedSpans(tx, orgId, traces);
  const reader = { ...(await loadSpanRules(tx, orgId)), price: await loadPricer(tx, orgId) };
  const loaded = await loadStored(tx, orgId, traces, again, services.now());
  const planned = loaded.map((one): Planned => ({ ...one, ...planTrace(services, one, reader) }));

  const stored = await storeRevisions(tx, orgId, planned);
  const plans = planned.map((plan) => (plan.kind === "store" && !stored.has(plan.trace.trace_id) ? taken(plan) : plan));
  await settleTraces(tx, orgId, plans, services.now());
  // Only now do the traces name their new revisions, whose steps are read from them.
  const earlierIds = plans.flatMap(({ kind, earlier }) => (kind === "store" && earlier ? earlier.id : []));
  await judgeSuccessors(tx, orgId, earlierIds, services.now());
  return {
    lastTraceId: last.trace_id,
    stored: traces.filter(({ trace_id }) => stored.has(trace_id)),
    waits: plans.flatMap((plan) => (plan.kind === "wait" ? plan.until : [])),
    outcomes: plans.map(({ outcome }) => outcome),
  };
}

/** Ingest drops the spans of an erased trace, but for those that it was writing just as the erasure committed. */
async function dropErasedSpans(tx: Transaction, orgId: string, traces: Trace[]): Promise<void> {
  const erased = await queryColumn(tx, z.string())`
    SELECT trace_id FROM unnest(${idsOf(traces)}::text[]) trace_id WHERE ${isErased(orgId, sql`trace_id`)}`;
  if (erased.length === 0) return;
  await allowErasing(tx);
  await tx.tracePart.deleteMany({ where: { org_id: orgId, trace_id: { in: erased } } });
  await releaseOfTraces(tx, orgId, erased);
}

async function loadStored(
  tx: Transaction,
  orgId: string,
  traces: Trace[],
  again: boolean,
  now: Date,
): Promise<Stored[]> {
  const isSpent = (trace: Trace): boolean => !again && !trace.is_run && !!trace.tally && now >= after(trace, NO_RUN_MS);
  const isAgain = ({ spans }: Trace): boolean => again || spans < 0;
  const read = traces.filter((trace) => !isSpent(trace));
  const parts = Map.groupBy(await loadParts(tx, orgId, idsOf(read)), ({ trace_id }) => trace_id);
  const revised = traces.filter((trace) => isAgain(trace) && trace.revision > 0);
  const earlier = await loadEarlier(tx, orgId, idsOf(revised), !again);
  return traces.map((trace) => ({
    trace,
    parts: parts.get(trace.trace_id) ?? [],
    isAgain: isAgain(trace),
    earlier: earlier.get(trace.trace_id),
  }));
}

/** Gives the ids that got a revision. */
async function storeRevisions(tx: BulkTransaction, orgId: string, plans: Planned[]): Promise<Set<string>> {
  const leaving = plans.filter(({ kind, trace }) => kind === "withdraw" || (kind === "store" && trace.revision > 0));
  if (leaving.length > 0) await supersedeExecutions(tx, orgId, idsOf(leaving.map(({ trace }) => trace)));
  const fresh = plans.filter((plan) => plan.kind === "store");
  if (fresh.length === 0) return new Set();
  const arrivals = fresh.map(({ trace, assembled, isAgain, earlier }) => ({
    ...assembled,
    digest: hash("sha256", assembled.content),
    revision: trace.revision + 1,
    receivedAt: trace.received_at,
    // One that was waiting for its first reading is no old run.
    ...(isAgain &&
      (trace.revision > 0 || !trace.is_run || !trace.due_at) && {
        inferredVersionId: versionOfOldRun(earlier, assembled.execution),
      }),
  }));
  return storeExecutions(tx, orgId, arrivals);
}

/** An execution that was posted under the trace's id stands, and the trace is not stored over it. */
function taken({ trace, parts, isAgain, tally }: Planned): Planned {
  const refused: Plan["tally"] = tally && { ...tally, counted: ["traces", "id_taken"] };
  return { trace, parts, isAgain, kind: "rest", tally: refused, outcome: "unchanged" };
}

function idsOf(traces: Trace[]): string[] {
  return traces.map(({ trace_id }) => trace_id);
}
