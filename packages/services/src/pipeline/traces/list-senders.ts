import { describeFinding, findingCodeSchema, findingSchema, UNITS, unitOf } from "@crivo/core/traces/finding";
import { findSetting } from "@crivo/traces/senders/find-setting";
import { z } from "zod";
import { allOf, isoTime, queryRows, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { wholeNumber } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { COUNTED_DAYS, type Counted, countedSchema, firstHourOf, MAX_EXAMPLES } from "#records/traces/sender-counts";

const MAX_SERVICES = 200;
const MAX_CANDIDATES = 30;

const findingView = findingSchema.extend({
  sender: z.string().nullable().describe("The framework or convention; for a refused request, its key's name."),
  count: z.number(),
  unit: z.enum(UNITS),
  last_seen_at: z.iso.datetime(),
  examples: z.array(z.string()).describe("Ids of executions, or of traces where the unit is trace."),
});

const serviceView = z.object({
  service: z.string().nullable().describe("Null for requests that were not read, and for names past the limit."),
  last_seen_at: z.iso.datetime(),
  spans: z.number(),
  log_records: z.number(),
  traces: z.number(),
  executions: z.number(),
  senders: z.array(
    z.object({ name: z.string(), agents: z.array(z.string()), traces: z.number(), executions: z.number() }),
  ),
  findings: z.array(findingView),
});

const sumRow = z.object({
  service: z.string(),
  sender: z.string(),
  counted: countedSchema,
  count: z.number(),
  last_seen_at: isoTime,
  agents: z.array(z.string()),
  examples: z.array(z.string()),
});
type Sum = z.output<typeof sumRow>;

export const listSenders = defineUseCase({
  summary: "List what each service has sent by OTLP, what of it was dropped or is lacking, and what would mend that",
  permission: "read",
  input: z.strictObject({ days: wholeNumber(1, COUNTED_DAYS).default(1) }),
  output: z.object({
    from: z.iso.datetime(),
    data: z.array(serviceView).describe(`The ${MAX_SERVICES} that were last seen, in that order.`),
    total: z.int(),
  }),
  async run(ctx, { days }) {
    const from = firstHourOf(days, ctx.now());
    const services = [...Map.groupBy(await sumCounts(ctx, from), ({ service }) => service)];
    const data = services.slice(0, MAX_SERVICES).map(([service, sums]) => toServiceView(service, sums));
    return { from: from.toISOString(), data, total: services.length };
  },
});

/** Newest first. An example is given only while its trace is stored and still has the finding. */
function sumCounts({ db, orgId, actor }: Context, from: Date): Promise<Sum[]> {
  const isVisible = actor.agents && sql`agents <> '{}' AND agents <@ ${actor.agents}::text[]`;
  return queryRows(db, sumRow)`
    WITH by_agents AS (
      SELECT service, sender, counted, agents, sum(count) AS count, max(last_seen_at) AS last_seen_at,
             jsonb_agg(examples ORDER BY last_seen_at DESC) FILTER (WHERE examples <> '{}') AS examples
      FROM sender_counts WHERE org_id = ${orgId}::uuid AND hour >= ${from}::timestamptz AND ${allOf(isVisible)}
      GROUP BY 1, 2, 3, 4 HAVING sum(count) > 0
    ), sums AS (
      SELECT service, sender, counted, sum(count)::float8 AS count, max(last_seen_at) AS last_seen_at,
             array_remove(array_agg(agents[1] ORDER BY agents[1]), NULL) AS agents,
             jsonb_path_query_array(jsonb_agg(examples ORDER BY last_seen_at DESC), '$[*][*][*] ? (@ != null)') AS candidates
      FROM by_agents GROUP BY 1, 2, 3
    )
    SELECT service, sender, counted, count, last_seen_at, agents, ARRAY(
      SELECT trace_id FROM traces
      WHERE org_id = ${orgId}::uuid AND counted NOT IN ('traces', 'executions') AND tally -> 'counted' @> to_jsonb(counted)
        AND trace_id = ANY(ARRAY(SELECT jsonb_array_elements_text(candidates) LIMIT ${MAX_CANDIDATES}))
      ORDER BY received_at DESC LIMIT ${MAX_EXAMPLES}
    ) AS examples
    FROM sums ORDER BY last_seen_at DESC, service, sender, counted`;
}

function totalOf(sums: Sum[], wanted: Counted): number {
  return sums.reduce((total, { counted, count }) => total + (counted === wanted ? count : 0), 0);
}

function toServiceView(service: string, sums: Sum[]): z.output<typeof serviceView> {
  const senders = [...Map.groupBy(sums, ({ sender }) => sender)].map(([name, own]) => ({
    name,
    agents: own.find(({ counted }) => counted === "executions")?.agents ?? [],
    traces: totalOf(own, "traces"),
    executions: totalOf(own, "executions"),
  }));
  const findings = sums.flatMap(({ sender, counted, count, last_seen_at, examples }) => {
    const code = findingCodeSchema.safeParse(counted).data;
    if (!code) return [];
    const finding = describeFinding(code, findSetting(sender, code));
    return { ...finding, sender: sender || null, count, unit: unitOf(code), last_seen_at, examples };
  });
  return {
    service: service || null,
    last_seen_at: sums[0]?.last_seen_at ?? "",
    spans: totalOf(sums, "spans"),
    log_records: totalOf(sums, "log_records"),
    traces: totalOf(sums, "traces"),
    executions: totalOf(sums, "executions"),
    senders: senders.filter(({ name, traces }) => name && traces > 0).sort((a, b) => b.traces - a.traces),
    findings: findings.sort((a, b) => Number(a.is_expected) - Number(b.is_expected) || b.count - a.count),
  };
}
