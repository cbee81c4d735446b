import { labelValueSchema } from "@crivo/core/labels/label";
import { reasonSchema } from "@crivo/core/values/text";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { Prisma } from "#generated/client";
import { closeStaleRequests } from "#governance/changes/close-stale-requests";
import { type Edit, editGovernance } from "#governance/changes/edit-governance";
import { mustWait } from "#governance/changes/review-proposal";
import { resolutionStateSchema } from "#governance/changes/subjects";
import { digestOfTyped, recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { invalidField, serviceError } from "#platform/errors";
import { noteBy, type Signature } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { appendLabels } from "#quality/labels/append-labels";
import { type AlertView, alertView, announceAlert, loadAlert, versionsOf } from "#records/alerts/read-alerts";
import { hasFourEyes } from "#records/organizations/read-organization";
import { draftBreachLabels } from "./label-breaches.ts";

export const resolveAlert = defineUseCase({
  summary: "End an alert, with a reason",
  permission: "alerts:resolve",
  input: z.strictObject({
    id: z.guid(),
    reason: reasonSchema,
    judge_was_wrong: z.boolean().default(false).describe("Also give each of the alert's runs a gold label."),
    value: labelValueSchema.optional().describe("That label. May be left out if only one value is no breach."),
    breaches: z.int().min(0).optional().describe("How many you saw. If more have joined since, nothing is resolved."),
  }),
  output: alertView.extend({
    request_id: z.string().optional().describe("Set when it waits for a second person. The alert is still open."),
  }),
  async run(ctx, resolution) {
    if (resolution.value !== undefined && !resolution.judge_was_wrong)
      throw invalidField("value", "issue.judge_was_right");
    if (!(await hasFourEyes(ctx.db, ctx.orgId)))
      return ctx.db.$transaction((tx) => makeResolution(tx, ctx, resolution));
    const { pending } = await editGovernance(ctx, (edit) => proposeResolution(edit, resolution));
    return { ...(await loadAlert(ctx.db, ctx, resolution.id)), request_id: pending[0]?.request_id };
  },
});

type Resolution = z.output<typeof resolutionStateSchema>;

async function proposeResolution(edit: Edit, resolution: Resolution): Promise<void> {
  const { ctx, tx } = edit;
  const alert = await loadAlert(tx, ctx, resolution.id);
  const { action, agent, evaluator, measure, breaches, last_breach_at } = alert;
  const version = versionsOf(alert);
  if (action === "block" && agent !== null) {
    // What could never be approved is refused now.
    refuseResolved(alert);
    if ((resolution.breaches ?? breaches) !== breaches) throw serviceError("alert_changed", { breaches });
    const [label] = resolution.judge_was_wrong ? await draftBreachLabels(tx, ctx, alert, resolution) : [];

    await closeStaleRequests(tx, ctx, { kind: "resolution", name: agent });
    const { id, reason, judge_was_wrong, value = label?.value } = resolution;
    const asked = resolutionStateSchema.omit({ reason: true }).parse({ id, judge_was_wrong, value, breaches });
    const waits = await mustWait(edit, {
      kind: "resolution",
      name: agent,
      change: "created",
      summary: phrase("change.resolve_alert", { agent, version }),
      before: { version, evaluator, measure, breaches, last_breach_at },
      after: { ...asked, reason },
      identity: asked,
      audited: { ...asked, reason_digest: digestOfTyped(reason) },
    });
    if (waits) return;
  }
  await makeResolution(tx, ctx, resolution);
}

export async function makeResolution(
  tx: Transaction,
  ctx: Context,
  { id, reason, judge_was_wrong, value, breaches: seen, withdrawn }: Resolution & { withdrawn?: true },
  approved_by?: Signature,
): Promise<AlertView> {
  const open = await loadAlert(tx, ctx, id);
  refuseResolved(open);
  const drafts = judge_was_wrong ? await draftBreachLabels(tx, ctx, open, { value, reason }) : undefined;
  const labels = drafts && (await appendLabels(tx, ctx, drafts, approved_by !== undefined)).ids.length;
  const { count } = await tx.alert.updateMany({
    where: { id, resolved_at: null, breaches: seen ?? (judge_was_wrong ? open.breaches : undefined) },
    data: { resolved_at: ctx.now(), resolution: { ...noteBy(ctx, reason), withdrawn } },
  });
  const alert = await loadAlert(tx, ctx, id);
  if (count === 0) {
    refuseResolved(alert);
    throw serviceError("alert_changed", { breaches: alert.breaches });
  }
  const { kind, agent, evaluator, measure, action, breaches, models } = alert;
  const version = versionsOf(alert);
  const before =
    kind === "model_change" ? { kind, evaluator, models } : { agent, version, evaluator, measure, action, breaches };
  await recordAudit(tx, ctx, {
    action: "alert.resolved",
    subject: id,
    before,
    after: { reason_digest: digestOfTyped(reason), labels, withdrawn, approved_by },
  });
  await announceAlert(tx, ctx.orgId, "alert.resolved", id);
  return alert;
}

function refuseResolved({ resolution }: AlertView): void {
  if (resolution) throw serviceError("already_resolved", { name: resolution.by.name });
}

export const acknowledgeAlert = defineUseCase({
  summary: "Say that an alert has been seen; it stays open",
  permission: "alerts:acknowledge",
  input: z.strictObject({ id: z.guid(), reason: reasonSchema.optional() }),
  output: alertView,
  run: (ctx, { id, reason = null }) =>
    ctx.db.$transaction(async (tx) => {
      const { count } = await tx.alert.updateMany({
        where: { id, org_id: ctx.orgId, resolved_at: null, acknowledgement: { equals: Prisma.DbNull } },
        data: { acknowledgement: noteBy(ctx, reason) },
      });
      const alert = await loadAlert(tx, ctx, id);
      if (count > 0)
        await recordAudit(tx, ctx, {
          action: "alert.acknowledged",
          subject: id,
          after: { reason_digest: digestOfTyped(reason) },
        });
      return alert;
    }),
});
