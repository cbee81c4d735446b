import { sum } from "@crivo/core/statistics/sum";
import { ARMS, FEWEST_CASES } from "@crivo/core/study/result";
import { askForGuidelines, planBatches } from "@crivo/judges/memory/distil";
import { indexMemory } from "@crivo/judges/memory/recall";
import { foldsOf, renderArm } from "@crivo/judges/study/cross-validate";
import { Decimal } from "decimal.js";
import { z } from "zod";
import { type CostEstimate, costEstimateSchema } from "#pipeline/costs/estimate-cost";
import {
  GUIDELINES_TOKENS,
  guessCost,
  guessTokens,
  loadJudgePrices,
  loadPrices,
  VERDICT_TOKENS,
} from "#pipeline/costs/guess-cost";
import { recordAudit } from "#platform/audit/record-audit";
import { lockGovernance } from "#platform/database/locks";
import { serviceError } from "#platform/errors";
import { signatureOf } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { flagSchema } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { loadVersion, refuseDiscarded } from "#records/evaluators/load-version";
import { loadMemoryOutline } from "#records/memories/load-memory";
import { loadExecutionOf, loadPlan, type VersionPlan } from "./load-plan.ts";
import { studyFields } from "./read-studies.ts";

export const requestStudy = defineUseCase({
  summary: "Cross-validate a version's memory. A study that is running is joined, and one that failed is resumed",
  permission: "configure",
  input: z.strictObject({
    ...studyFields,
    dry_run: flagSchema.default(false).describe("Count and estimate without starting."),
  }),
  output: costEstimateSchema.extend({
    id: z.string().nullable().describe("Null for a dry run."),
    evaluator_version: z.int(),
    labels: z.int(),
    judgments: z.int().describe("How many are still to be made."),
  }),
  async run(ctx, { name, evaluator_version, dry_run }) {
    const { evaluator, version } = await loadVersion(ctx.db, ctx.orgId, name, evaluator_version);
    refuseDiscarded({ evaluator, version });
    const plan = await loadPlan(ctx.db, ctx.orgId, version);
    const groups = new Set(plan.cases.map(({ group }) => group)).size;
    if (groups < FEWEST_CASES) {
      throw serviceError("too_few_labels.study", { least: FEWEST_CASES, number: version.number, groups });
    }

    const subject = { evaluator_id: evaluator.id, evaluator_version_id: version.id };
    const newest = { where: subject, orderBy: { id: "desc" } } as const;
    const last = await ctx.db.memoryStudy.findFirst(newest);
    const total = plan.cases.length * ARMS.length;
    const judgments = Math.max(0, total - (last && last.measures === null ? last.judged - last.unjudged : 0));
    const preview = {
      evaluator_version: version.number,
      labels: plan.cases.flatMap(({ episodes }) => episodes).length,
      judgments,
      ...(await estimateStudy(ctx, plan, judgments)),
    };
    if (dry_run) return { id: null, ...preview };

    const { id } = await ctx.db.$transaction(async (tx) => {
      // So that two requests at once start one study.
      await lockGovernance(tx, ctx.orgId);
      const study = await tx.memoryStudy.findFirst(newest);
      if (study && !study.finished_at) return study;
      await recordAudit(tx, ctx, { action: "evaluator.studied", subject: name, after: preview });
      if (study?.error)
        return tx.memoryStudy.update({ where: { id: study.id }, data: { error: null, finished_at: null } });
      const origin = { org_id: ctx.orgId, requested_by: signatureOf(ctx.actor), created_at: ctx.now() };
      return tx.memoryStudy.create({ data: { ...subject, ...origin, judgments: total } });
    });
    await ctx.queue.add({ name: "study", study_id: id });
    return { id, ...preview };
  },
});

const SAMPLED_CASES = 20;

/** By the length of some of its prompts. The version's guidelines stand in for those that the folds will distil. */
async function estimateStudy(ctx: Context, plan: VersionPlan, judgments: number): Promise<CostEstimate> {
  const { definition, settings, cases } = plan;
  const { db, orgId } = ctx;
  const [ofJudge, ofDistiller] = [await loadJudgePrices(ctx, definition), await loadPrices(ctx, plan.distiller)];
  if (!ofJudge || !ofDistiller) return { estimated_cost_usd: null, cost_basis: "unpriced" };

  const { guidelines } = await loadMemoryOutline(db, orgId, definition.memory as string);
  const stride = Math.ceil(cases.length / SAMPLED_CASES);
  const sample = cases.filter((_, at) => at % stride === 0);
  const index = await indexMemory({ settings, guidelines, episodes: sample.flatMap(({ episodes }) => episodes) });
  const lengths: number[] = [];
  for (const subject of sample) {
    const execution = await loadExecutionOf(db, subject);
    const prompts = execution ? ARMS.map((arm) => renderArm(definition, index, arm, subject)(execution)) : [];
    lengths.push(...prompts.flatMap((rendered) => (rendered.ok ? guessTokens(rendered.prompt.messages) : [])));
  }
  if (lengths.length === 0) return { estimated_cost_usd: null, cost_basis: "no_prompt" };

  const distillations = foldsOf(plan)
    .flatMap(({ training }) => planBatches({ definition, episodes: training.flatMap(({ episodes }) => episodes) }))
    .map((batch) => guessTokens(askForGuidelines(definition, batch, guidelines).messages));
  const cost = Decimal.sum(
    ...ofJudge.map((one) => guessCost((judgments * sum(lengths)) / lengths.length, judgments * VERDICT_TOKENS, one)),
    guessCost(sum(distillations), distillations.length * GUIDELINES_TOKENS, ofDistiller),
  );
  return { estimated_cost_usd: cost.toSignificantDigits(3).toFixed(), cost_basis: "prompt_length" };
}
