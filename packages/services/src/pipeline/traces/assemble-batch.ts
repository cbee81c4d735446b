import { hash } from "node:crypto";
import type { Masker } from "@crivo/core/privacy/create-masker";
import { JUDGE_OPENING } from "@crivo/judges/prompts/system-message";
import { type Assembled, assembleExecution } from "@crivo/traces/assembly/assemble-execution";
import { hasEnded } from "@crivo/traces/assembly/tree";
import { z } from "zod";
import type { Trace } from "#generated/client";
import { storeExecutions } from "#pipeline/executions/store-executions";
import { supersedeExecutions } from "#pipeline/executions/supersede-executions";
import type { BulkTransaction } from "#platform/database/bulk";
import type { Transaction } from "#platform/database/connect";
import { kysely } from "#platform/database/kysely";
import { allOf, execute, queryColumn, rowsOf, type Sql, sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { releaseOfTraces } from "#records/attachments/release-attachments";
import { allowErasing } from "#records/privacy/copy";
import { isErased } from "#records/privacy/erased";
import { loadMasker } from "#records/privacy/masking-rules";
import { arrangeAdmitted, loadParts, MAX_TRACE_BYTES, type StoredPart } from "./load-parts.ts";
import { loadPricer, type Pricer } from "./price-charges.ts";
import { LOGS_MS, NO_RUN_MS, ROOTLESS_MS } from "./timing.ts";

const BATCH_TRACES = 500;
const BATCH_BYTES = 16 * 2 ** 20;

type Plan =
  /** `spans` counts the joined log records too. */
  | { kind: "store"; assembled: Assembled; spans: number }
  | { kind: "wait"; until: Date }
  /** The trace is not a run, or adds nothing to its execution. */
  | { kind: "rest" }
  | { kind: "discard" };

/** `waits` has the time at which each trace that waits on is due. */
export type Batch = { lastTraceId: string; stored: Trace[]; waits: Date[] };

/**
 * Assembles the next waiting traces that meet `where`, by id. The caller holds `lockTraces` or `tryLockTraces`. Their
 * rows stay locked, so a span that comes meanwhile marks its trace as waiting again. Undefined when there are none.
 */
export async function assembleBatch(
  services: Services,
  tx: BulkTransaction,
  orgId: string,
  where: Sql,
): Promise<Batch | undefined> {
  const isNext = sql`trace_id = ANY(ARRAY(
    SELECT trace_id FROM (
      SELECT trace_id, sum(bytes) OVER (ORDER BY trace_id) - bytes AS bytes_before FROM traces
      WHERE org_id = ${orgId}::uuid AND due_at IS NOT NULL AND ${where} ORDER BY trace_id LIMIT ${BATCH_TRACES}
    ) next WHERE bytes_before < ${BATCH_BYTES}))`;
  const next = kysely(tx).selectFrom("traces").selectAll().where("org_id", "=", orgId).where(allOf(where, isNext));
  const traces = await next.orderBy("trace_id").forUpdate().execute();
  const last = traces.at(-1);
  if (!last) return undefined;

  await dropErasedSpans(tx, orgId, traces);
  const runIds = traces.filter(({ is_run }) => is_run).map(({ trace_id }) => trace_id);
  const parts = Map.groupBy(await loadParts(tx, orgId, runIds), ({ trace_id }) => trace_id);
  const price = await loadPricer(tx, orgId);
  const mask = await loadMasker(tx, orgId);
  const plans = traces.map((trace) => ({
    trace,
    ...planFor(services, trace, parts.get(trace.trace_id) ?? [], price, mask),
  }));

  const fresh = plans.filter((plan) => plan.kind === "store");
  const revised = fresh.filter(({ trace }) => trace.revision > 0).map(({ trace }) => trace.trace_id);
  if (revised.length > 0) await supersedeExecutions(tx, orgId, revised);
  const arrivals = fresh.map(({ trace, assembled }) => ({
    ...assembled,
    digest: hash("sha256", assembled.content),
    revision: trace.revision + 1,
    receivedAt: trace.received_at,
  }));
  // An execution that was posted under the trace's id stands, and the trace is not stored over it.
  const stored = arrivals.length > 0 ? await storeExecutions(tx, orgId, arrivals) : new Set<string>();

  const rows = plans.map(({ trace: { trace_id }, ...plan }) => ({
    trace_id,
    due_at: plan.kind === "wait" ? plan.until : null,
    is_discarded: plan.kind === "discard",
    ...(plan.kind === "store" && stored.has(trace_id) && { agent: plan.assembled.execution.agent, spans: plan.spans }),
  }));
  await execute(tx)`
    WITH given AS MATERIALIZED (
      SELECT * FROM ${rowsOf(rows, sql`r`, sql`trace_id text, due_at timestamptz, is_discarded boolean, agent text, spans int`)}
    ), discarded AS (
      DELETE FROM traces WHERE org_id = ${orgId}::uuid AND trace_id = ANY(ARRAY(SELECT trace_id FROM given WHERE is_discarded))
    ), discarded_parts AS (
      DELETE FROM trace_parts WHERE org_id = ${orgId}::uuid AND trace_id = ANY(ARRAY(SELECT trace_id FROM given WHERE is_discarded))
    )
    UPDATE traces t SET due_at = given.due_at, revision = t.revision + (given.agent IS NOT NULL)::int,
                        agent = coalesce(given.agent, t.agent), spans = coalesce(given.spans, t.spans)
    FROM given
    WHERE t.org_id = ${orgId}::uuid AND t.trace_id = given.trace_id AND NOT is_discarded
      AND t.trace_id = ANY(ARRAY(SELECT trace_id FROM given))`;
  await releaseOfTraces(
    tx,
    orgId,
    rows.flatMap(({ trace_id, is_discarded }) => (is_discarded ? trace_id : [])),
  );
  return {
    lastTraceId: last.trace_id,
    stored: traces.filter(({ trace_id }) => stored.has(trace_id)),
    waits: rows.flatMap(({ due_at }) => due_at ?? []),
  };
}

/** Ingest drops the spans of an erased trace, but for those that it was writing just as the erasure committed. */
async function dropErasedSpans(tx: Transaction, orgId: string, traces: Trace[]): Promise<void> {
  const erased = await queryColumn(tx, z.string())`
    SELECT trace_id FROM unnest(${traces.map(({ trace_id }) => trace_id)}::text[]) trace_id
    WHERE ${isErased(orgId, sql`trace_id`)}`;
  if (erased.length === 0) return;
  await allowErasing(tx);
  await tx.tracePart.deleteMany({ where: { org_id: orgId, trace_id: { in: erased } } });
  await releaseOfTraces(tx, orgId, erased);
}

function planFor({ now, log }: Services, trace: Trace, parts: StoredPart[], price: Pricer, mask: Masker | null): Plan {
  const after = (ms: number): Date => new Date(trace.last_received_at.getTime() + ms);
  if (!trace.is_run) return now() < after(NO_RUN_MS) ? { kind: "wait", until: after(NO_RUN_MS) } : { kind: "discard" };
  try {
    const nodes = arrangeAdmitted(parts, trace.agent);
    const isCut = trace.bytes > MAX_TRACE_BYTES;
    if (parts.length === 0) return { kind: "rest" };
    if (nodes.length === 0) log.warn({ trace_id: trace.trace_id }, "a trace names an agent that its key can't reach");
    const spans = nodes.reduce((count, { span }) => count + 1 + (span.logged ?? 0), 0);
    if (spans === trace.spans) return { kind: "rest" };
    if (!hasEnded(nodes) && now() < after(ROOTLESS_MS)) return { kind: "wait", until: after(ROOTLESS_MS) };
    const result = assembleExecution(trace.trace_id, nodes, { judgeOpening: JUDGE_OPENING, price, isCut, mask });
    if ("skipped" in result) return { kind: "rest" };
    const { awaitsLogs, ...assembled } = result;
    if (awaitsLogs !== "no" && now() < after(LOGS_MS[awaitsLogs]))
      return { kind: "wait", until: after(LOGS_MS[awaitsLogs]) };
    // A migration queued this trace to check its "no tool calls". If that was right, the execution and its scores stay.
    const { tool_calls, trajectory_gaps } = assembled.execution;
    const isConfirmed = spans === -trace.spans && tool_calls?.length === 0 && !trajectory_gaps;
    return isConfirmed ? { kind: "rest" } : { kind: "store", assembled, spans };
  } catch (error) {
    // It goes on holding its agent's gate, and must not hold up the other traces.
    log.error({ err: error, trace_id: trace.trace_id }, "a trace could not be assembled");
    return { kind: "wait", until: new Date(now().getTime() + ROOTLESS_MS) };
  }
}
