import { scoresSchema } from "@crivo/core/evaluators/measure";
import { FEEDBACK_WAITS_DAYS, feedbackStateSchema } from "@crivo/core/feedback/feedback";
import { pseudonymOf } from "@crivo/core/privacy/pseudonym";
import { DAY_MS } from "@crivo/core/time/durations";
import { idSchema, nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { allOf, countRows, isAmong, isoTime, queryRows, type Sql, sql } from "#platform/database/sql";
import { signatureSchema } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { visibleAgentIds } from "#records/agents/find-agents";
import { hasRunWhere } from "#records/feedback/feedback-subjects";
import { loadConversationMasker, loadTextMasker } from "#records/privacy/masking-rules";

const feedbackView = z.object({
  id: z.string(),
  evaluator: z.string(),
  execution_id: z.string().nullable(),
  conversation_id: z.string().nullable(),
  scores: scoresSchema,
  rationale: z.string().nullable(),
  state: feedbackStateSchema,
  waits_for: z
    .enum(["execution", "evaluator", "sweep"])
    .nullable()
    .describe("Its run to come, its evaluator to be active, or a sweep, which waits for a conversation to end."),
  expires_at: z.iso.datetime().nullable().describe("Set while it waits for its run."),
  superseded: z.boolean().describe("Later feedback has replaced all its scores."),
  evaluation_id: z.string().nullable().describe("The evaluation that now stands for its subject."),
  erased: z.boolean(),
  sent_by: signatureSchema,
  from_browser: z.boolean(),
  created_at: z.iso.datetime(),
});

const filtersSchema = z.strictObject({
  execution_id: idSchema.optional().describe("What names this run, or counts on it."),
  conversation_id: idSchema.optional().describe("What names this conversation, or one of its turns."),
  agent: nameSchema.optional(),
  evaluator: nameSchema.optional(),
  state: feedbackStateSchema.optional(),
});

export const listFeedback = defineUseCase({
  summary: "List feedback as it was sent, the newest first, with what has become of it",
  permission: "read",
  input: filtersSchema.extend(pageFields),
  output: pageOf(feedbackView),
  async run(ctx, input) {
    const where = await feedbackMatching(ctx, input);
    const { skip, take } = rangeOf(input);
    const rows = await queryRows(ctx.db, feedbackView.omit({ expires_at: true }).extend({ created_at: isoTime }))`
      SELECT f.id::text, evaluator.name AS evaluator, f.execution_id, f.conversation_id, f.scores, f.rationale, f.state, f.sent_by,
             f.erased_at IS NOT NULL AS erased, f.token_id IS NOT NULL AS from_browser, f.created_at,
             CASE WHEN f.state <> 'waiting' THEN NULL WHEN NOT ${hasRunWhere(allOf())} THEN 'execution'
                  WHEN evaluator.sampling_from IS NULL THEN 'evaluator' ELSE 'sweep' END AS waits_for,
             ${IS_REPLACED} AS superseded,
             (SELECT e.id FROM feedback_links link JOIN evaluations e USING (execution_id)
              WHERE feedback_id = f.id AND e.evaluator_id = f.evaluator_id AND NOT e.superseded
                AND ${allOf(isAmong(sql`e.agent_id`, await visibleAgentIds(ctx, input.agent)))} ORDER BY e.id DESC LIMIT 1) AS evaluation_id
      FROM (SELECT * FROM feedback f WHERE ${where} ORDER BY id DESC OFFSET ${skip} LIMIT ${take}) f
      JOIN evaluators evaluator ON evaluator.id = f.evaluator_id ORDER BY f.id DESC`;
    // The rules may be newer than the feedback.
    const [mask, maskConversation] = [
      await loadTextMasker(ctx.db, ctx.orgId),
      await loadConversationMasker(ctx.db, ctx.orgId),
    ];
    const data = rows.map(({ rationale, conversation_id, ...row }) => ({
      ...row,
      conversation_id: maskConversation(conversation_id),
      rationale: rationale && mask(rationale),
      expires_at:
        row.waits_for === "execution"
          ? new Date(Date.parse(row.created_at) + FEEDBACK_WAITS_DAYS * DAY_MS).toISOString()
          : null,
    }));
    return toPage(input, data, await countRows(ctx.db, sql`feedback f WHERE ${where}`));
  },
});

const IS_REPLACED = sql`ARRAY(SELECT jsonb_object_keys(f.scores)) <@ ARRAY(
  SELECT jsonb_object_keys(later.scores) FROM feedback_links own JOIN feedback_links link USING (execution_id)
  JOIN feedback later ON later.id = link.feedback_id WHERE own.feedback_id = f.id AND later.id > f.id AND later.evaluator_id = f.evaluator_id
)`;

/** A condition on `feedback f`. Until its run has come, it is of the agents that its sender was limited to. */
async function feedbackMatching(ctx: Context, filters: z.output<typeof filtersSchema>): Promise<Sql> {
  const { execution_id, conversation_id, agent, evaluator, state } = filters;
  const inOrg = sql`org_id = ${ctx.orgId}::uuid`;
  const agentIds = await visibleAgentIds(ctx, agent);
  const names = ctx.actor.agents?.filter((name) => name === (agent ?? name)) ?? [agent];
  const key = conversation_id && pseudonymOf(conversation_id);
  return allOf(
    sql`f.${inOrg}`,
    agentIds &&
      sql`(${hasRunWhere(sql`x.agent_id = ANY(${agentIds}::uuid[])`)} OR (f.agents <> '{}' AND f.agents <@ ${names}::text[]))`,
    execution_id &&
      sql`(f.execution_id = ${execution_id} OR f.id = ANY(ARRAY(
        SELECT feedback_id FROM feedback_links WHERE execution_id IN (SELECT id FROM executions WHERE ${inOrg} AND external_id = ${execution_id})
      )))`,
    key &&
      sql`(f.conversation_key = ${key} OR f.execution_id = ANY(ARRAY(SELECT external_id FROM executions WHERE ${inOrg} AND conversation_key = ${key})))`,
    evaluator && sql`f.evaluator_id = (SELECT id FROM evaluators WHERE ${inOrg} AND name = ${evaluator})`,
    state && sql`f.state = ${state}`,
  );
}
