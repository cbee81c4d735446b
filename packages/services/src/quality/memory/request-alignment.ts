import { ADVISED_LABELS, type Memory, type MemorySettings, memorySettingsSchema } from "@crivo/core/memory/memory";
import { canonicalJson } from "@crivo/core/values/json";
import { type Phrase, phrase, worded, wordingField } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { costEstimateSchema } from "#pipeline/costs/estimate-cost";
import { recordAudit } from "#platform/audit/record-audit";
import { lockNamed } from "#platform/database/locks";
import { invalidField, serviceError } from "#platform/errors";
import { signatureOf } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { flagSchema } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { refuseRetired } from "#records/evaluators/stored-evaluator";
import { loadJudgeVersion, memoryVersionFields } from "./memory-version.ts";
import {
  carryOver,
  distillerSchema,
  estimateAlignment,
  loadEarlierMemory,
  refuseTooFew,
  staleLabelsOf,
} from "./plan-alignment.ts";
import { type Gold, makeEpisodes, readGold } from "./read-gold.ts";

const MAX_NEW_LABELS = 5000;

const { k, max_guidelines, guidelines_sent, max_text_chars, embedding } = memorySettingsSchema.shape;

/** Without the defaults, which would undo the earlier memory's settings. */
const givenSettingsSchema = z
  .strictObject({
    k: k.unwrap(),
    max_guidelines: max_guidelines.unwrap(),
    guidelines_sent: guidelines_sent.unwrap(),
    max_text_chars: max_text_chars.unwrap(),
    embedding: embedding.unwrap(),
  })
  .partial();

export const requestAlignment = defineUseCase({
  summary: "Start drafting a judge version that remembers the evaluator's gold labels",
  permission: "configure",
  input: z.strictObject({
    ...memoryVersionFields,
    settings: givenSettingsSchema.default({}).describe("What is left out stays as it is in the version's memory."),
    distiller: distillerSchema.optional().describe("The model that writes guidelines. Left out, the judge's."),
    max_labels: z.int().min(1).max(MAX_NEW_LABELS).default(MAX_NEW_LABELS).describe("The most that it adds."),
    from_scratch: z.boolean().default(false).describe("Keep nothing of the version's memory."),
    dry_run: flagSchema.default(false).describe("Count and estimate without starting."),
  }),
  output: costEstimateSchema.extend({
    id: z.string().nullable().describe("Null for a dry run."),
    from_version: z.int(),
    settings: memorySettingsSchema,
    labels: z.object({
      added: z.int(),
      kept: z.int(),
      removed: z.int().describe("Changed or retracted since they were remembered."),
      remaining: z.int().describe("Past `max_labels`."),
    }),
    warnings: z.array(z.string()),
    ...wordingField,
  }),
  async run(ctx, { name, evaluator_version, from_scratch, ...input }) {
    const from = await loadJudgeVersion(ctx, name, evaluator_version);
    const { evaluator, version, definition } = from;
    refuseRetired(evaluator);
    const earlier = await loadEarlierMemory(ctx, from, from_scratch);
    const settings = settingsAfter(earlier, input.settings);
    const distiller = input.distiller ?? { provider: definition.provider, model: definition.model };
    const request = { settings, distiller, from_scratch };

    const gold = await readGold(ctx.db, from);
    const kept = carryOver(earlier, gold, request);
    const known = new Set(kept.episodes.map(({ label_id }) => label_id));
    const unknown = gold.usable.filter((id) => !known.has(id));
    const [taken, stale] = [unknown.slice(0, input.max_labels), staleLabelsOf(earlier, gold)];
    refuseTooFew(known.size + taken.length, gold, from);
    if (taken.length + stale.length === 0 && canonicalJson(settings) === canonicalJson(earlier?.settings))
      throw serviceError("nothing_to_learn", { number: version.number });

    const added = await makeEpisodes(ctx.db, from, taken, settings);
    const labels = {
      added: taken.length,
      kept: known.size,
      removed: stale.length,
      remaining: unknown.length - taken.length,
    };
    const unjudged = added.filter(({ judge_value }) => judge_value === null).length;
    const plan = {
      from_version: version.number,
      settings,
      labels,
      ...worded({ warnings: warn(labels, gold, unjudged, await countRemovedByHand(ctx, evaluator.name, taken)) }),
      ...(await estimateAlignment(ctx, from, request, kept, added)),
    };
    if (input.dry_run) return { id: null, ...plan };

    const { id } = await ctx.db.$transaction(async (tx) => {
      await lockNamed(tx, `alignment:${evaluator.id}`);
      if (await tx.alignment.count({ where: { evaluator_id: evaluator.id, finished_at: null } }))
        throw serviceError("alignment_running", { name });
      const after = { from_version: version.number, ...request, labels };
      await recordAudit(tx, ctx, { action: "evaluator.alignment_requested", subject: name, after });
      return tx.alignment.create({
        data: {
          org_id: ctx.orgId,
          evaluator_id: evaluator.id,
          from_version: version.number,
          request,
          label_ids: taken,
          stale_label_ids: stale,
          requested_by: signatureOf(ctx.actor),
          created_at: ctx.now(),
        },
      });
    });
    await ctx.queue.add({ name: "align", alignment_id: id });
    return { id, ...plan };
  },
});

function settingsAfter(earlier: Memory | undefined, given: z.output<typeof givenSettingsSchema>): MemorySettings {
  const stated = Object.entries(given).filter(([, value]) => value !== undefined);
  const settings = memorySettingsSchema.parse({ ...earlier?.settings, ...Object.fromEntries(stated) });
  if (earlier && settings.max_text_chars !== earlier.settings.max_text_chars)
    throw invalidField("settings.max_text_chars", "issue.from_scratch");
  return settings;
}

async function countRemovedByHand({ db, orgId }: Context, name: string, labelIds: string[]): Promise<number> {
  const edits = await db.auditEntry.findMany({
    where: { org_id: orgId, subject_kind: "evaluator", subject: name, action: "evaluator.memory_edited" },
    select: { after: true },
  });
  const removed = new Set(edits.flatMap(({ after }) => (after as { remove_label_ids: string[] }).remove_label_ids));
  return labelIds.filter((id) => removed.has(id)).length;
}

function warn(
  labels: { added: number; kept: number; remaining: number },
  gold: Gold,
  unjudged: number,
  returning: number,
): Phrase[] {
  const total = labels.added + labels.kept;
  const strayNames = [...new Set(gold.strays)].join(", ");
  return [
    total < ADVISED_LABELS && phrase("alignment.few", { total, advised: ADVISED_LABELS }),
    gold.strays.length > 0 && phrase("alignment.strays", { labels: gold.strays.length, names: strayNames }),
    gold.offScale > 0 && phrase("alignment.off_scale", { labels: gold.offScale }),
    returning > 0 && phrase("alignment.returning", { labels: returning }),
    unjudged > 0 && phrase("alignment.unjudged", { labels: unjudged }),
    labels.remaining === 0 && phrase("alignment.none_left"),
  ].filter((warning) => warning !== false);
}
