import { unitSchema } from "@crivo/core/evaluators/unit";
import { actionSchema } from "@crivo/core/policies/policy";
import { nameSchema } from "@crivo/core/values/text";
import { type Phrase, word, wordingField } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { Prisma } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { notFound } from "#platform/errors";
import { noteSchema } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { flagSchema, pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { toView } from "#platform/use-cases/view";
import { publishEvent } from "#platform/webhooks/publish-event";
import { visibleAgents } from "#records/agents/find-agents";
import { findWithdrawnAlerts } from "./withdrawn-alerts.ts";

const statusSchema = z.enum(["open", "resolved"]);
const kindSchema = z.enum(["breach", "model_change", "rollout"]);

export const alertView = z.object({
  id: z.string(),
  kind: kindSchema,
  status: statusSchema,
  action: actionSchema,
  /** Null for a model change, as is the measure. */
  agent: z.string().nullable(),
  /** Null when the breaches are no one version's. The alert then binds the `crossed_versions`, or else every version. */
  version: z.string().nullable(),
  crossed_versions: z.array(z.string()).describe("Those that had a part in its conversations, if several did."),
  unit: unitSchema.describe("What its breaches are."),
  /** Null when a rollout stopped on something other than a measure. */
  evaluator: z.string().nullable(),
  /** For a model change: the version, and the model that answered before, then each new one. */
  evaluator_version: z.int().nullable(),
  models: z.array(z.string()),
  member: z.int().nullable().describe("For a model change in a panel: which member, counted from 0."),
  measure: z.string().nullable(),
  /** For a stopped rollout: which one, and the run that stopped it, if one run did. */
  rollout_id: z.string().nullable(),
  message: z
    .string()
    .nullable()
    .describe("Why a rollout stopped, or the bound and the limit with which a risk policy opened it."),
  bound: z
    .string()
    .nullable()
    .describe("Set if a risk policy opened it: the lower bound then and the limit, in short."),
  ...wordingField,
  execution_id: z.string().nullable(),
  policies: z.array(z.string()),
  breaches: z.int(),
  opened_at: z.iso.datetime(),
  last_breach_at: z.iso.datetime(),
  acknowledgement: noteSchema.nullable(),
  resolution: noteSchema.nullable(),
});
export type AlertView = z.output<typeof alertView>;

/** Null only if it binds every version. */
export function versionsOf({
  version,
  crossed_versions,
}: Pick<AlertView, "version" | "crossed_versions">): string | null {
  return version ?? (crossed_versions.join(" and ") || null);
}

export const withNames = { agent: true, agent_version: { select: { name: true } }, evaluator: true } as const;

type StoredAlert = Prisma.AlertGetPayload<{ include: typeof withNames }>;

export async function toAlertViews(db: Transaction, alerts: StoredAlert[]): Promise<AlertView[]> {
  const ids = alerts.flatMap(({ crossed_version_ids }) => crossed_version_ids);
  const versions =
    ids.length > 0 ? await db.agentVersion.findMany({ where: { id: { in: ids } }, orderBy: { id: "asc" } }) : [];
  return alerts.map((alert) =>
    toAlertView(
      alert,
      versions.filter(({ id }) => alert.crossed_version_ids.includes(id)).map(({ name }) => name),
    ),
  );
}

function toAlertView(alert: StoredAlert, crossed_versions: string[]): AlertView {
  const { bound } = alert.wording as { bound?: Phrase };
  return toView(alertView, {
    ...alert,
    bound: bound ? word(bound) : null,
    status: alert.resolved_at ? "resolved" : "open",
    agent: alert.agent?.name ?? null,
    version: alert.agent_version?.name ?? null,
    crossed_versions,
    evaluator: alert.evaluator?.name ?? null,
    unit: alert.evaluator?.unit ?? "execution",
  });
}

/** An alert without an agent is for those who see every agent. */
export function visibleAlerts(ctx: Context, agent?: string): Prisma.AlertWhereInput {
  const isNarrowed = agent !== undefined || ctx.actor.agents !== null;
  return { org_id: ctx.orgId, ...(isNarrowed && { agent: visibleAgents(ctx, agent) }) };
}

export async function loadAlert(db: Transaction, ctx: Context, id: string): Promise<AlertView> {
  const [alert] = await toAlertViews(
    db,
    await db.alert.findMany({ where: { id, ...visibleAlerts(ctx) }, include: withNames }),
  );
  if (!alert) throw notFound("alert", id);
  return alert;
}

export const listAlerts = defineUseCase({
  summary: "List alerts",
  permission: "read",
  input: z.strictObject({
    ...pageFields,
    agent: nameSchema.optional(),
    version: nameSchema.optional().describe("The alerts that bind this version, the unattributed ones included."),
    evaluator: nameSchema.optional(),
    kind: kindSchema.optional(),
    action: actionSchema.optional(),
    status: statusSchema.optional(),
    withdrawn: flagSchema
      .optional()
      .describe("The open alerts that rest only on evaluator versions that are no longer current."),
  }),
  output: pageOf(alertView),
  async run(ctx, input) {
    const named = { name: input.version, agent: { org_id: ctx.orgId } };
    const versions = input.version ? await ctx.db.agentVersion.findMany({ where: named, select: { id: true } }) : [];
    const where: Prisma.AlertWhereInput = {
      ...visibleAlerts(ctx, input.agent),
      kind: input.kind,
      ...(input.evaluator && { evaluator: { name: input.evaluator } }),
      action: input.action,
      ...(input.version && {
        OR: [
          { agent_version: { name: input.version } },
          { kind: "breach", agent_version_id: null, crossed_version_ids: { isEmpty: true } },
          { crossed_version_ids: { hasSome: versions.map(({ id }) => id) } },
        ],
      }),
      ...(input.status && { resolved_at: input.status === "open" ? null : { not: null } }),
    };
    if (input.withdrawn !== undefined) {
      const ids = [...(await findWithdrawnAlerts(ctx.db, ctx.orgId)).keys()];
      where.id = input.withdrawn ? { in: ids } : { notIn: ids };
    }
    const rows = await ctx.db.alert.findMany({ where, include: withNames, orderBy: { id: "desc" }, ...rangeOf(input) });
    return toPage(input, await toAlertViews(ctx.db, rows), await ctx.db.alert.count({ where }));
  },
});

export const getAlert = defineUseCase({
  summary: "Get an alert; its breaches are the evaluations with this alert_id",
  permission: "read",
  input: z.strictObject({ id: z.guid() }),
  output: alertView,
  run: (ctx, { id }) => loadAlert(ctx.db, ctx, id),
});

/** Call it in the transaction that opens or resolves the alert. */
export function announceAlert(
  tx: Transaction,
  orgId: string,
  type: "alert.opened" | "alert.resolved",
  id: string,
): Promise<void> {
  return publishEvent(tx, orgId, {
    type,
    data: async () =>
      (
        await toAlertViews(tx, [await tx.alert.findUniqueOrThrow({ where: { id }, include: withNames })])
      )[0] as AlertView,
  });
}
