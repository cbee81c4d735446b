import { type Envelope, signEnvelope } from "@crivo/core/evidence/envelope";
import type { Statement } from "@crivo/core/evidence/statement";
import type { SigningKey } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { serviceError } from "#platform/errors";
import { generateSigningKey, type Signer, signingKeyBinding } from "./private-key.ts";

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
