import { idSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { Alert, Execution } from "#generated/client";
import { queryRows } from "#platform/database/sql";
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

export type Source = { execution: Execution; alert: Alert | null };

/** The execution, in its latest revision, that a case is to be made from. */
export async function findSource(ctx: Context, { execution_id, review_item_id, alert_id }: SourceIds): Promise<Source> {
  if (execution_id && review_item_id) throw invalidField("execution_id", "issue.with_review_item");
  const alert = alert_id ? await findAlert(ctx, alert_id) : null;
  const id = review_item_id ? await findReviewed(ctx, review_item_id) : (execution_id ?? (await findCause(ctx, alert)));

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
  return { execution, alert };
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
  return first;
}

async function findReviewed(ctx: Context, id: string): Promise<string> {
  const [item] = await queryRows(ctx.db, z.object({ status: z.string(), external_id: z.string() }))`
    SELECT item.status, x.external_id FROM review_items item JOIN executions x ON x.id = item.execution_id
    WHERE item.id = ${id}::uuid AND x.org_id = ${ctx.orgId}::uuid AND ${await visibleItems(ctx)}`;
  if (!item) throw notFound("review_item", id);
  // Its execution leads to the judge's verdict, which its reviewers must not see.
  if (item.status !== "done") throw serviceError("review_not_done");
  return item.external_id;
}
