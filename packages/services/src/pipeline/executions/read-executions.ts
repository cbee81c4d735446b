import { showExecution, shownExecutionSchema } from "@crivo/core/executions/show-execution";
import { erasureSchema } from "@crivo/core/privacy/settings";
import { signalSchema } from "@crivo/core/signals/signal";
import { idSchema, MAX_ID_CHARS, nameSchema, textUpTo } from "@crivo/core/values/text";
import { hint } from "@crivo/core/values/word-issue";
import { z } from "zod";
import { allOf, containing, countRows, isoTime, queryColumn, queryRows, type Sql, sql } from "#platform/database/sql";
import { notFound } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { dateRangeFields, flagSchema, pageFields, pageOf, rangeOf } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { readPayload } from "#records/executions/read-payloads";
import { visibleExecutions } from "#records/executions/visible-executions";
import { toErasure } from "#records/privacy/erased";

const executionRowView = z.object({
  id: z.string(),
  /** Above 1 only for a trace that a span joined late. */
  revision: z.int(),
  superseded: z.boolean(),
  agent: z.string(),
  version: z.string().nullable(),
  /** True when none was sent, and the version that held the environment was taken. */
  version_inferred: z.boolean(),
  environment: z.string().nullable(),
  /** Set on an experiment's run. */
  experiment_id: z.string().nullable(),
  outcome: z.string(),
  signals: z.array(signalSchema),
  started_at: z.string().nullable(),
  received_at: z.iso.datetime(),
  latency_ms: z.number().nullable(),
  cost_usd: z.string().nullable(),
  erased: erasureSchema.nullable().describe("Set once its content is gone. It then has no fields but a list's."),
});

const storedRow = executionRowView
  .omit({ erased: true })
  .extend({
    position: z.bigint(),
    started_at: isoTime.nullable(),
    received_at: isoTime,
    erased_at: z.date().nullable(),
    erasure_cause: z.string().nullable(),
  })
  .transform(({ position, erased_at, erasure_cause, ...row }) => ({
    position,
    view: { ...row, erased: toErasure({ erased_at, erasure_cause }) },
  }));

const filtersSchema = z.strictObject({
  agent: nameSchema.optional(),
  version: nameSchema.optional(),
  environment: nameSchema.optional(),
  outcome: nameSchema.toLowerCase().optional(),
  signal: signalSchema.optional(),
  q: textUpTo(MAX_ID_CHARS).trim().optional().describe("Part of the id, in any letter case."),
  ...dateRangeFields,
});

async function matching(ctx: Context, filters: z.output<typeof filtersSchema>, revision?: number): Promise<Sql> {
  return allOf(
    await visibleExecutions(ctx, filters.agent),
    revision ? sql`x.revision = ${revision}::int` : sql`NOT x.superseded`,
    filters.version && sql`x.agent_version_id IN (SELECT id FROM agent_versions WHERE name = ${filters.version})`,
    filters.environment && sql`x.environment = ${filters.environment}`,
    filters.outcome && sql`x.outcome = ${filters.outcome}`,
    filters.signal && sql`x.signals @> ARRAY[${filters.signal}::text]`,
    filters.q && sql`x.external_id ILIKE ${containing(filters.q)}`,
    filters.from && sql`x.received_at >= ${filters.from}::timestamptz`,
    filters.to && sql`x.received_at < ${filters.to}::timestamptz`,
  );
}

function loadRows({ db }: Context, where: Sql, skip: number, take: number): Promise<z.output<typeof storedRow>[]> {
  return queryRows(db, storedRow)`
    SELECT x.id AS position, x.external_id AS id, x.revision, x.superseded, agent.name AS agent, version.name AS version, x.version_inferred,
           x.environment, x.experiment_id, x.outcome, x.signals, x.started_at, x.received_at, x.latency_ms, x.cost_usd::text,
           x.erased_at, x.erasure_cause
    FROM (SELECT * FROM executions x WHERE ${where} ORDER BY x.id DESC OFFSET ${skip} LIMIT ${take}) x
    JOIN agents agent ON agent.id = x.agent_id
    LEFT JOIN agent_versions version ON version.id = x.agent_version_id
    ORDER BY x.id DESC`;
}

export const listExecutions = defineUseCase({
  summary: "List executions",
  permission: "read",
  input: filtersSchema.extend({
    ...pageFields,
    cursor: z
      .string()
      .regex(/^\d{1,18}$/, hint("issue.cursor"))
      .optional(),
    count: flagSchema.default(true).describe("False gives the rows without waiting for the count; total is then null."),
  }),
  output: pageOf(executionRowView).extend({ total: z.int().nullable(), next_cursor: z.string().nullable() }),
  async run(ctx, input) {
    const where = await matching(ctx, input);
    const { skip, take } = rangeOf(input);
    const pastCursor = allOf(where, input.cursor && sql`x.id < ${input.cursor}::bigint`);
    const [rows, total] = await Promise.all([
      loadRows(ctx, pastCursor, input.cursor ? 0 : skip, take + 1),
      input.count ? countRows(ctx.db, sql`executions x WHERE ${where}`) : null,
    ]);
    const next_cursor = rows.length > take ? String(rows[take - 1]?.position) : null;
    const { page, page_size } = input;
    return { data: rows.slice(0, take).map(({ view }) => view), total, page, page_size, next_cursor };
  },
});

export const getExecution = defineUseCase({
  summary: "Get a whole execution",
  permission: "read",
  input: z.strictObject({
    id: idSchema,
    revision: z.coerce
      .number<number | string>()
      .int()
      .min(1)
      .max(2 ** 31 - 1)
      .optional()
      .describe("An earlier revision; the latest by default."),
  }),
  output: shownExecutionSchema.extend(executionRowView.shape),
  async run(ctx, { id, revision }) {
    const where = allOf(await matching(ctx, {}, revision), sql`x.external_id = ${id}`);
    const [position] = await queryColumn(ctx.db, z.bigint())`SELECT x.id FROM executions x WHERE ${where}`;
    if (position === undefined) throw notFound("execution", id);
    // The content first, so that an erasure in between shows in the row.
    const execution = await readPayload(ctx.db, ctx.orgId, position);
    const [row] = await loadRows(ctx, sql`x.id = ${position}`, 0, 1);
    if (!row) throw notFound("execution", id);
    if (row.view.erased || !execution) return row.view;
    return { ...showExecution(execution), ...row.view, started_at: execution.started_at ?? null };
  },
});
