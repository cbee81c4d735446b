import { UNCLASSIFIED } from "@crivo/core/datasets/vocabulary";
import { z } from "zod";
import { readFailureModes } from "#governance/settings/failure-modes";
import { isoTime, queryRows } from "#platform/database/sql";
import { defineUseCase } from "#platform/use-cases/use-case";
import { wholePeriods } from "#quality/series/periods";
import { trafficFields, withTrafficFindings } from "./traffic.ts";

const countsView = z.array(z.object({ failure_mode: z.string(), executions: z.int() }));
const unitSchema = z.enum(["hour", "day"]);

const countRow = z.object({
  start: isoTime,
  kind: z.enum(["executions", "judged", "failed", "mode"]),
  failure_mode: z.string().nullable(),
  count: z.int(),
});
type Row = z.output<typeof countRow>;

export const countFailureModes = defineUseCase({
  summary: "Count the failed executions that were found, by failure mode and by day or hour",
  permission: "read",
  input: z.strictObject({ ...trafficFields, period: unitSchema.default("day") }),
  output: z.object({
    period: unitSchema,
    from: z.iso.datetime(),
    to: z.iso.datetime(),
    failure_modes: countsView.describe("Over the whole range: the taxonomy in its order, then `unclassified`."),
    periods: z
      .array(
        z.object({
          start: z.iso.datetime(),
          executions: z.int(),
          judged: z.int().describe("Those that some evaluator has judged."),
          failed: z.int().describe("One with several modes counts once here, and under each of them."),
          failure_modes: countsView,
        }),
      )
      .describe("Only periods with executions."),
  }),
  async run(ctx, { period, ...traffic }) {
    const range = wholePeriods(period, traffic, ctx.now());
    const rows = await queryRows(ctx.db, countRow)`
      WITH ${await withTrafficFindings(ctx, { ...traffic, ...range })}
      SELECT date_trunc(${period}, x.received_at, 'UTC') AS start, kind, failure_mode, count(*)::int AS count
      FROM scope x JOIN (
        SELECT DISTINCT execution_id, 'judged' AS kind, NULL::text AS failure_mode FROM judged
        UNION ALL SELECT DISTINCT execution_id, 'failed', NULL::text FROM failures
        UNION ALL SELECT execution_id, 'mode', failure_mode FROM modes
      ) counted ON counted.execution_id = x.id GROUP BY 1, 2, 3
      UNION ALL SELECT date_trunc(${period}, received_at, 'UTC'), 'executions', NULL, count(*)::int FROM scope GROUP BY 1
      ORDER BY start`;

    const modes = [...new Set([...(await readFailureModes(ctx.db, ctx.orgId)), UNCLASSIFIED])];
    const sum = (some: Row[], kind: Row["kind"], mode: string | null = null): number =>
      some.reduce((total, row) => total + (row.kind === kind && row.failure_mode === mode ? row.count : 0), 0);
    const byMode = (some: Row[]): z.output<typeof countsView> =>
      modes.map((failure_mode) => ({ failure_mode, executions: sum(some, "mode", failure_mode) }));
    return {
      period,
      from: range.from.toISOString(),
      to: range.to.toISOString(),
      failure_modes: byMode(rows),
      periods: [...Map.groupBy(rows, ({ start }) => start)].map(([start, some]) => ({
        start,
        executions: sum(some, "executions"),
        judged: sum(some, "judged"),
        failed: sum(some, "failed"),
        failure_modes: byMode(some),
      })),
    };
  },
});
