import { nameFirstFew, readStoredSecrets } from "#operate/key-rotation/stored-secrets";
import type { Query } from "#platform/database/with-client";
import { createSecretBox, keyIdOfCiphertext } from "#platform/secrets/secret-box";
import { type Finding, failed, ok, unknown, warning } from "./finding.ts";

export type Keys = {
  /** Undefined until the data folder has one. */
  key: string | undefined;
  fallback: string | undefined;
  /** The variable or the file that holds the key. */
  source: string;
};

export async function checkSecretKey(query: Query, { key, fallback, source }: Keys): Promise<Finding> {
  if (!key)
    return failed(`There is no ${source}.`, "Put that file back, or set CRIVO_SECRET_KEY as the server has it.");
  if ((await query("SELECT 1 WHERE to_regclass('providers') IS NOT NULL")).length === 0) {
    return unknown("The database has none of Crivo's tables.", "Check that it is the right one.");
  }
  const box = createSecretBox(key, fallback ? [fallback] : []);
  const secrets = await readStoredSecrets(query);
  const unreadable = secrets.filter(({ encrypted, binding }) => box.decrypt(encrypted, binding) === undefined);
  if (unreadable.length > 0) {
    const ids = [...new Set(unreadable.map(({ encrypted }) => keyIdOfCiphertext(encrypted)))].join(", ");
    return failed(
      `${source} (id ${box.keyId}) does not open ${nameFirstFew(unreadable.map(({ label }) => label))}.`,
      `Use the key that encrypted them (id ${ids}). If it is lost, give the providers' keys and the webhooks' URLs again, and rotate the webhooks' secrets and the signing key.`,
    );
  }
  const behind = secrets.filter(({ encrypted }) => keyIdOfCiphertext(encrypted) !== box.keyId).length;
  if (behind > 0) {
    return warning(
      `${behind} of ${secrets.length} stored secrets still need the fallback key.`,
      "Run `crivo secret-key rotate` before removing that key.",
    );
  }
  return ok(`${source} (id ${box.keyId}) opens every stored secret (${secrets.length}).`);
}
