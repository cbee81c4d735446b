import { can, measuresOf, memoryOf } from "@crivo/core/evaluators/kinds";
import { measureSchema } from "@crivo/core/evaluators/measure";
import { hasPanel } from "@crivo/core/panels/members";
import { voteSchema } from "@crivo/core/panels/vote";
import { firedPolicySchema } from "@crivo/core/policies/find-breaches";
import { actionSchema, conditionPhrase, policyRuleSchema } from "@crivo/core/policies/policy";
import { sum } from "@crivo/core/statistics/sum";
import { phraseOf, wordingField } from "@crivo/core/wording/phrase";
import { summedUpErrorSchema, withSummary } from "@crivo/core/wording/stored-errors";
import { z } from "zod";
import type { Evaluation } from "#generated/client";
import { onEvaluations } from "#platform/database/kysely";
import { allOf, hasRows, sql } from "#platform/database/sql";
import { notFound } from "#platform/errors";
import { signatureSchema } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { toView } from "#platform/use-cases/view";
import {
  type AttemptRecord,
  attemptRecordSchema,
  lastReplyIn,
  maskRecord,
  promptRecordSchema,
  usageSchema,
} from "#records/evaluations/attempt-record";
import { evaluationRowView, loadEvaluationRows } from "#records/evaluations/evaluation-rows";
import { evaluationsMatching } from "#records/evaluations/filters";
import { toVoteViews, voteView } from "#records/evaluations/vote-view";
import { definitionOf, samplingOf } from "#records/evaluators/stored-evaluator";
import { readRecollection, recollectionView } from "#records/memories/read-recollection";
import { IS_OLDER_THAN_MASKING, loadTextMasker } from "#records/privacy/masking-rules";
import { pairView, readPair } from "./order-view.ts";

const evaluationView = evaluationRowView.extend({
  evaluator_digest: z.string(),
  scorer: z
    .object({
      revision: z.string(),
      leased_until: z.iso.datetime().nullable().describe("While it is queued: the end of its latest lease."),
      answered_by: signatureSchema.nullable().describe("Who sent its result."),
    })
    .nullable()
    .describe("Of a code evaluator."),
  /** Both are null for an evaluator that calls no model. */
  provider: z.string().nullable(),
  model: z.string().nullable(),
  measures: z.array(measureSchema),
  /** The text of the last reply, exactly as it came. */
  raw_verdict: z.string().nullable(),
  reasoning: z.string().nullable().describe("What the judge thought before that reply. Never parsed."),
  /** The messages exactly as sent; null if no call has been made. */
  rendered_prompt: promptRecordSchema.shape.messages.nullable(),
  truncations: promptRecordSchema.shape.truncations,
  /** Summed over the calls to the judge that reported any. */
  usage: usageSchema.nullable(),
  /** Null for an evaluation that did not enter by sampling. */
  sampling: z.object({ rate: z.number(), salt: z.string(), value: z.number(), revision: z.int() }).nullable(),
  breaches: z.array(
    z.object({
      measure: z.string(),
      action: actionSchema,
      policies: z.array(firedPolicySchema.extend(wordingField)),
      alert_id: z.string().nullable(),
      created_at: z.iso.datetime(),
    }),
  ),
  attempts: z.array(
    attemptRecordSchema.extend({
      error: summedUpErrorSchema.nullable(),
      number: z.int(),
      started_at: z.iso.datetime(),
    }),
  ),
  memory: recollectionView.nullable().describe("What an aligned judge saw of its memory, once it has been called."),
  pair: pairView.nullable().describe("Of a pairwise evaluation: the other run, and each order's prompt and verdict."),
  votes: z.array(voteView).nullable().describe("Of a panel: each member's vote, rationale and cost."),
});

