import { generateKeyPairSync } from "node:crypto";
import { type Envelope, signEnvelope } from "@crivo/core/evidence/envelope";
import { keyIdOf } from "@crivo/core/evidence/keys";
import type { Statement } from "@crivo/core/evidence/statement";
import type { SigningKey } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { serviceError } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";

/** Signs with the organization's current key. That costs one query, and takes no lock once there is a key. */
export async function signStatement(tx: Transaction, signer: Signer, statement: Statement): Promise<Envelope> {
  const key = await currentSigningKey(tx, signer);
  const privateKey =
    key.encrypted_private_key && signer.secrets.decrypt(key.encrypted_private_key, signingKeyBinding(key));
  if (!privateKey) throw serviceError("signing_key_unreadable");
  return signEnvelope(statement, { id: key.id, privateKey });
}

/** The first key is made on first use. Of two that are made at once, the unique generation keeps one. */
export async function currentSigningKey(tx: Transaction, signer: Signer): Promise<SigningKey> {
  const latest = { where: { org_id: signer.orgId }, orderBy: { generation: "desc" } } as const;
  const key = await tx.signingKey.findFirst(latest);
  if (key) return key;
  await tx.signingKey.createMany({ data: generateSigningKey(signer, 1), skipDuplicates: true });
  return tx.signingKey.findFirstOrThrow(latest);
}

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
