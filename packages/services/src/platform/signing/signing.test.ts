import { verifyEnvelope } from "@crivo/core/evidence/envelope";
import { makeStatement } from "@crivo/core/evidence/statement";
import { expect, test } from "vitest";
import { listAuditEntries } from "#evidence/audit-log/list-audit-entries";
import { createSecretBox } from "#platform/secrets/secret-box";
import { useTestInstall } from "#testing/test-install";
import { signStatement } from "./sign-statement.ts";
import { listSigningKeys, readPublicKeys, rotateSigningKey } from "./signing-keys.ts";

const { services, newOrg } = await useTestInstall();
const statement = makeStatement([{ name: "a", digest: { sha256: "0".repeat(64) } }], "urn:crivo:test:v1", {});
const sign = (signer) => services.db.$transaction((tx) => signStatement(tx, signer, statement));

test("makes one key, stored encrypted, however many sign first", async () => {
  const { admin, orgId } = await newOrg();
  const envelopes = await Promise.all(Array.from({ length: 6 }, () => sign(admin)));

  const keys = await services.db.signingKey.findMany({ where: { org_id: orgId } });
  expect(keys).toHaveLength(1);
  expect(JSON.stringify(keys)).not.toContain("PRIVATE KEY");
  for (const envelope of envelopes) expect(verifyEnvelope(envelope, keys)).toMatchObject({ ok: true, statement });
});

test("rotation is audited, destroys the old private key and leaves its signatures good", async () => {
  const { admin, orgId } = await newOrg();
  const before = await sign(admin);
  const { id } = await rotateSigningKey(admin, {});
  const after = await sign(admin);

  const keys = await readPublicKeys(services.db, orgId);
  const old = keys[0].id;
  expect([before, after].map((envelope) => verifyEnvelope(envelope, keys).keyId)).toEqual([old, id]);
  expect((await listSigningKeys(admin, {})).data).toMatchObject([
    { id, retired_at: null },
    { id: old, retired_at: expect.any(String) },
  ]);
  expect(await services.db.signingKey.findUnique({ where: { id: old } })).toMatchObject({
    encrypted_private_key: null,
  });
  expect((await listAuditEntries(admin, { subject_kind: "signing_key" })).data).toMatchObject([
    { action: "signing_key.rotated", before: { id: old }, after: { id } },
  ]);
});

test("says so when the install's secret no longer opens the key, and rotation repairs it", async () => {
  const { admin } = await newOrg();
  await sign(admin);
  const changed = { ...admin, secrets: createSecretBox("another-secret-for-tests-only") };

  await expect(sign(changed)).rejects.toMatchObject({ code: "signing_key_unreadable" });
  const { id } = await rotateSigningKey(changed, {});
  expect((await sign(changed)).signatures[0].keyid).toBe(id);
});
