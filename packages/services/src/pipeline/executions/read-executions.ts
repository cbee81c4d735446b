import { showExecution, shownExecutionSchema } from "@crivo/core/executions/show-execution";
import { pseudonymOf } from "@crivo/core/privacy/pseudonym";
import { erasureSchema } from "@crivo/core/privacy/settings";
import { signalSchema } from "@crivo/core/signals/signal";
import { idSchema, MAX_ID_CHARS, nameSchema, textUpTo } from "@crivo/core/values/text";
import { hint } from "@crivo/core/values/word-issue";
import { z } from "zod";
import { countOf, kysely, onExecutions } from "#platform/database/kysely";
import { allOf, type Condition, containing } from "#platform/database/sql";
import { notFound } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { dateRangeFields, flagSchema, pageFields, pageOf, rangeOf } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { toView } from "#platform/use-cases/view";
import { withAttachments } from "#records/attachments/load-attachments";
import { readPayload } from "#records/executions/read-payloads";
import { executionsMatching } from "#records/executions/visible-executions";
import { toErasure } from "#records/privacy/erased";
import { loadConversationMasker } from "#records/privacy/masking-rules";

const executionRowView = z.object({
  id: z.string(),
  /** Above 1 only for a trace that a span joined late, or that was read again. */
  revision: z.int(),
  superseded: z.boolean(),
  agent: z.string(),
  version: z.string().nullable(),
  /** True when none was sent, and the version that held the environment was taken. */
  version_inferred: z.boolean(),
  environment: z.string().nullable(),
  conversation_id: z.string().nullable(),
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
type Listed = { position: bigint; view: z.output<typeof executionRowView> };

const filtersSchema = z.strictObject({
  agent: nameSchema.optional(),
  version: nameSchema.optional(),
  environment: nameSchema.optional(),
  outcome: nameSchema.toLowerCase().optional(),
  signal: signalSchema.optional(),
  conversation_id: idSchema.optional().describe("As it was sent, even if it was masked."),
  q: textUpTo(MAX_ID_CHARS).trim().optional().describe("Part of the id, in any letter case."),
  ...dateRangeFields,
});

async function matching(ctx: Context, filters: z.output<typeof filtersSchema>): Promise<Condition> {
  return allOf(
    await executionsMatching(ctx, filters),
    onExecutions.not(onExecutions.ref("x.superseded")),
    filters.outcome && onExecutions("x.outcome", "=", filters.outcome),
    filters.signal && onExecutions("x.signals", "@>", onExecutions.val([filters.signal])),
    filters.conversation_id && onExecutions("x.conversation_key", "=", pseudonymOf(filters.conversation_id)),
    filters.q && onExecutions("x.external_id", "ilike", containing(filters.q)),
  );
}

/** Picks the page first, and joins names to those rows only. */
async function loadRows({ db, orgId }: Context, where: Condition, skip: number, take: number): Promise<Listed[]> {
  const page = kysely(db).selectFrom("executions as x").selectAll().where(where).orderBy("x.id", "desc");
  const rows = await kysely(db)
    .selectFrom(page.offset(skip).limit(take).as("x"))
    .innerJoin("agents as agent", "agent.id", "x.agent_id")
    .leftJoin("agent_versions as version", "version.id", "x.agent_version_id")
    .select(["x.id as position", "x.external_id as id", "x.revision", "x.superseded", "x.erased_at", "x.erasure_cause"])
    .select(["agent.name as agent", "version.name as version", "x.version_inferred", "x.environment"])
    .select([
      "x.conversation_id",
      "x.experiment_id",
      "x.outcome",
      "x.signals",
      "x.started_at",
      "x.received_at",
      "x.latency_ms",
    ])
    .select((eb) => eb.cast("x.cost_usd", "text").as("cost_usd"))
    .orderBy("x.id", "desc")
    .execute();
  const mask = await loadConversationMasker(db, orgId);
  return rows.map((row) => ({
    position: row.position,
    view: toView(executionRowView, { ...row, conversation_id: mask(row.conversation_id), erased: toErasure(row) }),
  }));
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
    const pastCursor = allOf(where, input.cursor && onExecutions("x.id", "<", BigInt(input.cursor)));
    const [rows, total] = await Promise.all([
      loadRows(ctx, pastCursor, input.cursor ? 0 : skip, take + 1),
      input.count ? countOf(kysely(ctx.db).selectFrom("executions as x").where(where)) : null,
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
    attachments: z
      .enum(["reference", "inline"])
      .default("reference")
      .describe("`inline` gives images and files in base64, as they were sent."),
  }),
  output: shownExecutionSchema.extend(executionRowView.omit({ conversation_id: true }).shape),
  async run(ctx, { id, revision, attachments }) {
    const named = allOf(
      onExecutions("x.external_id", "=", id),
      revision !== undefined && onExecutions("x.revision", "=", revision),
    );
    const revisions = kysely(ctx.db)
      .selectFrom("executions as x")
      .select("x.id")
      .where(allOf(await executionsMatching(ctx, {}), named));
    // Even the latest is superseded if its trace turned out to be no run.
    const found = await revisions.orderBy("x.revision", "desc").limit(1).executeTakeFirst();
    if (!found) throw notFound("execution", id);
    // The content first, so that an erasure in between shows in the row.
    const payload = await readPayload(ctx.db, ctx.orgId, found.id);
    const owner = { id: found.id, external_id: id };
    const execution =
      payload && attachments === "inline" ? await withAttachments(ctx.db, ctx.orgId, owner, payload) : payload;
    const [row] = await loadRows(ctx, allOf(onExecutions("x.id", "=", found.id)), 0, 1);
    if (!row) throw notFound("execution", id);
    const view = { ...row.view, conversation_id: execution?.conversation_id ?? row.view.conversation_id ?? undefined };
    if (view.erased || !execution) return view;
    return { ...showExecution(execution), ...view, started_at: execution.started_at ?? null };
  },
});
