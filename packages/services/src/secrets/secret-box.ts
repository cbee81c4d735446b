import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";

/** `binding` is authenticated with the secret: what was sealed for one use can't be opened for another. */
export type SecretBox = {
  seal(secret: string, binding: string): string;
  /** Undefined if it was sealed under another key or binding, or has been altered. */
  open(sealed: string, binding: string): string | undefined;
};

/** AES-256-GCM. A sealed secret is `v1.<key id>.<nonce>.<tag>.<ciphertext>`; the id says which key it needs. */
export function createSecretBox(secretKey: string): SecretBox {
  const derive = (purpose: string, bytes: number): Buffer =>
    Buffer.from(hkdfSync("sha256", secretKey, "crivo", purpose, bytes));
  const key = derive("secrets", 32);
  const keyId = derive("key id", 4).toString("hex");

  return {
    seal(secret, binding) {
      const nonce = randomBytes(12);
      const cipher = createCipheriv("aes-256-gcm", key, nonce).setAAD(Buffer.from(binding));
      const ciphertext = Buffer.concat([cipher.update(secret, "utf8"), cipher.final()]);
      return ["v1", keyId, ...[nonce, cipher.getAuthTag(), ciphertext].map((part) => part.toString("base64url"))].join(
        ".",
      );
    },
    open(sealed, binding) {
      const [nonce, tag, ciphertext] = sealed
        .split(".")
        .slice(2)
        .map((part) => Buffer.from(part, "base64url"));
      if (!nonce || !tag || !ciphertext) return undefined;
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
