import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { allOf, isAmong, queryRows, sql } from "#platform/database/sql";
import { dateRangeFields } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { visibleAgentIds } from "#records/agents/find-agents";
import { wholePeriods } from "./periods.ts";

export const spendSchema = z.object({
  calls: z.int().describe("Calls to a judge, failed ones too."),
  unpriced_calls: z.int().describe("Those whose cost is unknown."),
  known_cost_usd: z.string().describe("What the others cost."),
  cost_usd: z.string().nullable().describe("Null if any call is unpriced."),
});
type Spend = z.output<typeof spendSchema>;

const spendRow = spendSchema.omit({ cost_usd: true }).extend({
  by: z.enum(["day", "agent", "evaluator"]).nullable(),
  day: z.string().nullable(),
  agent: z.string().nullable(),
  evaluator: z.string().nullable(),
});

const nameOrTestRuns = z.string().nullable().describe("Null for test runs, alignments and studies.");

const NOTHING = { calls: 0, unpriced_calls: 0, known_cost_usd: "0" };

function toSpend({ calls, unpriced_calls, known_cost_usd }: Omit<Spend, "cost_usd">): Spend {
  return { calls, unpriced_calls, known_cost_usd, cost_usd: unpriced_calls > 0 ? null : known_cost_usd };
}

export const getSpend = defineUseCase({
  summary: "Get what judging cost, by day, evaluator and agent",
  permission: "read",
  input: z.strictObject({ agent: nameSchema.optional(), evaluator: nameSchema.optional(), ...dateRangeFields }),
  output: z.object({
    from: z.iso.datetime(),
    to: z.iso.datetime(),
    total: spendSchema,
    by_day: z.array(spendSchema.extend({ day: z.iso.date() })),
    by_evaluator: z.array(spendSchema.extend({ evaluator: nameOrTestRuns })),
    by_agent: z.array(spendSchema.extend({ agent: nameOrTestRuns })),
  }),
  async run(ctx, input) {
    const range = wholePeriods("day", input, ctx.now());
    const [from, to] = [range.from.toISOString(), range.to.toISOString()];
    const rows = await queryRows(ctx.db, spendRow)`
      SELECT to_char(s.day, 'YYYY-MM-DD') AS day, a.name AS agent, e.name AS evaluator, sum(calls)::float8 AS calls,
             sum(unpriced_calls)::float8 AS unpriced_calls, trim_scale(sum(known_cost_usd))::text AS known_cost_usd,
             CASE 0 WHEN grouping(s.day) THEN 'day' WHEN grouping(a.name) THEN 'agent' WHEN grouping(e.name) THEN 'evaluator' END AS by
      FROM spend_sums s LEFT JOIN agents a ON a.id = s.agent_id LEFT JOIN evaluators e ON e.id = s.evaluator_id
      WHERE ${allOf(
        sql`s.org_id = ${ctx.orgId}::uuid AND s.day >= ${from.slice(0, 10)}::date AND s.day < ${to.slice(0, 10)}::date`,
        isAmong(sql`s.agent_id`, await visibleAgentIds(ctx, input.agent)),
        input.evaluator && sql`e.name = ${input.evaluator}`,
      )}
      GROUP BY GROUPING SETS ((), (s.day), (a.name), (e.name)) HAVING count(*) > 0
      ORDER BY s.day, sum(known_cost_usd) DESC, 4 DESC, 2, 3`;
    const grouped = (by: "agent" | "evaluator" | null): typeof rows => rows.filter((row) => row.by === by);
    return {
      from,
      to,
      total: toSpend(grouped(null)[0] ?? NOTHING),
      by_day: rows.flatMap((row) => (row.day ? { day: row.day, ...toSpend(row) } : [])),
      by_evaluator: grouped("evaluator").map((row) => ({ evaluator: row.evaluator, ...toSpend(row) })),
      by_agent: grouped("agent").map((row) => ({ agent: row.agent, ...toSpend(row) })),
    };
  },
});
