import { SEAL_ACTION } from "@crivo/core/evidence/chain";
import { nameSchema, textUpTo } from "@crivo/core/values/text";
import { z } from "zod";
import { countOf } from "#platform/database/kysely";
import { allOf, containing, queryRow, sql } from "#platform/database/sql";
import { refuseAgentLimits, signatureSchema } from "#platform/use-cases/actor";
import { dateRangeFields, flagSchema, pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { chainOf, readChainedEntries } from "./chained-entries.ts";

const auditEntryView = z.object({
  id: z.string(),
  sequence: z.int().describe("Its place in the organization's chain, from 1."),
  created_at: z.iso.datetime(),
  actor: signatureSchema,
  action: z.string(),
  subject_kind: z.string(),
  subject: z.string(),
  before: z.unknown(),
  after: z.unknown(),
  hash: z.string(),
});

const SEARCHED_TEXT = sql`concat_ws(E'\n', a.actor ->> 'name', a.action, a.subject, a.before, a.after,
  (SELECT reason FROM audit_reasons WHERE entry_id = a.id))`;

export const listAuditEntries = defineUseCase({
  summary: "List the audit log, newest first",
  permission: "read",
  input: z.strictObject({
    ...pageFields,
    ...dateRangeFields,
    subject_kind: nameSchema.optional(),
    subject: nameSchema.optional(),
    action: nameSchema.optional(),
    actor_type: signatureSchema.shape.type.optional(),
    q: textUpTo(200).optional().describe("Text in the actor's name, the action, the subject or either state."),
    seals: flagSchema.default(false).describe("Lists seals too. So does asking for their kind or their action."),
  }),
  output: pageOf(auditEntryView),
  async run(ctx, input) {
    refuseAgentLimits(ctx.actor, "audit_log");
    const { subject_kind, subject, action, actor_type, from, to, q, seals } = input;
    const matching = chainOf(ctx.db, ctx.orgId).where((eb) =>
      allOf(
        !seals && !subject_kind && !action && eb("a.action", "<>", SEAL_ACTION),
        eb.and({ subject_kind, subject, action }),
        actor_type && eb(sql`${eb.ref("a.actor")} ->> 'type'`, "=", actor_type),
        from && eb("a.created_at", ">=", from),
        to && eb("a.created_at", "<", to),
        q && eb(SEARCHED_TEXT, "ilike", containing(q)),
      ),
    );
    const { skip, take } = rangeOf(input);
    const page = matching.orderBy("l.sequence", "desc").offset(skip).limit(take);
    const [entries, total] = await Promise.all([readChainedEntries(ctx.db, page), countOf(matching)]);
    const reasons = await ctx.db.auditReason.findMany({ where: { entry_id: { in: entries.map(({ id }) => id) } } });
    const withReason = (id: bigint, after: unknown): unknown => {
      const reason = reasons.find(({ entry_id }) => entry_id === id)?.reason;
      return reason ? { reason, ...(after as object) } : after;
    };
    const views = entries.map(({ id, sequence, hash, entry: { organization: _, ...entry } }) => ({
      id: String(id),
      sequence,
      ...entry,
      actor: signatureSchema.parse(entry.actor),
      after: withReason(id, entry.after),
      hash,
    }));
    return toPage(input, views, total);
  },
});

const summaryView = z.object({
  entries: z.int(),
  waiting: z.int().describe("Judgments and gate decisions that are not sealed yet."),
  subject_kinds: z.array(z.string()),
});

export const summarizeAuditLog = defineUseCase({
  summary: "Say how long the audit log is, what waits for a seal, and which kinds of subject it has",
  permission: "read",
  input: z.strictObject({}),
  output: summaryView,
  async run({ db, orgId, actor }) {
    refuseAgentLimits(actor, "audit_log");
    return queryRow(db, summaryView)`
      SELECT (SELECT coalesce(max(sequence), 0) FROM audit_links WHERE org_id = ${orgId}::uuid) AS entries,
             (SELECT count(*)::int FROM unsealed_records WHERE org_id = ${orgId}::uuid) AS waiting,
             ARRAY(SELECT DISTINCT subject_kind FROM audit_entries WHERE org_id = ${orgId}::uuid ORDER BY 1) AS subject_kinds`;
  },
});
