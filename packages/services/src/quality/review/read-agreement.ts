import { fleissKappa } from "@crivo/core/statistics/fleiss-kappa";
import { z } from "zod";
import { queryRows } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { visibleItems } from "#records/labels/stored-queue";

export const agreementView = z.object({
  measure: z.string(),
  items: z.int().describe("Those that two or three people have reviewed."),
  unanimous: z.int(),
  kappa: z.number().nullable().describe("Fleiss' kappa. Null when every review gave the same value."),
});

/** Only items that have all their reviews count, or a change in the figures would tell a reviewer what another said. */
export async function readAgreement(ctx: Context, queueId: string): Promise<z.output<typeof agreementView>[]> {
  const rows = await queryRows(ctx.db, z.object({ measure: z.string(), ratings: z.array(z.string()) }))`
    SELECT label.measure, array_agg(label.value::text) AS ratings
    FROM review_items item JOIN labels label ON label.item_id = item.id AND label.kind = 'review'
    WHERE item.queue_id = ${queueId}::uuid AND item.status IN ('adjudicating', 'done') AND item.reviewers > 1 AND ${await visibleItems(ctx)}
    GROUP BY label.measure, item.id ORDER BY label.measure`;
  return [...Map.groupBy(rows, ({ measure }) => measure)].map(([measure, items]) => ({
    measure,
    items: items.length,
    unanimous: items.filter(({ ratings }) => new Set(ratings).size === 1).length,
    kappa: fleissKappa(items.map(({ ratings }) => ratings)),
  }));
}
