import { actionSchema } from "@crivo/core/policies/policy";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { noteSchema } from "../access/actor.ts";
import { visibleAgents } from "../agents/find-agents.ts";
import type { Context } from "../context.ts";
import type { Transaction } from "../database/connect.ts";
import { notFound } from "../errors.ts";
import type { Prisma } from "../generated/client.ts";
import { pageFields, pageOf, rangeOf, toPage } from "../lists/page.ts";
import { defineUseCase } from "../use-case.ts";

const statusSchema = z.enum(["open", "resolved"]);

export const alertView = z.object({
  id: z.string(),
  status: statusSchema,
  action: actionSchema,
  agent: z.string(),
  /** Null when the breaches could not be attributed to a version; the alert then binds every version. */
  version: z.string().nullable(),
  evaluator: z.string(),
  measure: z.string(),
  policies: z.array(z.string()),
  breaches: z.int(),
  opened_at: z.iso.datetime(),
  last_breach_at: z.iso.datetime(),
  acknowledgement: noteSchema.nullable(),
  resolution: noteSchema.nullable(),
});
export type AlertView = z.output<typeof alertView>;

const withNames = { agent: true, agent_version: { select: { name: true } }, evaluator: true } as const;

function toAlertView(alert: Prisma.AlertGetPayload<{ include: typeof withNames }>): AlertView {
  return {
    id: alert.id,
    status: alert.resolved_at ? "resolved" : "open",
    action: actionSchema.parse(alert.action),
    agent: alert.agent.name,
    version: alert.agent_version?.name ?? null,
    evaluator: alert.evaluator.name,
    measure: alert.measure,
    policies: alert.policies,
    breaches: alert.breaches,
    opened_at: alert.opened_at.toISOString(),
    last_breach_at: alert.last_breach_at.toISOString(),
    acknowledgement: noteSchema.nullable().parse(alert.acknowledgement),
    resolution: noteSchema.nullable().parse(alert.resolution),
  };
}

export async function loadAlert(db: Transaction, ctx: Context, id: string): Promise<AlertView> {
  const alert = await db.alert.findFirst({ where: { id, agent: visibleAgents(ctx) }, include: withNames });
  if (!alert) throw notFound("alert", id);
  return toAlertView(alert);
}

export const listAlerts = defineUseCase({
  summary: "List alerts",
  permission: "read",
  input: z.strictObject({
    ...pageFields,
    agent: nameSchema.optional(),
    version: nameSchema.optional().describe("The alerts that bind this version, the unattributed ones included."),
    evaluator: nameSchema.optional(),
    action: actionSchema.optional(),
    status: statusSchema.optional(),
  }),
  output: pageOf(alertView),
  async run(ctx, input) {
    const where: Prisma.AlertWhereInput = {
      org_id: ctx.orgId,
      agent: visibleAgents(ctx, input.agent),
      evaluator: { name: input.evaluator },
      action: input.action,
      ...(input.version && { OR: [{ agent_version: { name: input.version } }, { agent_version_id: null }] }),
      ...(input.status && { resolved_at: input.status === "open" ? null : { not: null } }),
    };
    const [alerts, total] = await Promise.all([
      ctx.db.alert.findMany({ where, include: withNames, orderBy: { id: "desc" }, ...rangeOf(input) }),
      ctx.db.alert.count({ where }),
    ]);
    return toPage(input, alerts.map(toAlertView), total);
  },
});

export const getAlert = defineUseCase({
  summary: "Get an alert; its breaches are the evaluations with this alert_id",
  permission: "read",
  input: z.strictObject({ id: z.guid() }),
  output: alertView,
  run: (ctx, { id }) => loadAlert(ctx.db, ctx, id),
});
