import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { kysely } from "#platform/database/kysely";
import { isoTime, jsonText, queryRows } from "#platform/database/sql";

/** A query on an organization's entries, `a`, and their links in its chain, `l`. */
export const chainOf = (db: Transaction, orgId: string) =>
  kysely(db)
    .selectFrom("audit_links as l")
    .innerJoin("audit_entries as a", (join) => join.onRef("a.id", "=", "l.entry_id").onRef("a.org_id", "=", "l.org_id"))
    .where("l.org_id", "=", orgId);

/** With `created_at`, what an entry's digest covers. */
const contentSchema = z.strictObject({
  organization: z.string(),
  actor: z.unknown(),
  action: z.string(),
  subject_kind: z.string(),
  subject: z.string(),
  before: z.unknown(),
  after: z.unknown(),
});

const entryRow = z
  .object({
    id: z.bigint(),
    sequence: z.int(),
    hash: z.string(),
    /** The digest of an entry that an erasure has since taken text from. */
    erased_digest: z.string().nullable(),
    created_at: isoTime,
    content: jsonText(contentSchema),
  })
  .transform(({ created_at, content, ...link }) => ({ ...link, entry: { created_at, ...content } }));
export type ChainedEntry = z.output<typeof entryRow>;

export function readChainedEntries(db: Transaction, selection: ReturnType<typeof chainOf>): Promise<ChainedEntry[]> {
  // As text, so that nothing stands between the stored JSON and its digest.
  return queryRows(db, entryRow)`
    SELECT id, sequence, hash, created_at, CASE WHEN erased_at IS NOT NULL THEN digest END AS erased_digest,
           json_build_object('organization', org_id, 'actor', actor, 'action', action, 'subject_kind', subject_kind,
                             'subject', subject, 'before', before, 'after', after)::text AS content
    FROM ${selection.selectAll("a").select(["l.sequence", "l.hash"])} page`;
}
