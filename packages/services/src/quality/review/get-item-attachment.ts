import { attachmentDigestSchema } from "@crivo/core/attachments/reference";
import { z } from "zod";
import { queryRows } from "#platform/database/sql";
import { notFound } from "#platform/errors";
import { defineUseCase } from "#platform/use-cases/use-case";
import { type AttachmentFile, loadAttachments } from "#records/attachments/load-attachments";
import { visibleItems } from "#records/labels/stored-queue";

/** A reviewer is not told the executions' ids, which lead to the verdict. */
export const getItemAttachment = defineUseCase({
  summary: "Download an image or a file of a review item's runs",
  permission: "read",
  input: z.strictObject({ id: z.guid(), digest: attachmentDigestSchema }),
  output: z.custom<AttachmentFile>(),
  async run(ctx, { id, digest }) {
    const runs = await queryRows(ctx.db, z.object({ id: z.bigint(), external_id: z.string() }))`
      SELECT x.id, x.external_id FROM review_items item JOIN evaluations e ON e.id = item.evaluation_id
      JOIN executions own ON own.id = e.execution_id
      JOIN executions x ON x.id IN (own.id, e.baseline_execution_id, CASE WHEN own.unit = 'step' THEN own.source_ids[1] END)
      WHERE item.id = ${id}::uuid AND e.org_id = ${ctx.orgId}::uuid AND ${await visibleItems(ctx)}`;
    if (runs.length === 0) throw notFound("review_item", id);
    for (const run of runs) {
      const [file] = await loadAttachments(ctx.db, ctx.orgId, run, [digest]);
      if (file) return file;
    }
    throw notFound("attachment", digest);
  },
});
