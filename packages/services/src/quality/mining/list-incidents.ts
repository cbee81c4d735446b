import { actionSchema } from "@crivo/core/policies/policy";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { kysely } from "#platform/database/kysely";
import { allOf, isAmong, sql } from "#platform/database/sql";
import { flagSchema, pageFields, pageOf, queryPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { visibleAgentIds } from "#records/agents/find-agents";
import { alertView, toAlertViews, withNames } from "#records/alerts/read-alerts";
import { coversAlert, STANDING_CASES } from "./mined-cases.ts";

const HAS_CASE = sql<boolean>`EXISTS (
  SELECT FROM ${STANDING_CASES} mined WHERE mined.agent_id = alert.agent_id AND ${coversAlert(sql`alert.id`)})`;

/** A rollout's alert that does not block only tells of another alert's block, which is the incident. */
const IS_ECHO = sql<boolean>`(alert.kind = 'rollout' AND alert.action <> 'block')`;

export const listIncidents = defineUseCase({
  summary: "List the resolved alerts about an agent, and whether each has a case",
  permission: "read",
  input: z.strictObject({
    ...pageFields,
    agent: nameSchema.optional(),
    action: actionSchema.optional(),
    has_case: flagSchema.optional(),
  }),
  output: pageOf(alertView.extend({ has_case: z.boolean() })),
  async run(ctx, input) {
    const agentIds = await visibleAgentIds(ctx, input.agent);
    const incidents = kysely(ctx.db)
      .selectFrom("alerts as alert")
      .select(["id", HAS_CASE.as("has_case")])
      .where((eb) => eb.and({ org_id: ctx.orgId, action: input.action }))
      .where((eb) => eb("agent_id", "is not", null).and("resolved_at", "is not", null).and(eb.not(IS_ECHO)))
      .where((eb) =>
        allOf(isAmong(eb.ref("agent_id"), agentIds), input.has_case !== undefined && eb(HAS_CASE, "=", input.has_case)),
      );
    const page = await queryPage(incidents.orderBy("id", "desc"), input, ({ id, has_case }) => [id, has_case] as const);
    const hasCase = new Map(page.data);
    const alerts = await ctx.db.alert.findMany({
      where: { id: { in: [...hasCase.keys()] } },
      include: withNames,
      orderBy: { id: "desc" },
    });
    const data = (await toAlertViews(ctx.db, alerts)).map((alert) => ({
      ...alert,
      has_case: hasCase.get(alert.id) === true,
    }));
    return { ...page, data };
  },
});
