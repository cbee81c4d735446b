import { conversationKeyOf } from "@crivo/core/memory/make-episode";
import { MAX_TAG_LENGTH } from "@crivo/core/sampling/tags";
import { issueAt } from "@crivo/core/values/issues";
import { idSchema, nameSchema, textUpTo } from "@crivo/core/values/text";
import { hint } from "@crivo/core/values/word-issue";
import { z } from "zod";
import { onExecutions } from "#platform/database/kysely";
import { allOf, queryRows, sql } from "#platform/database/sql";
import { invalidFields } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { dateRangeFields } from "#platform/use-cases/page";
import { executionsMatching, visibleExecutions } from "#records/executions/visible-executions";

/** Strict, and never empty: a misspelt field must not widen an erasure. */
export const erasureFilterSchema = z
  .strictObject({
    ids: z.array(idSchema).min(1).max(1000).optional(),
    conversation_id: idSchema.optional().describe("As it was sent, even if it was masked."),
    metadata: z
      .record(nameSchema, textUpTo(MAX_TAG_LENGTH))
      .refine((wanted) => Object.keys(wanted).length > 0, hint("issue.no_key"))
      .optional()
      .describe("Top-level values, compared as text."),
    agent: nameSchema.optional(),
    version: nameSchema.optional(),
    environment: nameSchema.optional(),
    ...dateRangeFields,
  })
  .refine((filter) => Object.values(filter).some((value) => value !== undefined), hint("issue.no_condition"));
export type ErasureFilter = z.output<typeof erasureFilterSchema>;

const selectedRow = z.object({ id: z.string(), is_erased: z.boolean(), is_shadow: z.boolean() });
export type Selected = z.output<typeof selectedRow>;

/**
 * An execution matches if any revision does. A shadow run was given the same input, so it goes with the run that it
 * shadows, and before it: once that one has lost its tags, an erasure that was cut short would not find it again.
 */
export async function selectExecutions(ctx: Context, filter: ErasureFilter): Promise<Selected[]> {
  const { ids, conversation_id, metadata } = filter;
  const matches = allOf(
    await executionsMatching(ctx, filter),
    ids && onExecutions("x.external_id", "=", sql<string>`ANY(${ids}::text[])`),
    conversation_id && onExecutions("x.group_keys", "@>", onExecutions.val([conversationKeyOf(conversation_id)])),
    metadata && onExecutions("x.tags", "@>", JSON.stringify(metadata)),
  );
  const selected = await queryRows(ctx.db, selectedRow)`
    WITH matching AS MATERIALIZED (SELECT x.external_id, x.erased_at FROM executions x WHERE ${matches})
    SELECT external_id AS id, bool_and(erased_at IS NOT NULL) AS is_erased, bool_and(is_shadow) AS is_shadow FROM (
      SELECT *, false AS is_shadow FROM matching
      UNION ALL
      SELECT x.external_id, x.erased_at, true FROM executions x
      WHERE ${await visibleExecutions(ctx)} AND x.group_keys[1] IN (SELECT 'execution:' || external_id FROM matching)
    ) found GROUP BY 1 ORDER BY 3 DESC, 1`;

  const awaited = await ctx.db.feedback.findMany({
    where: { org_id: ctx.orgId, execution_id: { in: ids ?? [] }, state: { not: "attached" } },
  });
  const found = new Set([...selected.map(({ id }) => id), ...awaited.map(({ execution_id }) => execution_id)]);
  const issues = (ids ?? []).flatMap((id, index) =>
    found.has(id) ? [] : [issueAt(`filter.ids[${index}]`, "issue.no_match", { id })],
  );
  if (issues.length > 0) throw invalidFields(issues);
  return selected;
}
