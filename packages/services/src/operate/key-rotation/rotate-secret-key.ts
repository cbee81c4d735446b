import { CompiledQuery } from "kysely";
import { pino } from "pino";
import { recordAudit } from "#platform/audit/record-audit";
import { connectDatabase } from "#platform/database/connect";
import { kysely } from "#platform/database/kysely";
import { lockNamed } from "#platform/database/locks";
import type { Query } from "#platform/database/with-client";
import { serviceError } from "#platform/errors";
import { keyIdOfCiphertext, type SecretBox } from "#platform/secrets/secret-box";
import { SYSTEM } from "#platform/use-cases/actor";
import { reencryptSecrets } from "./reencrypt-secrets.ts";
import { nameFirstFew } from "./stored-secrets.ts";

/**
 * Moves every stored secret to the box's own key, all or none, and gives how many moved. `beforeCommit` is the
 * moment to put that key on disk: everything has been decrypted, and nothing depends on the key yet.
 */
export async function rotateSecretKey(databaseUrl: string, box: SecretBox, beforeCommit?: () => void): Promise<number> {
  const db = connectDatabase(databaseUrl, pino({ level: "silent" }));
  try {
    return await db.$transaction(async (tx) => {
      await lockNamed(tx, "secret key");
      const query: Query = async (text, values) =>
        (await kysely(tx).executeQuery(CompiledQuery.raw(text, values))).rows;
      const { reencrypted, unreadable } = await reencryptSecrets(query, box);
      if (unreadable.length > 0) throw serviceError("wrong_secret_key", { secrets: nameFirstFew(unreadable) });
      for (const [orgId, moved] of Map.groupBy(reencrypted, ({ orgId }) => orgId)) {
        await recordAudit(
          tx,
          { orgId, actor: SYSTEM, now: () => new Date() },
          {
            action: "secret_key.rotated",
            subject: box.keyId,
            before: { key_ids: [...new Set(moved.map(({ encrypted }) => keyIdOfCiphertext(encrypted)))] },
            after: { key_ids: [box.keyId], secrets: moved.length },
          },
        );
      }
      beforeCommit?.();
      return reencrypted.length;
    });
  } finally {
    await db.$disconnect();
  }
}
