import { hash } from "node:crypto";
import type { Masker } from "@crivo/core/privacy/create-masker";
import { countOf } from "@crivo/core/values/text";
import { identify } from "@crivo/traces/assembly/identify";
import { arrangeSpans, isRun } from "@crivo/traces/assembly/tree";
import { maskSpans } from "@crivo/traces/mask-spans";
import { decodeExport } from "@crivo/traces/otlp/decode-export";
import { ExportTooLarge, UnreadableExport } from "@crivo/traces/otlp/errors";
import type { Decoded, Encoding } from "@crivo/traces/otlp/read-request";
import { writePart } from "@crivo/traces/part";
import { isEntry, type Span } from "@crivo/traces/span";
import { type BulkTransaction, executeInBulk, linesOf, transactInBulk } from "#platform/database/bulk";
import { rowsOf, sql } from "#platform/database/sql";
import { serviceError } from "#platform/errors";
import { type Actor, authorize, authorizeAgent, mayReachAgent } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { isErased } from "#records/privacy/erased";
import { loadMasker } from "#records/privacy/masking-rules";
import { QUIET_MS, ROOTLESS_MS } from "./timing.ts";

export type ExportAnswer = { rejectedSpans: number; message: string };

type Part = {
  trace_id: string;
  digest: string;
  has_entry: boolean;
  is_run: boolean;
  agents: readonly string[];
  versions: string[];
  bytes: number;
};

/** A request's resource is stored with each of its traces, so a small request could fill a disk. */
export const MAX_STORED_BYTES = 128 * 2 ** 20;

/** Stores an OTLP export. The answer comes once its spans are committed. */
export async function ingestSpans(ctx: Context, body: Uint8Array, encoding: Encoding): Promise<ExportAnswer> {
  authorize(ctx.actor, "executions:write");
  const mask = await loadMasker(ctx.db, ctx.orgId);
  // The decoded spans are gone before the next wait, so the garbage collector never has to move them.
  const { parts, contents, taken, rejections } = toParts(ctx.actor, decode(body, encoding), mask);
  if (parts.length > 0) {
    await transactInBulk(ctx.db, (tx) => storeParts(tx, ctx, parts, contents));
    ctx.metrics.spans.inc(taken);
    await ctx.queue.add({ name: "assemble-traces", org_id: ctx.orgId }, QUIET_MS);
  }
  const causes = [...new Set(rejections)].slice(0, 5).join(" ");
  return {
    rejectedSpans: rejections.length,
    message: causes && `${countOf(rejections.length, "span")} could not be stored. ${causes}`,
  };
}

function toParts(
  actor: Actor,
  { traces, dropped }: Decoded<Span>,
  mask: Masker | null,
): { parts: Part[]; contents: string[]; taken: number; rejections: string[] } {
  const rejections = dropped.map(({ message }) => message);
  const parts: Part[] = [];
  const contents: string[] = [];
  let bytes = 0;
  let taken = 0;
  let refusedAgent: string | undefined;
  for (const [traceId, spans] of traces) {
    const { agent, ...description } = describe(actor, spans);
    // Without its root span a part may name a sub-agent or only its service, so a key's agent limits are enforced at
    // assembly.
    if (description.is_run && !mayReachAgent(actor, agent) && spans.some(({ parent_id }) => parent_id === null)) {
      refusedAgent = agent;
      for (const _ of spans) rejections.push(`This key can't send spans of "${agent}".`);
      continue;
    }
    const sent = writePart(spans);
    const masked = mask ? maskSpans(mask, spans) : spans;
    const content = masked === spans ? sent : writePart(masked);
    const size = Buffer.byteLength(content);
    bytes += size;
    if (bytes > MAX_STORED_BYTES) throw serviceError("body_too_large.spans");
    // Of what was sent, so that the same request adds nothing after the rules have changed.
    const digest = hash("sha256", JSON.stringify(actor.agents) + sent);
    parts.push({ trace_id: traceId, digest, bytes: size, ...description });
    contents.push(content);
    taken += spans.length;
  }

  // Some exporters report nothing of a partial success, so a request that is wholly refused gets a 403.
  if (parts.length === 0 && refusedAgent) authorizeAgent(actor, refusedAgent);
  return { parts, contents, taken, rejections };
}

function decode(body: Uint8Array, encoding: Encoding): Decoded<Span> {
  try {
    return decodeExport(body, encoding);
  } catch (error) {
    if (error instanceof ExportTooLarge) throw serviceError("body_too_large.export", { cause: error.message });
    if (error instanceof UnreadableExport) throw serviceError("malformed_body.spans", { cause: error.message });
    throw error;
  }
}

function describe(actor: Actor, spans: Span[]): Omit<Part, "trace_id" | "digest" | "bytes"> & { agent: string } {
  const nodes = arrangeSpans(spans);
  const { agent, version } = identify(nodes);
  return {
    agent,
    has_entry: spans.some(isEntry),
    is_run: isRun(nodes),
    agents: mayReachAgent(actor, agent) ? [agent] : (actor.agents ?? []),
    versions: version === undefined ? [] : [version],
  };
}

/** One statement for the request. Rows are written in one order by all senders, so that they can't deadlock. */
async function storeParts(
  tx: BulkTransaction,
  { orgId, actor, now }: Context,
  parts: Part[],
  contents: string[],
): Promise<void> {
  const at = now();
  const soon = sql`${new Date(at.getTime() + QUIET_MS)}::timestamptz`;
  const late = sql`${new Date(at.getTime() + ROOTLESS_MS)}::timestamptz`;
  await executeInBulk(tx)`
    WITH given AS MATERIALIZED (
      SELECT * FROM ${rowsOf(
        parts.map((part, index) => ({ ...part, line: index + 1 })),
        sql`r`,
        sql`line bigint, trace_id text, digest text, has_entry boolean, is_run boolean, agents text[], versions text[], bytes int`,
      )}
    ), stored AS (
      INSERT INTO trace_parts (org_id, trace_id, digest, has_entry, reach, bytes, content)
      SELECT ${orgId}::uuid, trace_id, decode(digest, 'hex'), has_entry, ${actor.agents ?? []}::text[], bytes, content
      FROM ${linesOf(contents)} JOIN given USING (line)
      WHERE NOT ${isErased(orgId, sql`given.trace_id`)}
      ORDER BY trace_id
      ON CONFLICT DO NOTHING
      RETURNING trace_id
    )
    INSERT INTO traces AS t (org_id, trace_id, received_at, last_received_at, has_entry, is_run, agents, versions, bytes, due_at)
    SELECT ${orgId}::uuid, trace_id, statement_timestamp(), ${at}::timestamptz, has_entry, is_run, agents, versions, bytes,
           CASE WHEN has_entry THEN ${soon} ELSE ${late} END
    FROM given JOIN stored USING (trace_id)
    ORDER BY trace_id
    ON CONFLICT (org_id, trace_id) DO UPDATE SET
      last_received_at = excluded.last_received_at,
      has_entry = t.has_entry OR excluded.has_entry,
      is_run = t.is_run OR excluded.is_run,
      agents = ARRAY(SELECT DISTINCT unnest(t.agents || excluded.agents)),
      versions = ARRAY(SELECT DISTINCT unnest(t.versions || excluded.versions)),
      bytes = t.bytes + excluded.bytes,
      due_at = CASE WHEN t.has_entry THEN ${soon} ELSE excluded.due_at END`;
}
