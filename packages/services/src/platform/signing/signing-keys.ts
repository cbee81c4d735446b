import type { PublicKey } from "@crivo/core/evidence/keys";
import { z } from "zod";
import type { SigningKey } from "#generated/client";
import { recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { lockGovernance } from "#platform/database/locks";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { toView } from "#platform/use-cases/view";
import { currentSigningKey, generateSigningKey } from "./sign-statement.ts";

const signingKeyView = z.object({
  id: z.string().describe("SHA-256 of the public key in DER. Signatures name it as their `keyid`."),
  algorithm: z.literal("ed25519"),
  public_key: z.string().describe("PEM"),
  created_at: z.iso.datetime(),
  retired_at: z.iso.datetime().nullable(),
});

function toKeyView(key: SigningKey): z.output<typeof signingKeyView> {
  return toView(signingKeyView, { ...key, algorithm: "ed25519" });
}

/** Every key that the organization has had, oldest first, as exports carry them. */
export function readPublicKeys(db: Transaction, orgId: string): Promise<PublicKey[]> {
  return db.signingKey.findMany({
    where: { org_id: orgId },
    select: { id: true, public_key: true },
    orderBy: { generation: "asc" },
  });
}

export const listSigningKeys = defineUseCase({
  summary: "List the public keys that sign decisions and checkpoints, newest first",
  permission: "read",
  input: z.strictObject(pageFields),
  output: pageOf(signingKeyView),
  async run(ctx, input) {
    const where = { org_id: ctx.orgId };
    const keys = await ctx.db.signingKey.findMany({ where, orderBy: { generation: "desc" }, ...rangeOf(input) });
    return toPage(input, keys.map(toKeyView), await ctx.db.signingKey.count({ where }));
  },
});

export const rotateSigningKey = defineUseCase({
  summary: "Sign with a new key from now on. The old private key is destroyed, and its signatures still verify",
  permission: "keys:manage",
  input: z.strictObject({}),
  output: signingKeyView,
  run: (ctx) =>
    ctx.db.$transaction(async (tx) => {
      await lockGovernance(tx, ctx.orgId);
      const old = await currentSigningKey(tx, ctx);
      await tx.signingKey.update({
        where: { id: old.id },
        data: { encrypted_private_key: null, retired_at: ctx.now() },
      });
      const key = await tx.signingKey.create({ data: generateSigningKey(ctx, old.generation + 1) });
      await recordAudit(tx, ctx, {
        action: "signing_key.rotated",
        subject: key.id,
        before: { id: old.id },
        after: { id: key.id },
      });
      return toKeyView(key);
    }),
});
