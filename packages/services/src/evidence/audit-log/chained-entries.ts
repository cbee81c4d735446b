import type { Transaction } from "#platform/database/connect";
import { type Sql, sql, uncheckedRows } from "#platform/database/sql";

export const CHAINED_ENTRIES = sql`audit_links l JOIN audit_entries a ON a.id = l.entry_id AND a.org_id = l.org_id`;

/** What an entry's digest covers. */
export type EntryContent = {
  organization: string;
  created_at: string;
  actor: unknown;
  action: string;
  subject_kind: string;
  subject: string;
  before: unknown;
  after: unknown;
};

/** `erased_digest` is the digest of an entry that an erasure has since taken text from. */
export type ChainedEntry = {
  id: bigint;
  sequence: number;
  hash: string;
  erased_digest: string | null;
  entry: EntryContent;
};

type Row = Omit<ChainedEntry, "entry"> & { created_at: Date; content: string };

/** `selection` is all that follows WHERE, on `CHAINED_ENTRIES`. */
export async function readChainedEntries(db: Transaction, selection: Sql): Promise<ChainedEntry[]> {
  // As text, so that nothing stands between the stored JSON and its digest.
  const rows = await uncheckedRows<Row[]>(db)`
    SELECT id, sequence, hash, created_at, CASE WHEN erased_at IS NOT NULL THEN digest END AS erased_digest,
           json_build_object('organization', org_id, 'actor', actor, 'action', action, 'subject_kind', subject_kind,
                             'subject', subject, 'before', before, 'after', after)::text AS content
    FROM (SELECT a.*, l.sequence, l.hash FROM ${CHAINED_ENTRIES} WHERE ${selection}) page`;
  return rows.map(({ created_at, content, ...link }) => ({
    ...link,
    entry: { created_at: created_at.toISOString(), ...JSON.parse(content) },
  }));
}
