import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { isoTime, jsonText, queryRows, type Sql, sql } from "#platform/database/sql";

export const CHAINED_ENTRIES = sql`audit_links l JOIN audit_entries a ON a.id = l.entry_id AND a.org_id = l.org_id`;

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

/** `selection` is all that follows WHERE, on `CHAINED_ENTRIES`. */
export function readChainedEntries(db: Transaction, selection: Sql): Promise<ChainedEntry[]> {
  // As text, so that nothing stands between the stored JSON and its digest.
  return queryRows(db, entryRow)`
    SELECT id, sequence, hash, created_at, CASE WHEN erased_at IS NOT NULL THEN digest END AS erased_digest,
           json_build_object('organization', org_id, 'actor', actor, 'action', action, 'subject_kind', subject_kind,
                             'subject', subject, 'before', before, 'after', after)::text AS content
    FROM (SELECT a.*, l.sequence, l.hash FROM ${CHAINED_ENTRIES} WHERE ${selection}) page`;
}
