import type { Contents } from "@crivo/core/attachments/detach";
import { z } from "zod";
import { type BulkTransaction, executeInBulk, queryInBulk } from "#platform/database/bulk";
import { rowsOf, sql } from "#platform/database/sql";

/** The files that came with one execution. For a trace, `reach` has the agents that the sending key is limited to. */
export type Sent = { executionId: string; contents: Contents; reach?: readonly string[] };

const digestRow = z.object({ digest: z.string() });

/** Call it in the transaction that stores what names them. Without any it costs nothing. */
export async function storeAttachments(tx: BulkTransaction, orgId: string, sent: readonly Sent[]): Promise<void> {
  const missing: Contents = new Map(sent.flatMap(({ contents }) => [...contents]));
  if (missing.size === 0) return;
  // Each row is held or written by this transaction, so `collectAttachments` can't take it before its use commits. A
  // second round is for those that another sender wrote in between.
  while (missing.size > 0) {
    const held = await queryInBulk(tx, digestRow)`
      SELECT digest FROM attachments WHERE org_id = ${orgId}::uuid AND digest = ANY(${[...missing.keys()]}::text[]) FOR KEY SHARE`;
    for (const { digest } of held) missing.delete(digest);
    for (const { digest } of await insert(tx, orgId, missing)) missing.delete(digest);
  }

  const uses = sent.flatMap(({ executionId, contents, reach }) =>
    [...contents.keys()].flatMap((digest) =>
      (reach?.length ? reach : [""]).map((agent) => ({
        execution_id: executionId,
        in_trace: reach !== undefined,
        reach: agent,
        digest,
      })),
    ),
  );
  await executeInBulk(tx)`
    INSERT INTO attachment_uses (org_id, execution_id, in_trace, reach, digest)
    SELECT ${orgId}::uuid, * FROM ${rowsOf(uses, sql`given`, sql`execution_id text, in_trace boolean, reach text, digest text`)}
    ORDER BY 2, 4, 5 ON CONFLICT DO NOTHING`;
}

/** The bytes go as one binary value, since a list of them would be sent in hex. One order keeps senders from deadlock. */
async function insert(tx: BulkTransaction, orgId: string, contents: Contents): Promise<{ digest: string }[]> {
  if (contents.size === 0) return [];
  let end = 0;
  const rows = [...contents].map(([digest, { length }]) => {
    end += length;
    return { digest, start: end - length + 1, bytes: length };
  });
  return queryInBulk(tx, digestRow)`
    INSERT INTO attachments (org_id, digest, content)
    SELECT ${orgId}::uuid, digest, substring(${Buffer.concat([...contents.values()])}::bytea FROM start FOR bytes)
    FROM ${rowsOf(rows, sql`given`, sql`digest text, start int, bytes int`)}
    ORDER BY digest ON CONFLICT DO NOTHING RETURNING digest`;
}
