import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { kysely } from "#platform/database/kysely";
import { allOf, isAmong, sql } from "#platform/database/sql";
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

const GROUPED_BY = sql<"day" | "agent" | "evaluator" | null>`
  CASE 0 WHEN grouping(s.day) THEN 'day' WHEN grouping(a.name) THEN 'agent' WHEN grouping(e.name) THEN 'evaluator' END`;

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
    const agentIds = await visibleAgentIds(ctx, input.agent);
    const rows = await kysely(ctx.db)
      .selectFrom("spend_sums as s")
      .leftJoin("agents as a", "a.id", "s.agent_id")
      .leftJoin("evaluators as e", "e.id", "s.evaluator_id")
      .select(["a.name as agent", "e.name as evaluator", GROUPED_BY.as("by")])
      .select((eb) => [
        eb.fn<string | null>("to_char", ["s.day", sql.lit("YYYY-MM-DD")]).as("day"),
        eb.cast<number>(eb.fn.sum("calls"), "float8").as("calls"),
        eb.cast<number>(eb.fn.sum("unpriced_calls"), "float8").as("unpriced_calls"),
        eb.cast<string>(eb.fn("trim_scale", [eb.fn.sum("known_cost_usd")]), "text").as("known_cost_usd"),
      ])
      .where((eb) => eb.and({ "s.org_id": ctx.orgId, "e.name": input.evaluator }))
      .where((eb) => eb("s.day", ">=", range.from).and("s.day", "<", range.to))
      .where((eb) => allOf(isAmong(eb.ref("s.agent_id"), agentIds)))
      .groupBy(sql`GROUPING SETS ((), (s.day), (a.name), (e.name))`)
      .having((eb) => eb.fn.countAll(), ">", 0)
      .orderBy(sql`s.day, sum(known_cost_usd) DESC, sum(calls) DESC, a.name, e.name`)
      .execute();
    const grouped = (by: "agent" | "evaluator" | null): typeof rows => rows.filter((row) => row.by === by);
    return {
      from: range.from.toISOString(),
      to: range.to.toISOString(),
      total: toSpend(grouped(null)[0] ?? NOTHING),
      by_day: rows.flatMap((row) => (row.day ? { day: row.day, ...toSpend(row) } : [])),
      by_evaluator: grouped("evaluator").map((row) => ({ evaluator: row.evaluator, ...toSpend(row) })),
      by_agent: grouped("agent").map((row) => ({ agent: row.agent, ...toSpend(row) })),
    };
  },
});
