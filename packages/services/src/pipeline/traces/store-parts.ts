import { hash } from "node:crypto";
import { type Contents, contentsNamedIn } from "@crivo/core/attachments/detach";
import { z } from "zod";
import { type BulkTransaction, linesOf, queryInBulk, transactInBulk } from "#platform/database/bulk";
import { rowsOf, sql } from "#platform/database/sql";
import { serviceError } from "#platform/errors";
import type { Actor } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { storeAttachments } from "#records/attachments/store-attachments";
import { isErased } from "#records/privacy/erased";
import type { SenderCounts } from "#records/traces/sender-counts";
import { QUIET_MS, ROOTLESS_MS } from "./timing.ts";

/** What a part tells of its trace, as `traces` keeps it. */
export type PartFacts = { has_entry: boolean; is_run: boolean; agents: readonly string[]; versions: string[] };

/** The parts of one request. */
export type Parts = {
  rows: (PartFacts & { trace_id: string; digest: string; bytes: number })[];
  contents: string[];
  /** By trace, for those that have any. */
  attachments: Map<string, Contents>;
  bytes: number;
};

/** A request's resource is stored with each of its traces, so a small request could fill a disk. */
export const MAX_STORED_BYTES = 128 * 2 ** 20;

export function noParts(): Parts {
  return { rows: [], contents: [], attachments: new Map(), bytes: 0 };
}

/** `sent` is the part as it came, `content` is what is stored of it, and `files` were taken out of it. */
export function addPart(
  parts: Parts,
  actor: Actor,
  { sent, content, files, ...facts }: PartFacts & { trace_id: string; sent: string; content: string; files: Contents },
): void {
  const bytes = Buffer.byteLength(content);
  parts.bytes += bytes;
  if (parts.bytes > MAX_STORED_BYTES) throw serviceError("body_too_large.spans");
  // Of what was sent, so that the same request adds nothing after the masking rules have changed.
  parts.rows.push({ ...facts, digest: hash("sha256", JSON.stringify(actor.agents) + sent), bytes });
  parts.contents.push(content);
  if (files.size > 0) parts.attachments.set(facts.trace_id, contentsNamedIn(content, files));
}

/** Returns once the parts are committed, and their traces marked as waiting. */
export async function storeParts(ctx: Context, parts: Parts, counts: SenderCounts): Promise<void> {
  if (parts.rows.length === 0) return counts.save(ctx.db, ctx.orgId);
  await transactInBulk(ctx.db, async (tx) => {
    await insertParts(tx, ctx, parts);
    await counts.save(tx, ctx.orgId);
  });
  await ctx.queue.add({ name: "assemble-traces", org_id: ctx.orgId }, QUIET_MS);
}

/** One statement for the request. Rows are written in one order by all senders, so that they can't deadlock. */
async function insertParts(
  tx: BulkTransaction,
  { orgId, actor, now }: Context,
  { rows, contents, attachments }: Parts,
): Promise<void> {
  const at = now();
  const soon = sql`${new Date(at.getTime() + QUIET_MS)}::timestamptz`;
  const late = sql`${new Date(at.getTime() + ROOTLESS_MS)}::timestamptz`;
  const stored = await queryInBulk(tx, z.object({ trace_id: z.string() }))`
    WITH given AS MATERIALIZED (
      SELECT * FROM ${rowsOf(
        rows.map((part, index) => ({ ...part, line: index + 1 })),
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
      due_at = CASE WHEN t.has_entry THEN ${soon} ELSE excluded.due_at END
    RETURNING trace_id`;
  const sent = stored.flatMap(({ trace_id }) => {
    const files = attachments.get(trace_id);
    return files ? { executionId: trace_id, contents: files, reach: actor.agents ?? [] } : [];
  });
  await storeAttachments(tx, orgId, sent);
}
