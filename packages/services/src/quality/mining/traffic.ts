import { UNCLASSIFIED } from "@crivo/core/datasets/vocabulary";
import { nameSchema } from "@crivo/core/values/text";
import { expressionBuilder } from "kysely";
import type { Tables } from "#platform/database/kysely";
import { allOf, isAmong, type Sql, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { dateRangeFields } from "#platform/use-cases/page";
import { visibleAgentIds } from "#records/agents/find-agents";
import type { ExecutionFilters } from "#records/executions/visible-executions";
import { withFindings } from "./findings.ts";

export const trafficFields = {
  agent: nameSchema.optional(),
  version: nameSchema.optional(),
  environment: nameSchema.optional(),
  ...dateRangeFields,
};

/**
 * `withFindings` for the traffic that the caller may see, which leaves out the runs of experiments. It adds `modes`:
 * each failed execution once for each of its failure modes, or once as unclassified.
 */
export async function withTrafficFindings(ctx: Context, traffic: ExecutionFilters & { from: Date }): Promise<Sql> {
  const { agent, version, environment, from, to } = traffic;
  const agentIds = await visibleAgentIds(ctx, agent);
  const eb = expressionBuilder<Tables & { x: Tables["executions"]; e: Tables["evaluations"] }, "x" | "e">();
  const versions = eb.selectFrom("agent_versions").select("agent_versions.id");
  const matching = (row: "x" | "e"): Sql =>
    allOf(
      eb.not(eb.ref(`${row}.superseded`)),
      eb(`${row}.received_at`, ">=", from),
      to && eb(`${row}.received_at`, "<", to),
      isAmong(eb.ref(`${row}.agent_id`), agentIds),
      version && eb(`${row}.agent_version_id`, "in", versions.where("name", "=", version)),
      environment && eb(`${row}.environment`, "=", environment),
    );
  const executions = allOf(eb("x.experiment_id", "is", null), matching("x"));
  const evaluations = allOf(eb("e.entry_path", "<>", "experiment"), matching("e"));
  return sql`${await withFindings(ctx.db, ctx.orgId, executions, evaluations)},
    modes AS (
      SELECT execution_id, unnest(coalesce(
        array_agg(DISTINCT failure_mode) FILTER (WHERE failure_mode IS NOT NULL), ARRAY[${UNCLASSIFIED}::text])) AS failure_mode
      FROM failures GROUP BY 1
    )`;
}
