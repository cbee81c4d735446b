import { createAccountLink } from "#governance/access/account-links";
import { storeApiKey } from "#governance/access/api-keys";
import { createOrganization } from "#governance/access/organizations";
import { lockMembers } from "#platform/database/locks";
import { migrate } from "#platform/database/migrate";
import { migrateQueues, type QueueLocation } from "#platform/queue/backend";
import { SYSTEM } from "#platform/use-cases/actor";
import { actOnDatabase } from "./act-on-database.ts";

export type Preparation = QueueLocation & {
  migrationsDir: string;
  bootstrapApiKey?: string | undefined;
  bootstrapOrganization?: string | undefined;
};

/**
 * Brings a database up to date. While nobody has an account it also gives the token of a set-up link, which only
 * whoever started the process sees: a stranger who finds the port first can't claim the install.
 */
export async function prepareDatabase(options: Preparation): Promise<{ setupToken: string | null }> {
  const { databaseUrl, bootstrapApiKey, bootstrapOrganization } = options;
  if (bootstrapApiKey && !/^[\x21-\x7e]{32,512}$/.test(bootstrapApiKey)) {
    throw new Error("CRIVO_BOOTSTRAP_API_KEY must have 32 characters or more, in ASCII and without spaces.");
  }
  await migrate(databaseUrl, options.migrationsDir);
  await migrateQueues(options);

  return actOnDatabase(databaseUrl, ({ db, now }) =>
    db.$transaction(async (tx) => {
      await lockMembers(tx);
      if (bootstrapApiKey && (await tx.organization.count()) === 0) {
        const orgId = await createOrganization(tx, { actor: SYSTEM, now }, bootstrapOrganization || "Default");
        const key = { name: "bootstrap", scopes: ["admin" as const], agents: [] };
        await storeApiKey(tx, { orgId, actor: SYSTEM, now }, key, bootstrapApiKey);
      }
      if ((await tx.user.count()) > 0) return { setupToken: null };
      return { setupToken: (await createAccountLink(tx, { actor: SYSTEM, now }, { kind: "setup" })).token };
    }),
  );
}
