import { reasonSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { noteBy } from "../access/actor.ts";
import { recordAudit } from "../audit/record-audit.ts";
import { conflict } from "../errors.ts";
import { Prisma } from "../generated/client.ts";
import { defineUseCase } from "../use-case.ts";
import { announceAlert } from "./announce-alert.ts";
import { alertView, loadAlert } from "./read-alerts.ts";

export const resolveAlert = defineUseCase({
  summary: "End an alert, with a reason; nothing else ends one",
  permission: "alerts:resolve",
  input: z.strictObject({ id: z.guid(), reason: reasonSchema }),
  output: alertView,
  run: (ctx, { id, reason }) =>
    ctx.db.$transaction(async (tx) => {
      const { count } = await tx.alert.updateMany({
        where: { id, org_id: ctx.orgId, resolved_at: null },
        data: { resolved_at: ctx.now(), resolution: noteBy(ctx, reason) },
      });
      const alert = await loadAlert(tx, ctx, id);
      if (count === 0)
        throw conflict("already_resolved", `${alert.resolution?.by.name} has already resolved this alert.`);
      const { kind, agent, version, evaluator, measure, action, breaches, models } = alert;
      const before =
        kind === "model_change"
          ? { kind, evaluator, models }
          : { agent, version, evaluator, measure, action, breaches };
      await recordAudit(tx, ctx, { action: "alert.resolved", subject: id, before, after: { reason } });
      await announceAlert(tx, ctx.orgId, "alert.resolved", id);
      return alert;
    }),
});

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
      if (count > 0) await recordAudit(tx, ctx, { action: "alert.acknowledged", subject: id, after: { reason } });
      return alert;
    }),
});
