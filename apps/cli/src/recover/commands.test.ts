import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { makeFolder, runCli } from "../testing/run-cli.ts";
import { makeRecoveryLink } from "./make-recovery-link.ts";

const { services, databaseUrl } = await useTestInstall();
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
