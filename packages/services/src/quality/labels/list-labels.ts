import { storedScoreSchema } from "@crivo/core/evaluators/measure";
import { labelKindSchema, labelSourceSchema, selectionSchema } from "@crivo/core/labels/label";
import { idSchema, nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { allOf, isoTime, type Sql, sql } from "#platform/database/sql";
import { signatureSchema } from "#platform/use-cases/actor";
import { flagSchema, type Page, type PageRequest, pageFields, pageOf, queryPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { visibleExecutions } from "#records/executions/visible-executions";
import { GOLD_LABELS, WAITING_LABELS } from "#records/labels/gold-labels";
import { JUDGE_VALUE, OVERRULES } from "#records/labels/label-scores";

const labelView = z.object({
  id: z.string(),
  execution_id: z.string(),
  execution_revision: z.int(),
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
const labelViewRow = labelView.extend({ created_at: isoTime });

const IS_GOLD = sql`EXISTS (SELECT FROM ${GOLD_LABELS} gold WHERE gold.id = l.id)`;

/** `where` is a condition on `labels l` and `executions x`. */
export function loadLabels(db: Transaction, where: Sql, page: PageRequest): Promise<Page<z.output<typeof labelView>>> {
  const select = sql`l.id, x.external_id AS execution_id, x.revision AS execution_revision,
    (SELECT name FROM agents WHERE id = l.agent_id) AS agent,
    (SELECT name FROM evaluators WHERE id = l.evaluator_id) AS evaluator,
    l.measure, l.value, l.rationale, ${IS_GOLD} AS gold, l.request_id, ${JUDGE_VALUE} AS judge_value,
    EXISTS (SELECT FROM ${WAITING_LABELS} waiting WHERE waiting.id = l.id) AS waiting, l.kind, l.source, l.annotator, l.selection, l.probability,
    (SELECT CASE WHEN turn.swapped THEN 'candidate' ELSE 'baseline' END
     FROM review_turns turn JOIN review_items item ON item.id = turn.item_id JOIN evaluations e ON e.id = item.evaluation_id
     WHERE turn.item_id = l.item_id AND turn.task = l.kind AND turn.user_id::text = l.created_by ->> 'id'
       AND e.baseline_execution_id IS NOT NULL) AS shown_as_a,
    l.created_by, l.created_at`;
  const from = sql`labels l JOIN executions x ON x.id = l.execution_id WHERE ${where}`;
  return queryPage(db, labelViewRow, page, { select, from, orderBy: sql`l.id DESC` });
}

export const listLabels = defineUseCase({
  summary: "List labels, newest first. Reviews are left out until their item is done",
  permission: "read",
  input: z.strictObject({
    execution_id: idSchema.optional(),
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
    const where = allOf(
      sql`l.org_id = ${ctx.orgId}::uuid`,
      await visibleExecutions(ctx, input.agent),
      sql`NOT EXISTS (SELECT FROM review_items item WHERE item.id = l.item_id AND item.status <> 'done' AND NOT l.decides
               AND l.request_id IS NULL)`,
      input.request_id && sql`l.request_id = ${input.request_id}::uuid`,
      input.overruling !== undefined && sql`${OVERRULES} = ${input.overruling}`,
      input.execution_id && sql`x.external_id = ${input.execution_id}`,
      input.evaluator && sql`l.evaluator_id IN (SELECT id FROM evaluators WHERE name = ${input.evaluator})`,
      input.measure && sql`l.measure = ${input.measure}`,
      input.source && sql`l.source = ${input.source}`,
      input.selection && sql`l.selection = ${input.selection}`,
      input.gold !== undefined && sql`${IS_GOLD} = ${input.gold}`,
    );
    return loadLabels(ctx.db, where, input);
  },
});
