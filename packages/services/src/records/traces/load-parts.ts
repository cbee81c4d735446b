import { identify, serviceOf } from "@crivo/traces/assembly/identify";
import { arrangeSpans } from "@crivo/traces/assembly/tree";
import type { Mapper } from "@crivo/traces/map-spans";
import { readLogPart, readParts } from "@crivo/traces/part";
import type { SpanNode } from "@crivo/traces/senders/sender";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";

const partRow = z.object({ trace_id: z.string(), reach: z.array(z.string()), content: z.string() });
export type StoredPart = z.output<typeof partRow>;

/** How much of one trace is read. The parts that hold its root come first. */
export const MAX_TRACE_BYTES = 64 * 2 ** 20;

/** In the order of their arrival. */
export function loadParts(
  db: Transaction,
  orgId: string,
  traceIds: string[],
  where: Sql = sql`true`,
): Promise<StoredPart[]> {
  return queryRows(db, partRow)`
    SELECT trace_id, reach, content FROM (
      SELECT *, sum(bytes) OVER (PARTITION BY trace_id ORDER BY has_entry DESC, position) - bytes AS bytes_before
      FROM trace_parts WHERE org_id = ${orgId}::uuid AND trace_id = ANY(${traceIds}::text[])
    ) part
    WHERE bytes_before < ${MAX_TRACE_BYTES} AND ${where}
    ORDER BY position`;
}

export function reaches({ reach }: StoredPart, agent: string | null): boolean {
  return agent === null || reach.length === 0 || reach.includes(agent);
}

export function arrangeParts(parts: readonly StoredPart[], map: Mapper): SpanNode[] {
  return arrangeSpans(map(readParts(parts.map(({ content }) => content))));
}

/** With their log records, as `traces` keeps the count. */
export function countSpans(nodes: readonly SpanNode[]): number {
  return nodes.reduce((count, { span }) => count + 1 + (span.logged ?? 0) + (span.strays ?? 0), 0);
}

/** For a trace that has only log records. */
export function serviceOfLogs([first]: readonly StoredPart[]): string {
  return serviceOf((first && readLogPart(first.content)[0]?.resource) ?? {});
}

/** Leaves out the parts whose key may not speak for the agent that the trace has, or would have with them. */
export function arrangeAdmitted(parts: readonly StoredPart[], agentSoFar: string | null, map: Mapper): SpanNode[] {
  let admitted = parts.filter((part) => reaches(part, agentSoFar));
  for (;;) {
    const nodes = arrangeParts(admitted, map);
    if (admitted.every(({ reach }) => reach.length === 0)) return nodes;
    const { agent } = identify(nodes);
    if (admitted.every((part) => reaches(part, agent))) return nodes;
    admitted = admitted.filter((part) => reaches(part, agent));
  }
}
