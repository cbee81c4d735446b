import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { makeFolder, runCli } from "../testing/run-cli.ts";
import { makeRecoveryLink } from "./operate-accounts.ts";

const { services, databaseUrl, newOrg } = await useTestInstall();
await services.db.user.create({ data: { email: "admin@example.com", name: "Test admin" } });

test("with DATABASE_URL, only the link goes to standard output", async () => {
  const env = { DATABASE_URL: databaseUrl, CRIVO_PUBLIC_URL: "https://crivo.example.com/" };
  expect(await runCli(["recover", "admin@example.com"], env)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^https:\/\/crivo\.example\.com\/recover\/[\w-]{43}\n$/),
  });
});

test("an unknown address and a server that is not running are each named", async () => {
  const running = makeFolder({ "database-url": databaseUrl });
  await expect(makeRecoveryLink({ CRIVO_DATA_DIR: running }, "nobody@example.com")).rejects.toThrow(
    "There is no account",
  );
  await expect(makeRecoveryLink({ CRIVO_DATA_DIR: makeFolder() }, "admin@example.com")).rejects.toThrow(
    "is not running",
  );
});

test("the operator confirms a member who waits, once", async () => {
  const where = { org_id: (await newOrg()).orgId };
  await services.db.membership.updateMany({ where, data: { unconfirmed_at: new Date() } });
  const { email } = await services.db.user.findFirstOrThrow({ where: { memberships: { some: where } } });
  const confirm = () => runCli(["confirm", email], { DATABASE_URL: databaseUrl });
  expect(await confirm()).toMatchObject({ code: 0, stdout: expect.stringContaining("is confirmed") });
  expect(await confirm()).toMatchObject({ code: 3, stderr: expect.stringContaining("waits to be confirmed") });
});
