import { scopeSchema } from "@crivo/core/access/permissions";
import { nameSchema } from "@crivo/core/values/text";
import { hint } from "@crivo/core/values/word-issue";
import { z } from "zod";
import type { ApiKey } from "#generated/client";
import { type Author, recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { invalidField, notFound, serviceError } from "#platform/errors";
import { signatureOf, signatureSchema } from "#platform/use-cases/actor";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { toView } from "#platform/use-cases/view";
import { personBehind } from "#records/organizations/person-behind";
import { generateToken, hashToken } from "./tokens.ts";

const newKeySchema = z.strictObject({
  name: nameSchema,
  scopes: z.array(scopeSchema).min(1, hint("issue.no_scope")),
  agents: z.array(nameSchema).max(1000).default([]).describe("Limits the key to these agents."),
  expires_at: z.iso.datetime({ offset: true }).nullish(),
});

const apiKeyView = z.object({
  id: z.string(),
  name: z.string(),
  hint: z.string(),
  scopes: z.array(scopeSchema),
  agents: z.array(z.string()),
  created_by: signatureSchema,
  created_at: z.iso.datetime(),
  expires_at: z.iso.datetime().nullable(),
  last_used_at: z.iso.datetime().nullable(),
  revoked_at: z.iso.datetime().nullable(),
});

export async function storeApiKey(
  tx: Transaction,
  author: Author,
  spec: z.output<typeof newKeySchema>,
  secret: string,
): Promise<ApiKey> {
  const key = await tx.apiKey.create({
    data: {
      ...spec,
      org_id: author.orgId,
      key_hash: hashToken(secret),
      hint: secret.slice(-4),
      created_by: signatureOf(author.actor),
    },
  });
  await recordAudit(tx, author, { action: "api_key.created", subject: key.id, after: spec });
  return key;
}

export const createApiKey = defineUseCase({
  summary: "Create an API key; the answer is the only time that it is shown",
  permission: "keys:manage",
  input: newKeySchema,
  output: apiKeyView.extend({ key: z.string() }),
  async run(ctx, spec) {
    if (spec.agents.length > 0 && spec.scopes.some((scope) => scope === "configure" || scope === "admin")) {
      throw invalidField("agents", "issue.limited_key");
    }
    if (spec.expires_at && new Date(spec.expires_at) <= ctx.now()) throw invalidField("expires_at", "issue.future");
    // Whoever holds the account today could keep the key, which would count as the person who is confirmed later.
    if (ctx.actor.user_id && !(await personBehind(ctx.db, ctx.orgId, ctx.actor))) {
      throw serviceError("second_person_needed.keys");
    }
    const secret = `crivo_${generateToken()}`;
    const key = await ctx.db.$transaction((tx) => storeApiKey(tx, ctx, spec, secret));
    return { ...toView(apiKeyView, key), key: secret };
  },
});

export const listApiKeys = defineUseCase({
  summary: "List API keys",
  permission: "keys:manage",
  input: z.strictObject(pageFields),
  output: pageOf(apiKeyView),
  async run({ db, orgId }, input) {
    const where = { org_id: orgId };
    const keys = await db.apiKey.findMany({ where, orderBy: { id: "desc" }, ...rangeOf(input) });
    const views = keys.map((key) => toView(apiKeyView, key));
    return toPage(input, views, await db.apiKey.count({ where }));
  },
});

export const revokeApiKey = defineUseCase({
  summary: "Revoke an API key",
  permission: "keys:manage",
  input: z.strictObject({ id: z.guid() }),
  output: apiKeyView,
  run: (ctx, { id }) =>
    ctx.db.$transaction(async (tx) => {
      const where = { id, org_id: ctx.orgId };
      const { count } = await tx.apiKey.updateMany({
        where: { ...where, revoked_at: null },
        data: { revoked_at: ctx.now() },
      });
      const key = await tx.apiKey.findUnique({ where });
      if (!key) throw notFound("api_key", id);
      if (count > 0) await recordAudit(tx, ctx, { action: "api_key.revoked", subject: id, before: { name: key.name } });
      return toView(apiKeyView, key);
    }),
});
