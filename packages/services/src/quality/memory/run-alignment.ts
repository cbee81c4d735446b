import { withEpisodes, withoutLabels } from "@crivo/core/memory/change-memory";
import { searchTextOf } from "@crivo/core/memory/make-episode";
import type { Memory } from "@crivo/core/memory/memory";
import { phrase, worded } from "@crivo/core/wording/phrase";
import { type Ask, distilGuidelines, planBatches } from "@crivo/judges/memory/distil";
import { embedEpisodes } from "@crivo/judges/memory/embed-episodes";
import { Decimal } from "decimal.js";
import type { Alignment, Prisma } from "#generated/client";
import { editGovernance } from "#governance/changes/edit-governance";
import { recordAudit } from "#platform/audit/record-audit";
import { ServiceError, serviceError } from "#platform/errors";
import { signatureSchema } from "#platform/use-cases/actor";
import type { Context, Services } from "#platform/use-cases/context";
import { withLease } from "#platform/use-cases/lease";
import { withoutErasedGuidelines } from "#records/copies/erase-memory";
import { type ModelCalls, openModelCalls } from "./call-models.ts";
import { draftWithMemory, type JudgeVersion, loadJudgeVersion } from "./memory-version.ts";
import {
  carryOver,
  distillingModelOf,
  loadEarlierMemory,
  refuseTooFew,
  staleLabelsOf,
  storedRequestSchema,
} from "./plan-alignment.ts";
import { makeEpisodes, readGold } from "./read-gold.ts";

type Report = (progress: Prisma.AlignmentUpdateManyMutationInput) => Promise<void>;

/** The draft commits with the alignment's end. One that is cut short starts again, and its cost adds up. */
export async function runAlignment(services: Services, id: string, stopping: AbortSignal): Promise<void> {
  await withLease(services, `alignment:${id}`, stopping, async (stop) => {
    const alignment = await services.db.alignment.findUnique({ where: { id, finished_at: null } });
    if (alignment) await align(services, alignment, stop);
  });
}

async function align(services: Services, alignment: Alignment, signal: AbortSignal): Promise<void> {
  const { id, org_id: orgId } = alignment;
  // The draft is the requester's, so four eyes means someone else.
  const actor = { ...signatureSchema.parse(alignment.requested_by), permissions: [], agents: null };
  const ctx: Context = { ...services, orgId, actor };
  const calls = openModelCalls(services, orgId, signal);
  const report: Report = async (progress) => {
    const { cost_usd } = calls.spent();
    const cost =
      cost_usd === null
        ? { cost_is_unknown: true }
        : { known_cost_usd: Decimal.sum(cost_usd, alignment.known_cost_usd.toFixed()).toFixed() };
    await ctx.db.alignment.updateMany({ where: { id, finished_at: null }, data: { ...progress, ...cost } });
  };
  try {
    const { name } = await ctx.db.evaluator.findUniqueOrThrow({ where: { id: alignment.evaluator_id } });
    const from = await loadJudgeVersion(ctx, name, alignment.from_version);
    await commit(ctx, alignment, from, await learn(ctx, alignment, from, calls, report));
  } catch (cause) {
    if (signal.aborted) return report({});
    const isExpected = cause instanceof ServiceError;
    if (!isExpected) services.log.error({ err: cause, alignment_id: id }, "an alignment failed");
    const error = isExpected ? cause.phrase : phrase("job.alignment");
    await report({ ...worded({ error }), finished_at: ctx.now() });
  }
}

async function learn(
  ctx: Context,
  alignment: Alignment,
  from: JudgeVersion,
  calls: ModelCalls,
  report: Report,
): Promise<Memory> {
  const request = storedRequestSchema.parse(alignment.request);
  const { settings } = request;
  const earlier = await loadEarlierMemory(ctx, from, request.from_scratch);
  const added = await makeEpisodes(ctx.db, from, alignment.label_ids, settings);
  const memory = withEpisodes(carryOver(earlier, await readGold(ctx.db, from), request), added);

  let { episodes } = memory;
  if (settings.embedding) {
    const embed = calls.embedWith(settings.embedding);
    const lacking = episodes.filter(({ vector, input }) => vector === null && input !== null);
    await report({ step: "embedding", step_done: 0, step_total: new Set(lacking.map(searchTextOf)).size });
    let dimensions = episodes.find(({ vector }) => vector)?.vector?.length;
    episodes = await embedEpisodes(episodes, async (texts) => {
      const vectors = await embed(texts);
      dimensions ??= vectors[0]?.length;
      if (vectors.some(({ length }) => length !== dimensions)) throw serviceError("embedding_changed", { dimensions });
      await report({ step_done: { increment: texts.length } });
      return vectors;
    });
  }

  const distillation = { definition: from.definition, settings, episodes: added, known: memory.guidelines };
  await report({ step: "distilling", step_done: 0, step_total: planBatches(distillation).length });
  const ask: Ask = async (question) => {
    const answer = await calls.askWith(distillingModelOf(from, request))(question);
    await report({ step_done: { increment: 1 } });
    return answer;
  };
  return { settings, episodes, guidelines: await distilGuidelines(distillation, ask) };
}

async function commit(ctx: Context, { id, created_at }: Alignment, from: JudgeVersion, learned: Memory): Promise<void> {
  await editGovernance(ctx, async (edit) => {
    const { tx } = edit;
    if ((await tx.alignment.count({ where: { id, finished_at: null } })) === 0) return;
    // A label may have been retracted while the models worked.
    const gold = await readGold(tx, from);
    const unerased = await withoutErasedGuidelines(tx, ctx.orgId, learned, created_at);
    const memory = withoutLabels(unerased, staleLabelsOf(learned, gold));
    refuseTooFew(memory.episodes.length, gold, from);
    const { number } = await draftWithMemory(edit, from, memory);
    await tx.alignment.update({ where: { id }, data: { made_version: number, finished_at: ctx.now() } });
    await recordAudit(tx, ctx, {
      action: "evaluator.aligned",
      subject: from.evaluator.name,
      before: { version: from.version.number },
      after: { version: number, episodes: memory.episodes.length, guidelines: memory.guidelines.length },
    });
  });
}
