import { guidelineSchema, memorySettingsSchema } from "@crivo/core/memory/memory";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { notFound } from "#platform/errors";
import { flagSchema, pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { findHiddenLabels, withholdGuidelines } from "#records/memories/hidden-episodes";
import { episodesOf, episodeView, loadMemoryOutline, toEpisodeViews } from "#records/memories/load-memory";
import { loadJudgeVersion, memoryVersionFields } from "./memory-version.ts";
import { readGold } from "./read-gold.ts";

export const getMemory = defineUseCase({
  summary: "Get a judge version's memory: its settings and guidelines",
  permission: "read",
  input: z.strictObject(memoryVersionFields),
  output: z.object({
    evaluator_version: z.int(),
    new_labels: z.int().describe("Gold labels that aligning could add."),
    memory: z
      .object({
        digest: z.string(),
        settings: memorySettingsSchema,
        guidelines: z.array(guidelineSchema),
        episodes: z.int(),
        mistakes: z.int().describe("Episodes in which the judge was wrong."),
        stale_labels: z.int().describe("Episodes whose label has since changed or been retracted."),
      })
      .nullable(),
  }),
  async run(ctx, { name, evaluator_version }) {
    const { db, orgId } = ctx;
    const judge = await loadJudgeVersion(ctx, name, evaluator_version);
    const gold = new Set((await readGold(db, judge)).usable);
    const { memory: digest } = judge.definition;
    if (!digest) return { evaluator_version: judge.version.number, new_labels: gold.size, memory: null };

    const { id, ...outline } = await loadMemoryOutline(db, orgId, digest);
    const select = { label_id: true, judge_was_wrong: true };
    const episodes = await db.episode.findMany({ where: episodesOf(id), select });
    const inForce = episodes.filter(({ label_id }) => gold.has(label_id)).length;
    return {
      evaluator_version: judge.version.number,
      new_labels: gold.size - inForce,
      memory: {
        digest,
        ...outline,
        guidelines: withholdGuidelines(outline.guidelines, await findHiddenLabels(ctx)),
        episodes: episodes.length,
        mistakes: episodes.filter(({ judge_was_wrong }) => judge_was_wrong).length,
        stale_labels: episodes.length - inForce,
      },
    };
  },
});

export const listEpisodes = defineUseCase({
  summary: "List the labelled cases that a judge version remembers",
  permission: "read",
  input: z.strictObject({
    ...memoryVersionFields,
    ...pageFields,
    guideline: nameSchema.optional().describe("Only the sources of the guideline with this id."),
    judge_was_wrong: flagSchema.optional(),
  }),
  output: pageOf(episodeView),
  async run(ctx, input) {
    const { db, orgId } = ctx;
    const { definition } = await loadJudgeVersion(ctx, input.name, input.evaluator_version);
    if (!definition.memory) return toPage(input, [], 0);
    const { id, guidelines } = await loadMemoryOutline(db, orgId, definition.memory);
    const sources = guidelines.find((one) => one.id === input.guideline)?.source_label_ids;
    if (input.guideline && !sources) throw notFound("guideline", input.guideline);

    const where = {
      ...episodesOf(id),
      label_id: { in: sources, notIn: [...(await findHiddenLabels(ctx))] },
      judge_was_wrong: input.judge_was_wrong,
    };
    const rows = await db.episode.findMany({
      where,
      omit: { vector: true },
      orderBy: { label_id: "desc" },
      ...rangeOf(input),
    });
    const views = await toEpisodeViews(db, orgId, rows);
    return toPage(input, views, await db.episode.count({ where }));
  },
});