export const getEvaluation = defineUseCase({
  summary: "Get an evaluation with its prompt, verdict, attempts and sampling",
  permission: "read",
  input: z.strictObject({ id: z.guid() }),
  output: evaluationView,
  async run(ctx, { id }) {
    const { db } = ctx;
    const where = allOf(await evaluationsMatching(ctx, {}), onEvaluations("e.id", "=", id));
    const [row] = await loadEvaluationRows(ctx, { where, orderBy: sql`e.id`, skip: 0, take: 1 });
    if (!row) throw notFound("evaluation", id);

    const stored = await db.evaluation.findUniqueOrThrow({ where: { id } });
    const { evaluator_version_id, sampling_revision_id, rate, sample_value } = stored;
    const [version, revision, storedPrompt, storedAttempts, breaches] = await Promise.all([
      db.evaluatorVersion.findUniqueOrThrow({ where: { id: evaluator_version_id } }),
      sampling_revision_id ? db.samplingRevision.findUnique({ where: { id: sampling_revision_id } }) : null,
      db.evaluationPrompt.findUnique({ where: { evaluation_id: id } }),
      db.attempt.findMany({ where: { evaluation_id: id }, orderBy: { id: "asc" } }),
      db.breach.findMany({ where: { evaluation_id: id }, orderBy: { created_at: "asc" } }),
    ]);
    // Newer ones were masked at ingest. Masking them again could hide the judge's own instructions, which were sent as they are.
    const isOlder = await hasRows(db)`
      SELECT 1 FROM evaluations e WHERE e.id = ${id}::uuid AND ${IS_OLDER_THAN_MASKING}`;
    const mask = isOlder ? await loadTextMasker(db, ctx.orgId) : (text: string) => text;
    const promptText = storedPrompt ? maskRecord(mask, storedPrompt.content) : undefined;
    const definition = definitionOf(version);
    const { provider, model } = can(definition, "callModel") ? definition : { provider: null, model: null };
    const settings = samplingOf(revision);
    // A pair has no one prompt or reply: each order has its own.
    const isPair = stored.baseline_execution_id !== null;
    const prompt = isPair || !promptText ? null : promptRecordSchema.parse(JSON.parse(promptText));
    const attempts = storedAttempts.map(({ record, started_at }, index) => ({
      number: index + 1,
      started_at: started_at.toISOString(),
      ...attemptRecordSchema.parse(JSON.parse(maskRecord(mask, record))),
    }));
    const digest = memoryOf(definition);
    const memory = digest && prompt?.recollection ? await readRecollection(ctx, digest, prompt.recollection) : null;
    const pair = await readPair(db, stored, promptText, attempts);

    return {
      ...row,
      evaluator_digest: version.digest,
      scorer: can(definition, "awaitScorer") ? await readScorer(ctx, stored, definition.revision) : null,
      provider,
      model,
      measures: measuresOf(definition),
      // Nor has a panel one reply.
      ...lastReplyIn(hasPanel(definition) ? [] : attempts),
      rendered_prompt: memory?.withheld_episodes ? null : (prompt?.messages ?? null),
      truncations: prompt?.truncations ?? [],
      usage: sumUsage(attempts.filter(({ purpose }) => purpose !== "embedding")),
      sampling:
        revision && settings && rate !== null && sample_value !== null
          ? { rate, salt: settings.salt, value: sample_value, revision: revision.number }
          : null,
      breaches: await wordConditions(ctx, toView(evaluationView.shape.breaches, breaches)),
      attempts: attempts.map(({ error, ...attempt }) => ({ ...attempt, error: error && withSummary(error) })),
      memory,
      pair,
      votes: hasPanel(definition)
        ? toVoteViews(definition, voteSchema.array().parse(stored.votes ?? []), attempts)
        : null,
    };
  },
});

async function readScorer(
  { db }: Context,
  { id, not_before, finished_at }: Evaluation,
  revision: string,
): Promise<z.output<typeof evaluationView.shape.scorer>> {
  // An earlier answer, whose error was retried, is not this result's.
  const where = finished_at && { evaluation_id: id, answered_at: { gte: finished_at } };
  const answer = where && (await db.scorerAnswer.findFirst({ where }));
  const answered_by = answer && signatureSchema.parse(answer.answered_by);
  return { revision, leased_until: not_before?.toISOString() ?? null, answered_by };
}

type Breaches = z.output<typeof evaluationView.shape.breaches>;

/** A breach stores each condition as text. The policy's revision has the fields that it was worded from. */
async function wordConditions({ db, orgId }: Context, breaches: Breaches): Promise<Breaches> {
  for (const fired of breaches.flatMap(({ policies }) => policies)) {
    const where = { policy: { org_id: orgId, name: fired.name }, number: fired.revision };
    const rule = policyRuleSchema.safeParse((await db.policyRevision.findFirst({ where }))?.rule).data;
    const wording = rule && { condition: conditionPhrase(rule) };
    fired.wording = { condition: phraseOf({ ...fired, wording }, "condition") };
  }
  return breaches;
}

function sumUsage(attempts: AttemptRecord[]): z.output<typeof usageSchema> | null {
  const usages = attempts.flatMap(({ usage }) => usage ?? []);
  if (usages.length === 0) return null;
  const total = (key: keyof z.output<typeof usageSchema>): number => sum(usages.map((usage) => usage[key]));
  return {
    input_tokens: total("input_tokens"),
    cached_input_tokens: total("cached_input_tokens"),
    cache_write_tokens: total("cache_write_tokens"),
    output_tokens: total("output_tokens"),
  };
}
