import { createHmac, randomBytes } from "node:crypto";
import type { SecretBox } from "#platform/secrets/secret-box";

const PREFIX = "whsec_";

export function makeSigningSecret(): string {
  return PREFIX + randomBytes(32).toString("base64");
}

type Part = "url" | "secret";

export function partBinding(webhookId: string, part: Part): string {
  return `webhook ${webhookId} ${part}`;
}

export function encryptPart(box: SecretBox, webhookId: string, part: Part, value: string): string {
  return box.encrypt(value, partBinding(webhookId, part));
}

export function decryptPart(box: SecretBox, webhookId: string, part: Part, encrypted: string): string | undefined {
  return box.decrypt(encrypted, partBinding(webhookId, part));
}

/** The headers of Standard Webhooks 1.0, with one signature for each secret. */
export function signatureHeaders(secrets: string[], id: string, now: Date, body: string): Record<string, string> {
  const timestamp = String(Math.floor(now.getTime() / 1000));
  const sign = (secret: string): string =>
    createHmac("sha256", Buffer.from(secret.slice(PREFIX.length), "base64"))
      .update(`${id}.${timestamp}.${body}`)
      .digest("base64");
  return {
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": secrets.map((secret) => `v1,${sign(secret)}`).join(" "),
  };
}
