import { sql } from "#platform/database/sql";
import { collectAttachments, releaseAttachments } from "#records/attachments/release-attachments";
import type { Copy } from "#records/privacy/copy";

/** A file that another execution has too stays until the last of them goes. */
export const ATTACHMENTS: Copy = {
  columns: { attachments: ["content"] },
  async erase({ tx, orgId, executionIds }) {
    await releaseAttachments(tx, orgId, sql`execution_id = ANY(${executionIds}::text[])`);
    while (await collectAttachments(tx, orgId));
  },
};
