import { HOUR_MS } from "@crivo/core/time/durations";
import { nameSchema, textUpTo } from "@crivo/core/values/text";
import { hint } from "@crivo/core/values/word-issue";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import type { Webhook } from "#generated/client";
import { recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { lockNamed } from "#platform/database/locks";
import { invalidField, serviceError } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { baseField, refuseConflicts } from "#platform/use-cases/edit-conflicts";
import { defineUseCase } from "#platform/use-cases/use-case";
import { subscriptionSchema } from "./events.ts";
import { loadWebhook, toWebhookView, visibleWebhooks, webhookView, withLastDelivery } from "./read-webhooks.ts";
import { encryptPart, makeSigningSecret } from "./webhook-secrets.ts";
import { formatSchema } from "./write-message.ts";

const MAX_WEBHOOKS = 50;

const urlSchema = textUpTo(2000)
  .trim()
  .refine((text) => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text), hint("issue.url"))
  .refine((text) => !URL.parse(text)?.username && !URL.parse(text)?.password, hint("issue.url_password"));

const fields = z.strictObject({
  name: nameSchema,
  url: urlSchema,
  format: formatSchema,
  events: z
    .array(subscriptionSchema)
    .min(1, hint("issue.no_event"))
    .transform((events) => subscriptionSchema.options.filter((event) => events.includes(event))),
  enabled: z.boolean(),
});

const withSecretView = webhookView.extend({ secret: z.string().describe("The signing secret. It is shown only now.") });

function toAudited({ id, name, origin, format, events, enabled }: Webhook): object {
  return { id, name, origin, format, events, enabled };
}

function storeUrl(ctx: Context, id: string, url: string): Pick<Webhook, "origin" | "encrypted_url"> {
  return { origin: new URL(url).origin, encrypted_url: encryptPart(ctx.secrets, id, "url", url) };
}

function editWebhooks<T>(ctx: Context, edit: (tx: Transaction) => Promise<T>): Promise<T> {
  return ctx.db.$transaction(async (tx) => {
    await lockNamed(tx, `webhooks:${ctx.orgId}`);
    return edit(tx);
  });
}

async function refuseTakenName(tx: Transaction, ctx: Context, name: string): Promise<void> {
  const taken = await tx.webhook.count({ where: { ...visibleWebhooks(ctx), name, removed_at: null } });
  if (taken > 0) throw invalidField("name", "issue.webhook_taken");
}

async function cancelPending(tx: Transaction, webhook_id: string): Promise<void> {
  const data = { status: "cancelled", next_attempt_at: null };
  await tx.webhookDelivery.updateMany({ where: { webhook_id, status: "pending" }, data });
}

export const createWebhook = defineUseCase({
  summary: "Add a webhook; its signing secret is returned only now",
  permission: "webhooks:manage",
  input: fields.extend({ format: formatSchema.default("json"), enabled: z.boolean().default(true) }),
  output: withSecretView,
  run: (ctx, { url, ...settings }) =>
    editWebhooks(ctx, async (tx) => {
      await refuseTakenName(tx, ctx, settings.name);
      if ((await tx.webhook.count({ where: { org_id: ctx.orgId, removed_at: null } })) >= MAX_WEBHOOKS) {
        throw serviceError("too_many_webhooks", { most: MAX_WEBHOOKS });
      }
      const [id, secret] = [uuid(), makeSigningSecret()];
      const encrypted = { ...storeUrl(ctx, id, url), encrypted_secret: encryptPart(ctx.secrets, id, "secret", secret) };
      const webhook = await tx.webhook.create({
        data: { id, org_id: ctx.orgId, ...settings, ...encrypted, created_at: ctx.now() },
      });
      await recordAudit(tx, ctx, { action: "webhook.created", subject: webhook.name, after: toAudited(webhook) });
      return { ...toWebhookView({ ...webhook, deliveries: [] }), secret };
    }),
});

export const updateWebhook = defineUseCase({
  summary: "Change a webhook; fields left out stay as they are. Disabling it cancels its pending deliveries",
  permission: "webhooks:manage",
  input: fields.partial().extend({ id: z.guid(), ...baseField }),
  output: webhookView,
  run: (ctx, { id, base, url, ...settings }) =>
    editWebhooks(ctx, async (tx) => {
      const before = await loadWebhook(tx, ctx, id);
      // Of a URL, only the origin is ever given back.
      refuseConflicts(base, before, { ...settings, origin: url && new URL(url).origin });
      if (settings.name && settings.name !== before.name) await refuseTakenName(tx, ctx, settings.name);
      if (before.enabled && settings.enabled === false) await cancelPending(tx, id);
      const after = await tx.webhook.update({
        where: { id },
        data: { ...settings, ...(url && storeUrl(ctx, before.id, url)) },
        include: withLastDelivery,
      });
      await recordAudit(tx, ctx, {
        action: "webhook.updated",
        subject: after.name,
        before: toAudited(before),
        after: { ...toAudited(after), ...(url && { url: "new" }) },
      });
      return toWebhookView(after);
    }),
});

export const rotateWebhookSecret = defineUseCase({
  summary: "Give a webhook a new signing secret, which is returned only now",
  permission: "webhooks:manage",
  input: z.strictObject({
    id: z.guid(),
    overlap_hours: z.int().min(0).max(168).default(24).describe("For how long the former secret signs too."),
  }),
  output: withSecretView,
  run: (ctx, { id, overlap_hours }) =>
    editWebhooks(ctx, async (tx) => {
      const webhook = await loadWebhook(tx, ctx, id);
      const secret = makeSigningSecret();
      await tx.webhook.update({
        where: { id },
        data: {
          encrypted_secret: encryptPart(ctx.secrets, webhook.id, "secret", secret),
          encrypted_previous_secret: overlap_hours > 0 ? webhook.encrypted_secret : null,
          previous_secret_until: new Date(ctx.now().getTime() + overlap_hours * HOUR_MS),
        },
      });
      const after = { id: webhook.id, overlap_hours };
      await recordAudit(tx, ctx, { action: "webhook.secret_rotated", subject: webhook.name, after });
      return { ...toWebhookView(webhook), secret };
    }),
});

export const removeWebhook = defineUseCase({
  summary: "Remove a webhook and forget its URL and secret; its deliveries stay in the log",
  permission: "webhooks:manage",
  input: z.strictObject({ id: z.guid() }),
  output: z.object({ id: z.string() }),
  run: (ctx, { id }) =>
    editWebhooks(ctx, async (tx) => {
      const webhook = await loadWebhook(tx, ctx, id);
      await cancelPending(tx, id);
      await tx.webhook.update({
        where: { id },
        data: {
          removed_at: ctx.now(),
          enabled: false,
          encrypted_url: "",
          encrypted_secret: "",
          encrypted_previous_secret: null,
        },
      });
      await recordAudit(tx, ctx, { action: "webhook.removed", subject: webhook.name, before: toAudited(webhook) });
      return { id: webhook.id };
    }),
});
