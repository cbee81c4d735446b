import { generateKeyPairSync } from "node:crypto";
import { keyIdOf } from "@crivo/core/evidence/keys";
import type { SigningKey } from "#generated/client";
import type { Context } from "#platform/use-cases/context";

/** A `Context` is one. */
export type Signer = Pick<Context, "orgId" | "secrets" | "now">;

/** What a private key is bound to, so that no edit in the database can make it sign for another organization. */
export function signingKeyBinding({ org_id, id }: Pick<SigningKey, "org_id" | "id">): string {
  return `signing key ${org_id} ${id}`;
}

export function generateSigningKey({ orgId, secrets, now }: Signer, generation: number): SigningKey {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519", {
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
  });
  const names = { id: keyIdOf(publicKey) as string, org_id: orgId };
  return {
    ...names,
    generation,
    public_key: publicKey,
    encrypted_private_key: secrets.encrypt(privateKey, signingKeyBinding(names)),
    created_at: now(),
    retired_at: null,
  };
}
