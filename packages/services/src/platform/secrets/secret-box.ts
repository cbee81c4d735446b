import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";

/** `binding` is authenticated with the secret: what was sealed for one use can't be opened for another. */
export type SecretBox = {
  /** The id of the key that seals. */
  keyId: string;
  seal(secret: string, binding: string): string;
  /** Undefined if it was sealed under another key or binding, or has been altered. */
  open(sealed: string, binding: string): string | undefined;
};

function derive(secretKey: string, purpose: string, bytes: number): Buffer {
  return Buffer.from(hkdfSync("sha256", secretKey, "crivo", purpose, bytes));
}

/** Names a key without giving it away. */
export function idOfKey(secretKey: string): string {
  return derive(secretKey, "key id", 4).toString("hex");
}

export function keyIdOfSealed(sealed: string): string {
  return sealed.split(".")[1] ?? "";
}

/**
 * AES-256-GCM. A sealed secret is `v1.<key id>.<nonce>.<tag>.<ciphertext>`; the id says which key it needs.
 * `fallbackKeys` only open, which lets processes change keys one at a time.
 */
export function createSecretBox(secretKey: string, fallbackKeys: readonly string[] = []): SecretBox {
  const keyId = idOfKey(secretKey);
  const keys = new Map([...fallbackKeys, secretKey].map((one) => [idOfKey(one), derive(one, "secrets", 32)]));
  const sealingKey = derive(secretKey, "secrets", 32);

  return {
    keyId,
    seal(secret, binding) {
      const nonce = randomBytes(12);
      const cipher = createCipheriv("aes-256-gcm", sealingKey, nonce).setAAD(Buffer.from(binding));
      const ciphertext = Buffer.concat([cipher.update(secret, "utf8"), cipher.final()]);
      return ["v1", keyId, ...[nonce, cipher.getAuthTag(), ciphertext].map((part) => part.toString("base64url"))].join(
        ".",
      );
    },
    open(sealed, binding) {
      const key = keys.get(keyIdOfSealed(sealed));
      const [nonce, tag, ciphertext] = sealed
        .split(".")
        .slice(2)
        .map((part) => Buffer.from(part, "base64url"));
      if (!key || !nonce || !tag || !ciphertext) return undefined;
      try {
        const decipher = createDecipheriv("aes-256-gcm", key, nonce, { authTagLength: 16 });
        decipher.setAAD(Buffer.from(binding)).setAuthTag(tag);
        return Buffer.concat([decipher.update(ciphertext), decipher.final()]).toString("utf8");
      } catch {
        return undefined;
      }
    },
  };
}
