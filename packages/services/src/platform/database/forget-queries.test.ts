import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { useTestInstall } from "#testing/test-install";

const { services } = await useTestInstall();

function heldMegabytes() {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  return process.memoryUsage().heapUsed / 1e6;
}

test("the parameters of finished queries don't stay in memory", async () => {
  await services.db.$queryRaw`SELECT 1`;
  const before = heldMegabytes();

  for (let n = 0; n < 10; n++) await services.db.$queryRaw`SELECT length(${String(n).repeat(8e6)}::text)`;

  await expect.poll(() => heldMegabytes() - before, { interval: 300, timeout: 10_000 }).toBeLessThan(30);
});
