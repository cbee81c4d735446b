import type { Query } from "#platform/database/with-client";
import { keyIdOfCiphertext, type SecretBox } from "#platform/secrets/secret-box";
import { readStoredSecrets, type StoredSecret } from "./stored-secrets.ts";

/** Encrypts every stored secret under the box's own key. Call it in a transaction: it locks the rows that it reads. */
export async function reencryptSecrets(
  query: Query,
  box: SecretBox,
): Promise<{ reencrypted: StoredSecret[]; unreadable: string[] }> {
  const reencrypted: StoredSecret[] = [];
  const unreadable: string[] = [];
  for (const stored of await readStoredSecrets(query, "FOR NO KEY UPDATE")) {
    const { table, column, id, encrypted, binding, label } = stored;
    const secret = box.decrypt(encrypted, binding);
    if (secret === undefined) {
      unreadable.push(label);
    } else if (keyIdOfCiphertext(encrypted) !== box.keyId) {
      await query(`UPDATE ${table} SET ${column} = $1 WHERE id::text = $2`, [box.encrypt(secret, binding), id]);
      reencrypted.push(stored);
    }
  }
  return { reencrypted, unreadable };
}
