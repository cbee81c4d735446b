import { attachmentDigestSchema, listAttachments } from "@crivo/core/attachments/reference";
import { idSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { loadSpans } from "#pipeline/traces/read-spans";
import { kysely, onExecutions } from "#platform/database/kysely";
import { allOf } from "#platform/database/sql";
import { notFound } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import {
  type AttachmentFile,
  loadAttachments,
  loadOfConversation,
  loadStored,
} from "#records/attachments/load-attachments";
import { visibleExecutions } from "#records/executions/visible-executions";
import { refuseErased } from "#records/privacy/erased";

export const getAttachment = defineUseCase({
  summary: "Download an image or a file that came with an execution, or with another turn of its conversation",
  permission: "read",
  input: z.strictObject({ id: idSchema, digest: attachmentDigestSchema }),
  output: z.custom<AttachmentFile>(),
  async run(ctx, { id, digest }) {
    const visible = await visibleExecutions(ctx);
    const named = kysely(ctx.db)
      .selectFrom("executions as x")
      .where(allOf(visible, onExecutions("x.external_id", "=", id)));
    const revisions = await named.select(["x.id", "x.external_id"]).orderBy("x.revision", "desc").execute();
    const [latest] = revisions;
    if (!latest) throw notFound("execution", id);
    for (const revision of revisions) {
      const [file] = await loadAttachments(ctx.db, ctx.orgId, revision, [digest]);
      if (file) return file;
    }
    await refuseErased(ctx.db, visible, id);
    const file =
      (await findInSpans(ctx, id, digest)) ?? (await loadOfConversation(ctx.db, ctx.orgId, latest.id, [digest]))[0];
    if (!file) throw notFound("attachment", digest);
    return file;
  },
});

/** A span may have one that its execution does not show, as a sub-agent's. */
async function findInSpans(ctx: Context, id: string, digest: string): Promise<AttachmentFile | undefined> {
  const content = (await loadStored(ctx.db, ctx.orgId, id, [digest])).get(digest);
  if (!content || !(await ctx.db.trace.count({ where: { org_id: ctx.orgId, trace_id: id, revision: { gt: 0 } } })))
    return undefined;
  const spans = (await loadSpans(ctx, id)).map(({ span }) => span);
  const named = listAttachments(spans).find((one) => one.digest === digest);
  return named && { ...named, content };
}
