import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { execute, queryColumn, type Sql, sql } from "#platform/database/sql";
import { allowErasing } from "#records/privacy/copy";

const COLLECTED_AT_ONCE = 1000;

/** Ends the uses that meet a condition on `attachment_uses`. The bytes wait for `collectAttachments`. */
export async function releaseAttachments(tx: Transaction, orgId: string, where: Sql): Promise<void> {
  await execute(tx)`
    WITH ended AS (DELETE FROM attachment_uses WHERE org_id = ${orgId}::uuid AND ${where} RETURNING digest)
    INSERT INTO released_attachments (org_id, digest) SELECT DISTINCT ${orgId}::uuid, digest FROM ended`;
}

/** For traces whose spans are deleted. An execution that was posted under the same id keeps its own. */
export async function releaseOfTraces(tx: Transaction, orgId: string, traceIds: string[]): Promise<void> {
  if (traceIds.length > 0)
    await releaseAttachments(tx, orgId, sql`in_trace AND execution_id = ANY(${traceIds}::text[])`);
}

/**
 * Deletes some released attachments that nothing uses, and says whether there may be more. It never waits for a sender,
 * whose import may take hours: one that a sender holds stays released, and the worker looks at it again.
 */
export async function collectAttachments(tx: Transaction, orgId: string): Promise<boolean> {
  const locked = await queryColumn(tx, z.string())`
    SELECT digest FROM attachments
    WHERE org_id = ${orgId}::uuid AND digest = ANY(ARRAY(SELECT digest FROM released_attachments WHERE org_id = ${orgId}::uuid))
    LIMIT ${COLLECTED_AT_ONCE} FOR UPDATE SKIP LOCKED`;
  await allowErasing(tx);
  // A statement of its own, which sees the uses of every sender that held one of these before.
  await execute(tx)`
    WITH settled AS (
      DELETE FROM released_attachments WHERE id = ANY(ARRAY(
        SELECT id FROM released_attachments r WHERE org_id = ${orgId}::uuid AND (
          digest = ANY(${locked}::text[]) OR NOT EXISTS (SELECT FROM attachments WHERE org_id = r.org_id AND digest = r.digest))
        FOR UPDATE SKIP LOCKED))
    )
    DELETE FROM attachments a WHERE org_id = ${orgId}::uuid AND digest = ANY(${locked}::text[])
      AND NOT EXISTS (SELECT FROM attachment_uses WHERE org_id = a.org_id AND digest = a.digest)`;
  return locked.length === COLLECTED_AT_ONCE;
}
