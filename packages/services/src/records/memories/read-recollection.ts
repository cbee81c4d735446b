import { guidelineSchema, type Recollection, recollectionSchema } from "@crivo/core/memory/memory";
import { z } from "zod";
import { queryColumn } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { executionsOf } from "#records/executions/visible-executions";
import { findHiddenLabels, withholdGuidelines } from "./hidden-episodes.ts";
import { episodesOf, episodeView, loadMemoryOutline, toEpisodeViews } from "./load-memory.ts";

export const recollectionView = z.object({
  digest: z.string(),
  method: recollectionSchema.shape.method,
  guidelines: z.array(guidelineSchema),
  episodes: z.array(episodeView).describe("Nearest first."),
  withheld_episodes: z
    .int()
    .describe(
      "Those of agents or holdout cases that you may not read, and such sources of guidelines. If any, the prompt is withheld too.",
    ),
});

/** What a judgment saw, as the memory holds it: later changes to the labels don't show here. */
export async function readRecollection(
  ctx: Context,
  digest: string,
  { method, guideline_ids, label_ids }: Recollection,
): Promise<z.output<typeof recollectionView>> {
  const { id, guidelines } = await loadMemoryOutline(ctx.db, ctx.orgId, digest);
  const rows = await ctx.db.episode.findMany({
    where: { ...episodesOf(id), label_id: { in: label_ids } },
    omit: { vector: true },
  });
  const hidden = await findHiddenLabels(ctx);
  const readable = await findReadable(
    ctx,
    rows.filter(({ label_id }) => !hidden.has(label_id)).map(({ execution_id }) => execution_id),
  );
  const episodes = rows
    .filter(({ execution_id }) => readable.has(execution_id))
    .sort((a, b) => label_ids.indexOf(a.label_id) - label_ids.indexOf(b.label_id));
  const seen = guidelines.filter((guideline) => guideline_ids.includes(guideline.id));
  const withheld = new Set([
    ...rows.filter(({ execution_id }) => !readable.has(execution_id)).map(({ label_id }) => label_id),
    ...seen.flatMap(({ source_label_ids }) => source_label_ids).filter((labelId) => hidden.has(labelId)),
  ]);
  return {
    digest,
    method,
    guidelines: withholdGuidelines(seen, hidden),
    episodes: await toEpisodeViews(ctx.db, ctx.orgId, episodes),
    withheld_episodes: withheld.size,
  };
}

async function findReadable(ctx: Context, executionIds: string[]): Promise<Set<string>> {
  if (ctx.actor.agents === null) return new Set(executionIds);
  const ids = await queryColumn(ctx.db, z.string())`
    SELECT x.external_id FROM executions x WHERE ${await executionsOf(ctx)} AND x.external_id = ANY(${executionIds}::text[])`;
  return new Set(ids);
}
