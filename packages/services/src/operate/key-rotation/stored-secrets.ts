import { baseUrlOf, providerSettingsSchema } from "@crivo/core/providers/provider";
import { z } from "zod";
import type { Query } from "#platform/database/with-client";
import { keyIdOfCiphertext, type SecretBox } from "#platform/secrets/secret-box";
import { signingKeyBinding } from "#platform/signing/sign-statement";
import { partBinding } from "#platform/webhooks/webhook-secrets";
import { providerKeyBinding } from "#records/providers/provider-key";

const holderRow = z.object({
  id: z.string(),
  org_id: z.string(),
  name: z.string().optional(),
  settings: z.unknown().optional(),
  after: z.looseObject({}).optional(),
});
type Row = z.output<typeof holderRow>;

type EncryptedColumn = { table: string; column: string; what: string; inUse?: string; bindingOf(row: Row): string };

export type StoredSecret = Pick<EncryptedColumn, "table" | "column"> & {
  id: string;
  orgId: string;
  /** For people, such as `the key of provider "main"`. */
  label: string;
  encrypted: string;
  binding: string;
};

/** Everything that the database holds under the secret key. Rotation, backups and `crivo doctor` go by this list. */
export const ENCRYPTED_COLUMNS: EncryptedColumn[] = [
  {
    table: "providers",
    column: "encrypted_api_key",
    what: "the key of provider",
    bindingOf: (row) => providerKeyBinding(row.org_id, baseUrlOf(providerSettingsSchema.parse(row.settings))),
  },
  {
    table: "change_requests",
    column: "encrypted_api_key",
    what: "the key that waits for approval for provider",
    bindingOf: ({ org_id, after: { api_key: _, ...settings } = {} }) =>
      providerKeyBinding(org_id, baseUrlOf(providerSettingsSchema.parse(settings))),
  },
  { table: "signing_keys", column: "encrypted_private_key", what: "the signing key", bindingOf: signingKeyBinding },
  {
    table: "webhooks",
    column: "encrypted_url",
    what: "the URL of webhook",
    bindingOf: ({ id }) => partBinding(id, "url"),
  },
  {
    table: "webhooks",
    column: "encrypted_secret",
    what: "the secret of webhook",
    bindingOf: ({ id }) => partBinding(id, "secret"),
  },
  {
    table: "webhooks",
    column: "encrypted_previous_secret",
    what: "the former secret of webhook",
    inUse: "previous_secret_until > now()",
    bindingOf: ({ id }) => partBinding(id, "secret"),
  },
];

/** Across organizations. A database that awaits migrations may lack a column, or have it under its former name. */
export async function readStoredSecrets(query: Query, lock: "" | "FOR NO KEY UPDATE" = ""): Promise<StoredSecret[]> {
  const secrets: StoredSecret[] = [];
  for (const { table, column: name, what, inUse = "true", bindingOf } of ENCRYPTED_COLUMNS) {
    const [found] = await query(
      "SELECT attname::text AS column FROM pg_attribute WHERE attrelid = to_regclass($1) AND attname::text IN ($2, $3)",
      [table, name, name.replace("encrypted_", "sealed_")],
    );
    if (!found) continue;
    const { column } = z.object({ column: z.string() }).parse(found);
    const rows = await query(
      `SELECT to_jsonb(t) AS row, ${column} AS encrypted FROM ${table} t WHERE ${column} <> '' AND ${inUse} ORDER BY id ${lock}`,
    );
    for (const { row, encrypted } of z.array(z.object({ row: holderRow, encrypted: z.string() })).parse(rows)) {
      const label = `${what} "${row.name ?? row.id.slice(0, 12)}"`;
      secrets.push({ table, column, id: row.id, orgId: row.org_id, label, encrypted, binding: bindingOf(row) });
    }
  }
  return secrets;
}

export function nameFirstFew(labels: string[]): string {
  return labels.slice(0, 5).join(", ") + (labels.length > 5 ? `, and ${labels.length - 5} more` : "");
}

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
