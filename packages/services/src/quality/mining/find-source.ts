import { idSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { Alert, Execution } from "#generated/client";
import { hasRows, queryRows, sql } from "#platform/database/sql";
import { invalidField, notFound, serviceError } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { visibleAgents } from "#records/agents/find-agents";
import { findFirstRun } from "#records/alerts/find-first-run";
import { visibleAlerts } from "#records/alerts/read-alerts";
import { isHiddenRun } from "#records/datasets/hide-holdout";
import { visibleItems } from "#records/labels/stored-queue";

export const sourceFields = {
  execution_id: idSchema.optional(),
  review_item_id: z.guid().optional().describe("An item that is done."),
  alert_id: z.guid().optional().describe("Alone, it stands for the execution that set the alert off."),
};
type SourceIds = { execution_id?: string; review_item_id?: string; alert_id?: string };

export type Source = { execution: Execution; alert: Alert | null; evaluator_id: string | null };

/** The execution, in its latest revision, that a case is to be made from. */
export async function findSource(ctx: Context, { execution_id, review_item_id, alert_id }: SourceIds): Promise<Source> {
  if (execution_id && review_item_id) throw invalidField("execution_id", "issue.with_review_item");
  const alert = alert_id ? await findAlert(ctx, alert_id) : null;
  const item = review_item_id ? await findReviewed(ctx, review_item_id) : undefined;
  const id = item?.external_id ?? execution_id ?? (await findCause(ctx, alert));
  // Its last turn alone would seldom show what went wrong.
  if (item?.is_many_turns) throw invalidField("execution_id", "issue.which_turn");

  const execution = await ctx.db.execution.findFirst({
    where: { org_id: ctx.orgId, external_id: id, unit: "execution", superseded: false },
  });
  const agent =
    execution && (await ctx.db.agent.findFirst({ where: { id: execution.agent_id, ...visibleAgents(ctx) } }));
  if (!execution || !agent || (await isHiddenRun(ctx, execution))) throw notFound("execution", id);
  // It would also copy a holdout case to where everyone can read it.
  if (execution.experiment_id) throw serviceError("experiment_run");
  if (alert && alert.agent_id !== agent.id)
    throw invalidField("execution_id", "issue.other_agent", { name: agent.name });
  return { execution, alert, evaluator_id: item?.evaluator_id ?? alert?.evaluator_id ?? null };
}

async function findAlert(ctx: Context, id: string): Promise<Alert> {
  const alert = await ctx.db.alert.findFirst({ where: { id, ...visibleAlerts(ctx) } });
  if (!alert) throw notFound("alert", id);
  if (!alert.agent_id) throw invalidField("alert_id", "issue.judge_alert");
  return alert;
}

async function findCause({ db }: Context, alert: Alert | null): Promise<string> {
  if (!alert) throw invalidField("execution_id", "issue.no_source");
  const first = await findFirstRun(db, alert.id);
  if (!first) throw invalidField("execution_id", "issue.no_single_execution");
  const isManyTurns = await hasRows(db)`
    SELECT 1 FROM breaches JOIN evaluations e ON e.id = evaluation_id JOIN executions x ON x.id = e.execution_id
    WHERE alert_id = ${alert.id}::uuid AND x.external_id = ${first} AND ${IS_MANY_TURNS}`;
  if (isManyTurns) throw invalidField("execution_id", "issue.which_turn");
  return first;
}

const IS_MANY_TURNS = sql`(x.unit = 'conversation' AND cardinality(x.source_ids) > 1)`;

const itemRow = z.object({
  status: z.string(),
  external_id: z.string(),
  evaluator_id: z.string(),
  is_many_turns: z.boolean(),
});

async function findReviewed(ctx: Context, id: string): Promise<z.output<typeof itemRow>> {
  const [item] = await queryRows(ctx.db, itemRow)`
    SELECT item.status, x.external_id, queue.evaluator_id, ${IS_MANY_TURNS} AS is_many_turns
    FROM review_items item JOIN executions x ON x.id = item.execution_id JOIN review_queues queue ON queue.id = item.queue_id
    WHERE item.id = ${id}::uuid AND x.org_id = ${ctx.orgId}::uuid AND ${await visibleItems(ctx)}`;
  if (!item) throw notFound("review_item", id);
  // Its execution leads to the judge's verdict, which its reviewers must not see.
  if (item.status !== "done") throw serviceError("review_not_done");
  return item;
}
