import { miningListSchema } from "@crivo/core/mining/vocabulary";
import { nameSchema, textUpTo } from "@crivo/core/values/text";
import { z } from "zod";
import { allOf, countRows, isoTime, queryRows, sql } from "#platform/database/sql";
import { flagSchema, pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { wholePeriods } from "#quality/series/periods";
import { mayReadHoldout } from "#records/datasets/holdout";
import { sampleDigest } from "#records/sampling/sample-executions";
import { findingView, readFindings } from "./findings.ts";
import { STANDING_CASES } from "./mined-cases.ts";
import { trafficFields, withTrafficFindings } from "./traffic.ts";

const leadView = z.object({
  id: z.string(),
  agent: z.string(),
  version: z.string().nullable(),
  environment: z.string().nullable(),
  outcome: z.string(),
  received_at: z.iso.datetime(),
  findings: z.array(findingView),
  has_case: z.boolean(),
});
const leadRow = leadView
  .omit({ findings: true })
  .extend({ received_at: isoTime, position: z.bigint(), total: z.int() });

const MEMBERS = {
  failed: sql`x.id IN (SELECT execution_id FROM failures)`,
  uncertain: sql`x.id IN (SELECT execution_id FROM doubts)`,
  random: undefined,
};

export const listLeads = defineUseCase({
  summary: "List executions that may be worth a case: the failed, the uncertain, or a random draw",
  permission: "read",
  input: z.strictObject({
    list: miningListSchema.default("failed"),
    ...trafficFields,
    from: trafficFields.from.describe("By default 30 days, in UTC, before `to` or the end of today."),
    failure_mode: nameSchema.optional(),
    has_case: flagSchema.optional(),
    seed: textUpTo(200).default("mining").describe("Orders the random list. The same seed gives the same order."),
    ...pageFields,
  }),
  output: pageOf(leadView),
  async run(ctx, input) {
    const { db, orgId } = ctx;
    const from = input.from ?? wholePeriods("day", { to: input.to }, ctx.now()).from;
    const findings = await withTrafficFindings(ctx, { ...input, from });
    const hasCase = sql`(x.external_id IN (SELECT execution_id FROM ${STANDING_CASES} mined WHERE ${allOf(
      sql`mined.org_id = ${orgId}::uuid`,
      !mayReadHoldout(ctx.actor) && sql`mined.split <> 'holdout'`,
    )}))`;
    const matching = sql`FROM scope x WHERE ${allOf(
      sql`(SELECT erased_at FROM executions WHERE id = x.id) IS NULL`,
      MEMBERS[input.list],
      input.failure_mode && sql`x.id IN (SELECT execution_id FROM modes WHERE failure_mode = ${input.failure_mode})`,
      input.has_case !== undefined && sql`${hasCase} = ${input.has_case}`,
    )}`;
    // The sampling hash, so that a draw can be made again outside Crivo.
    const order = input.list === "random" ? sampleDigest(input.seed) : sql`-x.id`;
    const { skip, take } = rangeOf(input);
    const rows = await queryRows(db, leadRow)`
      WITH ${findings}
      SELECT x.id AS position, x.external_id AS id, agent.name AS agent, version.name AS version, x.environment,
             x.outcome, x.received_at, ${hasCase} AS has_case, page.total
      FROM (SELECT x.id, ${order} AS place, count(*) OVER ()::int AS total ${matching}
            ORDER BY place OFFSET ${skip} LIMIT ${take}) page
      JOIN executions x USING (id)
      JOIN agents agent ON agent.id = x.agent_id
      LEFT JOIN agent_versions version ON version.id = x.agent_version_id
      ORDER BY page.place`;
    const count = sql`(WITH ${findings} SELECT ${matching}) leads`;
    const total = rows[0]?.total ?? (skip === 0 ? 0 : await countRows(db, count));

    const positions = rows.map(({ position }) => position);
    const found = Map.groupBy(await readFindings(db, orgId, positions), ({ execution_id }) => execution_id);
    const data = rows.map(({ position, total: _, ...row }) => ({
      ...row,
      findings: (found.get(position) ?? []).map(({ execution_id: _, ...finding }) => finding),
    }));
    return toPage(input, data, total);
  },
});
