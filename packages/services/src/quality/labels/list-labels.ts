import { storedScoreSchema } from "@crivo/core/evaluators/measure";
import { unitSchema } from "@crivo/core/evaluators/unit";
import { labelKindSchema, labelSourceSchema, selectionSchema } from "@crivo/core/labels/label";
import { pseudonymOf } from "@crivo/core/privacy/pseudonym";
import { idSchema, nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { onLabels as eb, kysely, onExecutions } from "#platform/database/kysely";
import { allOf, type Condition, sql } from "#platform/database/sql";
import { signatureSchema } from "#platform/use-cases/actor";
import { flagSchema, type Page, type PageRequest, pageFields, pageOf, queryPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { toView } from "#platform/use-cases/view";
import { visibleSubjects } from "#records/executions/visible-executions";
import { GOLD_LABELS, WAITING_LABELS } from "#records/labels/gold-labels";
import { JUDGE_VALUE, OVERRULES } from "#records/labels/label-scores";
import { loadConversationMasker } from "#records/privacy/masking-rules";
import { subjectView, TURN_COUNT } from "#records/subjects/subject-view";

const labelView = z.object({
  id: z.string(),
  execution_id: z.string(),
  execution_revision: z.int(),
  ...subjectView.shape,
  superseded: z.boolean().describe("Whether what it labels has a later revision. It then counts for nothing."),
  agent: z.string(),
  evaluator: z.string(),
  measure: z.string(),
  value: storedScoreSchema.nullable().describe("Null in a retraction."),
  rationale: z.string().nullable(),
  gold: z.boolean().describe("Whether it is the gold label in force."),
  waiting: z.boolean().describe("Whether it waits for a second person."),
  request_id: z.string().nullable().describe("The change request in which it waits, or waited."),
  judge_value: storedScoreSchema.nullable().describe("The judge's latest score of the run."),
  kind: labelKindSchema,
  source: labelSourceSchema,
  annotator: z.string().nullable(),
  selection: selectionSchema,
  probability: z.number().nullable(),
  shown_as_a: z.string().nullable().describe("For the review of a pair: the side that its rationale calls A."),
  created_by: signatureSchema,
  created_at: z.iso.datetime(),
});
type LabelView = z.output<typeof labelView>;

const IS_GOLD = sql`EXISTS (SELECT FROM ${GOLD_LABELS} gold WHERE gold.id = l.id)`;
const IS_WAITING = sql`EXISTS (SELECT FROM ${WAITING_LABELS} waiting WHERE waiting.id = l.id)`;
const SHOWN_AS_A = sql`(
  SELECT CASE WHEN turn.swapped THEN 'candidate' ELSE 'baseline' END
  FROM review_turns turn JOIN review_items item ON item.id = turn.item_id JOIN evaluations e ON e.id = item.evaluation_id
  WHERE turn.item_id = l.item_id AND turn.task = l.kind AND turn.user_id::text = l.created_by ->> 'id'
    AND e.baseline_execution_id IS NOT NULL)`;

/** `where` is a condition on `labels l` and `executions x`. */
export async function loadLabels(
  db: Transaction,
  orgId: string,
  where: Condition,
  page: PageRequest,
): Promise<Page<LabelView>> {
  const labels = kysely(db)
    .selectFrom("labels as l")
    .innerJoin("executions as x", "x.id", "l.execution_id")
    .select(["l.id", "x.external_id as execution_id", "x.revision as execution_revision", "l.measure", "l.value"])
    .select(["x.unit", "x.conversation_id", "x.step", TURN_COUNT.as("turns"), "x.superseded"])
    .select(["l.rationale", "l.request_id", "l.kind", "l.source", "l.annotator", "l.selection", "l.probability"])
    .select(["l.created_by", "l.created_at", IS_GOLD.as("gold"), IS_WAITING.as("waiting")])
    .select([JUDGE_VALUE.as("judge_value"), SHOWN_AS_A.as("shown_as_a")])
    .select(eb.selectFrom("agents").select("name").whereRef("id", "=", "l.agent_id").as("agent"))
    .select(eb.selectFrom("evaluators").select("name").whereRef("id", "=", "l.evaluator_id").as("evaluator"));
  const mask = await loadConversationMasker(db, orgId);
  return queryPage(labels.where(where).orderBy("l.id", "desc"), page, (row) =>
    toView(labelView, { ...row, conversation_id: mask(row.conversation_id) }),
  );
}

export const listLabels = defineUseCase({
  summary: "List labels, newest first. Reviews are left out until their item is done",
  permission: "read",
  input: z.strictObject({
    execution_id: idSchema
      .optional()
      .describe("Those of this run, of its steps, and of conversations that end with it."),
    conversation_id: idSchema.optional().describe("Those of this conversation, of its turns and of their steps."),
    unit: unitSchema.optional(),
    step: idSchema.optional(),
    agent: nameSchema.optional(),
    evaluator: nameSchema.optional(),
    measure: nameSchema.optional(),
    source: labelSourceSchema.optional(),
    selection: selectionSchema.optional(),
    gold: flagSchema.optional().describe("Those that are the gold label in force."),
    request_id: z.guid().optional().describe("Those of one change request."),
    overruling: flagSchema.optional().describe("Those that differ from the judge's score, or stand in for one."),
    ...pageFields,
  }),
  output: pageOf(labelView),
  async run(ctx, input) {
    const { request_id, measure, source, selection } = input;
    const evaluators = eb.selectFrom("evaluators").select("evaluators.id");
    const where = allOf(
      eb.and({ "l.org_id": ctx.orgId, request_id, measure, source, selection }),
      await visibleSubjects(ctx, input.agent),
      sql`NOT EXISTS (SELECT FROM review_items item WHERE item.id = l.item_id AND item.status <> 'done' AND NOT l.decides
               AND l.request_id IS NULL)`,
      input.overruling !== undefined && eb(OVERRULES, "=", input.overruling),
      input.execution_id && onExecutions("x.external_id", "=", input.execution_id),
      input.conversation_id && onExecutions("x.conversation_key", "=", pseudonymOf(input.conversation_id)),
      input.unit && onExecutions("x.unit", "=", input.unit),
      input.step && onExecutions("x.part", "=", `step:${input.step}`),
      input.evaluator && eb("l.evaluator_id", "in", evaluators.where("name", "=", input.evaluator)),
      input.gold !== undefined && eb(IS_GOLD, "=", input.gold),
    );
    return loadLabels(ctx.db, ctx.orgId, where, input);
  },
});
