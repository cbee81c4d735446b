import { UNCLASSIFIED } from "@crivo/core/datasets/vocabulary";
import { nameSchema } from "@crivo/core/values/text";
import { allOf, isAmong, type Sql, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { dateRangeFields } from "#platform/use-cases/page";
import { visibleAgentIds } from "#records/agents/find-agents";
import { withFindings } from "./findings.ts";

export const trafficFields = {
  agent: nameSchema.optional(),
  version: nameSchema.optional(),
  environment: nameSchema.optional(),
  ...dateRangeFields,
};
type Traffic = { agent?: string; version?: string; environment?: string; from: Date; to?: Date };

/**
 * `withFindings` for the traffic that the caller may see, which leaves out the runs of experiments. It adds `modes`:
 * each failed execution once for each of its failure modes, or once as unclassified.
 */
export async function withTrafficFindings(ctx: Context, traffic: Traffic): Promise<Sql> {
  const { agent, version, environment, from, to } = traffic;
  const agentIds = await visibleAgentIds(ctx, agent);
  const matching = (row: Sql): Sql =>
    allOf(
      sql`NOT ${row}.superseded AND ${row}.received_at >= ${from}::timestamptz`,
      to && sql`${row}.received_at < ${to}::timestamptz`,
      isAmong(sql`${row}.agent_id`, agentIds),
      version && sql`${row}.agent_version_id IN (SELECT id FROM agent_versions WHERE name = ${version})`,
      environment && sql`${row}.environment = ${environment}`,
    );
  const executions = sql`x.experiment_id IS NULL AND ${matching(sql`x`)}`;
  const evaluations = sql`e.entry_path <> 'experiment' AND ${matching(sql`e`)}`;
  return sql`${await withFindings(ctx.db, ctx.orgId, executions, evaluations)},
    modes AS (
      SELECT execution_id, unnest(coalesce(
        array_agg(DISTINCT failure_mode) FILTER (WHERE failure_mode IS NOT NULL), ARRAY[${UNCLASSIFIED}::text])) AS failure_mode
      FROM failures GROUP BY 1
    )`;
}
