import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";

/** `binding` is authenticated with the secret: what was encrypted for one use can't be decrypted for another. */
export type SecretBox = {
  /** The id of the key that encrypts. */
  keyId: string;
  encrypt(secret: string, binding: string): string;
  /** Undefined if it was encrypted under another key or binding, or has been altered. */
  decrypt(encrypted: string, binding: string): string | undefined;
};

function derive(secretKey: string, purpose: string, bytes: number): Buffer {
  return Buffer.from(hkdfSync("sha256", secretKey, "crivo", purpose, bytes));
}

/** Names a key without giving it away. */
export function idOfKey(secretKey: string): string {
  return derive(secretKey, "key id", 4).toString("hex");
}

export function keyIdOfCiphertext(encrypted: string): string {
  return encrypted.split(".")[1] ?? "";
}

/**
 * AES-256-GCM. An encrypted secret is `v1.<key id>.<nonce>.<tag>.<ciphertext>`; the id says which key it needs.
 * `fallbackKeys` only decrypt, which lets processes change keys one at a time.
 */
export function createSecretBox(secretKey: string, fallbackKeys: readonly string[] = []): SecretBox {
  const keyId = idOfKey(secretKey);
  const keys = new Map([...fallbackKeys, secretKey].map((one) => [idOfKey(one), derive(one, "secrets", 32)]));
  const encryptionKey = derive(secretKey, "secrets", 32);

  return {
    keyId,
    encrypt(secret, binding) {
      const nonce = randomBytes(12);
      const cipher = createCipheriv("aes-256-gcm", encryptionKey, nonce).setAAD(Buffer.from(binding));
      const ciphertext = Buffer.concat([cipher.update(secret, "utf8"), cipher.final()]);
      return ["v1", keyId, ...[nonce, cipher.getAuthTag(), ciphertext].map((part) => part.toString("base64url"))].join(
        ".",
      );
    },
    decrypt(encrypted, binding) {
      const key = keys.get(keyIdOfCiphertext(encrypted));
      const [nonce, tag, ciphertext] = encrypted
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
