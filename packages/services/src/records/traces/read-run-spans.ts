import { maskSpans } from "@crivo/traces/mask-spans";
import type { SpanNode } from "@crivo/traces/senders/sender";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";
import { arrangeAdmitted, countSpans, loadParts, type StoredPart } from "./load-parts.ts";
import type { SpanRules } from "./mappings.ts";

const traceRow = z.object({ id: z.string(), trace_id: z.string(), agent: z.string(), spans: z.int() });

/** By the id of each of these rows of `executions` that was made from a trace: its spans, or undefined if they are gone. */
export async function readRunSpans(
  tx: Transaction,
  orgId: string,
  runIds: string[],
  { map, mask }: SpanRules,
): Promise<Map<string, () => SpanNode[] | undefined>> {
  const traces = await queryRows(tx, traceRow)`
    SELECT x.id::text, trace_id, t.agent, abs(t.spans) AS spans
    FROM executions x JOIN traces t ON (t.org_id, t.trace_id, t.revision) = (x.org_id, x.external_id, x.revision)
    WHERE x.id = ANY(${runIds}::bigint[])`;
  const ids = traces.map(({ trace_id }) => trace_id);
  const parts = Map.groupBy(await loadParts(tx, orgId, ids), ({ trace_id }) => trace_id);
  return new Map(
    traces.map(({ id, trace_id, agent, spans }) => {
      const arrange = (some: StoredPart[]): SpanNode[] =>
        arrangeAdmitted(some, agent, (sent) => map(mask ? maskSpans(mask, [...sent]) : sent));
      return [id, () => withoutLate(parts.get(trace_id) ?? [], spans, arrange)];
    }),
  );
}

/** Parts that came after the run was made belong to its next revision. Each only adds spans, so halving finds where they start. */
function withoutLate(
  parts: StoredPart[],
  spans: number,
  arrange: (parts: StoredPart[]) => SpanNode[],
): SpanNode[] | undefined {
  for (let [low, high, size] = [1, parts.length, parts.length]; low <= high; size = Math.ceil((low + high) / 2)) {
    const nodes = arrange(parts.slice(0, size));
    const count = countSpans(nodes);
    if (count === spans) return nodes;
    if (count < spans) low = size + 1;
    else high = size - 1;
  }
  return undefined;
}
