import { actionSchema } from "@crivo/core/policies/policy";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { allOf, isAmong, sql } from "#platform/database/sql";
import { flagSchema, pageFields, pageOf, queryPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { visibleAgentIds } from "#records/agents/find-agents";
import { alertView, toAlertView, withNames } from "#records/alerts/read-alerts";
import { coversAlert, STANDING_CASES } from "./mined-cases.ts";

const HAS_CASE = sql`EXISTS (
  SELECT FROM ${STANDING_CASES} mined WHERE mined.agent_id = alert.agent_id AND ${coversAlert(sql`alert.id`)})`;

/** A rollout's alert that does not block only tells of another alert's block, which is the incident. */
const IS_ECHO = sql`(alert.kind = 'rollout' AND alert.action <> 'block')`;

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
    const from = sql`alerts alert WHERE ${allOf(
      sql`alert.org_id = ${ctx.orgId}::uuid AND alert.agent_id IS NOT NULL AND alert.resolved_at IS NOT NULL`,
      sql`NOT ${IS_ECHO}`,
      isAmong(sql`alert.agent_id`, await visibleAgentIds(ctx, input.agent)),
      input.action && sql`alert.action = ${input.action}`,
      input.has_case !== undefined && sql`${HAS_CASE} = ${input.has_case}`,
    )}`;
    const page = await queryPage(ctx.db, z.object({ id: z.string(), has_case: z.boolean() }), input, {
      select: sql`alert.id, ${HAS_CASE} AS has_case`,
      from,
      orderBy: sql`alert.id DESC`,
    });
    const hasCase = new Map(page.data.map(({ id, has_case }) => [id, has_case]));
    const alerts = await ctx.db.alert.findMany({
      where: { id: { in: [...hasCase.keys()] } },
      include: withNames,
      orderBy: { id: "desc" },
    });
    const data = alerts.map((alert) => ({ ...toAlertView(alert), has_case: hasCase.get(alert.id) === true }));
    return { ...page, data };
  },
});
