import { scoresSchema } from "@crivo/core/evaluators/measure";
import { feedbackSchema, MAX_FEEDBACK_PER_REQUEST } from "@crivo/core/feedback/feedback";
import { canonicalJson } from "@crivo/core/values/json";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryColumn, queryRows, rowsOf, type Sql, sql } from "#platform/database/sql";
import { serviceError } from "#platform/errors";
import { signatureOf } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { wakeJudges } from "#records/evaluations/wake-judges";
import { wakeRolloutsOf } from "#records/releases/wake-rollouts";
import { attachFeedback, lockForFeedback } from "./attach-feedback.ts";
import { checkFeedback, type Draft, loadNamedRuns } from "./check-feedback.ts";

/** Enough for anyone to change their mind. */
export const MAX_RECORDS_PER_TOKEN = 20;

export const sendFeedback = defineUseCase({
  summary: "Say what was learnt about runs or conversations, which need not have come yet",
  permission: "feedback:write",
  input: z.strictObject({ feedback: z.array(feedbackSchema).max(MAX_FEEDBACK_PER_REQUEST) }),
  output: z.object({
    accepted: z.int(),
    duplicates: z.int().describe("Those that only repeat what was last said."),
    waiting: z.int().describe("The accepted ones that wait for their run, or for their evaluator to be active."),
  }),
  async run(ctx, { feedback }) {
    const runs = await loadNamedRuns(ctx.db, ctx.orgId, feedback);
    const agentIds = [...new Set(runs.map(({ agent_id }) => agent_id))];
    const { ids, attached, queued } = await ctx.db.$transaction(async (tx) => {
      await lockForFeedback(tx, ctx.orgId, agentIds);
      const fresh = await withoutRepeats(tx, ctx.orgId, await checkFeedback(tx, ctx, feedback, runs));
      const ids = await storeFeedback(tx, ctx, fresh);
      return { ids, ...(await attachFeedback(tx, ctx, await findWaiting(tx, ctx.orgId, fresh), agentIds)) };
    });
    if (queued > 0) await wakeJudges(ctx, ctx.orgId);
    if (attached.length > 0)
      await wakeRolloutsOf(
        ctx,
        runs.map(({ agent }) => agent),
      );
    const waiting = new Set(ids).difference(new Set(attached)).size;
    return { accepted: ids.length, duplicates: feedback.length - ids.length, waiting };
  },
});

/** A condition on feedback. */
function hasSubjectOf(drafts: Draft[]): Sql {
  return sql`(execution_id = ANY(${drafts.flatMap(({ execution_id }) => execution_id ?? [])}::text[])
    OR conversation_key = ANY(${drafts.flatMap(({ conversation_key }) => conversation_key ?? [])}::text[]))`;
}

/** With what was said of the same subjects before and still waits, since an opinion is made of all of that. */
function findWaiting(tx: Transaction, orgId: string, drafts: Draft[]): Promise<string[]> {
  return queryColumn(tx, z.string())`
    SELECT id::text FROM feedback WHERE org_id = ${orgId}::uuid AND state = 'waiting' AND ${hasSubjectOf(drafts)}`;
}

const lastRow = z.object({
  evaluator_id: z.string(),
  evaluator_version_id: z.string(),
  execution_id: z.string().nullable(),
  conversation_key: z.string().nullable(),
  agents: z.array(z.string()),
  scores: scoresSchema,
  rationale: z.string().nullable(),
  erased_at: z.date().nullable(),
});
type Last = Omit<Draft, "conversation_id"> & { erased_at?: Date | null };

/** A repeat says the same as the last record of its subject, so down, up and down again are three. */
async function withoutRepeats(tx: Transaction, orgId: string, drafts: Draft[]): Promise<Draft[]> {
  const keyOf = (one: Last): string => JSON.stringify([one.evaluator_id, one.execution_id, one.conversation_key]);
  const stored = await queryRows(tx, lastRow)`
    SELECT DISTINCT ON (evaluator_id, execution_id, conversation_key) * FROM feedback
    WHERE org_id = ${orgId}::uuid AND state <> 'expired' AND ${hasSubjectOf(drafts)}
    ORDER BY evaluator_id, execution_id, conversation_key, id DESC`;
  const last = new Map<string, Last>(stored.map((one) => [keyOf(one), one]));
  return drafts.filter((draft) => {
    const before = last.get(keyOf(draft));
    last.set(keyOf(draft), draft);
    const gist = (one: Last): string =>
      canonicalJson([one.evaluator_version_id, one.agents, one.scores, before?.erased_at ? null : one.rationale]);
    return !before || gist(before) !== gist(draft);
  });
}

async function storeFeedback(tx: Transaction, { actor, orgId, now }: Context, drafts: Draft[]): Promise<string[]> {
  if (drafts.length === 0) return [];
  const { feedbackToken: token } = actor;
  const sent =
    token &&
    (await tx.feedback.count({ where: { org_id: orgId, execution_id: token.execution_id, token_id: token.id } }));
  if (sent !== undefined && sent + drafts.length > MAX_RECORDS_PER_TOKEN)
    throw serviceError("forbidden.feedback_token_spent", { most: MAX_RECORDS_PER_TOKEN });

  const names = sql`evaluator_id, evaluator_version_id, execution_id, conversation_id, conversation_key, agents, scores, rationale`;
  const columns = sql`place int, evaluator_id uuid, evaluator_version_id uuid, execution_id text, conversation_id text,
    conversation_key text, agents text[], scores jsonb, rationale text`;
  return queryColumn(tx, z.string())`
    INSERT INTO feedback (org_id, sent_by, token_id, created_at, ${names})
    SELECT ${orgId}::uuid, ${JSON.stringify(signatureOf(actor))}::jsonb, ${token?.id ?? null}::uuid, ${now()}::timestamptz, ${names}
    FROM ${rowsOf(
      drafts.map((draft, place) => ({ ...draft, place })),
      sql`draft`,
      columns,
    )} ORDER BY place
    RETURNING id::text`;
}
