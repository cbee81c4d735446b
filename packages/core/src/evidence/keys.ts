import { createPublicKey, hash } from "node:crypto";
import { z } from "zod";
import { hint } from "../values/word-issue.ts";
import { sha256Schema } from "./statement.ts";

/** SHA-256 of the key's DER form (SubjectPublicKeyInfo). Undefined unless `pem` is an Ed25519 key. */
export function keyIdOf(pem: string): string | undefined {
  try {
    const key = createPublicKey(pem);
    return key.asymmetricKeyType === "ed25519"
      ? hash("sha256", key.export({ type: "spki", format: "der" }))
      : undefined;
  } catch {
    return undefined;
  }
}

/** A key as files carry it. Its id is checked against the key itself, so pinning an id pins the key. */
export const publicKeySchema = z
  .object({ id: sha256Schema, public_key: z.string() })
  .refine(({ id, public_key }) => keyIdOf(public_key) === id, {
    path: ["public_key"],
    message: hint("envelope.wrong_key"),
  });
export type PublicKey = z.output<typeof publicKeySchema>;
