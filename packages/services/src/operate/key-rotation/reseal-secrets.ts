import type { Query } from "#platform/database/with-client";
import { keyIdOfSealed, type SecretBox } from "#platform/secrets/secret-box";
import { readStoredSecrets, type StoredSecret } from "./stored-secrets.ts";

/** Seals every stored secret under the box's own key. Call it in a transaction: it locks the rows that it reads. */
export async function resealSecrets(
  query: Query,
  box: SecretBox,
): Promise<{ resealed: StoredSecret[]; unreadable: string[] }> {
  const resealed: StoredSecret[] = [];
  const unreadable: string[] = [];
  for (const stored of await readStoredSecrets(query, "FOR NO KEY UPDATE")) {
    const { table, column, id, sealed, binding, label } = stored;
    const secret = box.open(sealed, binding);
    if (secret === undefined) {
      unreadable.push(label);
    } else if (keyIdOfSealed(sealed) !== box.keyId) {
      await query(`UPDATE ${table} SET ${column} = $1 WHERE id::text = $2`, [box.seal(secret, binding), id]);
      resealed.push(stored);
    }
  }
  return { resealed, unreadable };
}
