import { CompiledQuery } from "kysely";
import { actOnDatabase } from "#operate/install/act-on-database";
import { recordAudit } from "#platform/audit/record-audit";
import { kysely } from "#platform/database/kysely";
import { lockNamed } from "#platform/database/locks";
import type { Query } from "#platform/database/with-client";
import { serviceError } from "#platform/errors";
import { keyIdOfCiphertext, type SecretBox } from "#platform/secrets/secret-box";
import { SYSTEM } from "#platform/use-cases/actor";
import { nameFirstFew, reencryptSecrets } from "./stored-secrets.ts";

/**
 * Moves every stored secret to the box's own key, all or none, and gives how many moved. `beforeCommit` is the
 * moment to put that key on disk: everything has been decrypted, and nothing depends on the key yet.
 */
export function rotateSecretKey(databaseUrl: string, box: SecretBox, beforeCommit?: () => void): Promise<number> {
  return actOnDatabase(databaseUrl, ({ db, now }) =>
    db.$transaction(async (tx) => {
      await lockNamed(tx, "secret key");
      const query: Query = async (text, values) =>
        (await kysely(tx).executeQuery(CompiledQuery.raw(text, values))).rows;
      const { reencrypted, unreadable } = await reencryptSecrets(query, box);
      if (unreadable.length > 0) throw serviceError("wrong_secret_key", { secrets: nameFirstFew(unreadable) });
      for (const [orgId, moved] of Map.groupBy(reencrypted, ({ orgId }) => orgId)) {
        const author = { orgId, actor: SYSTEM, now };
        await recordAudit(tx, author, {
          action: "secret_key.rotated",
          subject: box.keyId,
          before: { key_ids: [...new Set(moved.map(({ encrypted }) => keyIdOfCiphertext(encrypted)))] },
          after: { key_ids: [box.keyId], secrets: moved.length },
        });
      }
      beforeCommit?.();
      return reencrypted.length;
    }),
  );
}
