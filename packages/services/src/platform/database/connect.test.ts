import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { useEmptyDatabase } from "#testing/test-database";
import { connectDatabase } from "./connect.ts";
import { lockNamed } from "./locks.ts";

const databaseUrl = await useEmptyDatabase();

function connect(idleLimitMs?: number) {
  const db = connectDatabase(databaseUrl, pino({ level: "silent" }), idleLimitMs);
  onTestFinished(() => db.$disconnect());
  return db;
}

test("a process that falls silent in a transaction loses its locks, commits nothing, and works again afterwards", async () => {
  const [silent, other] = [connect(5000), connect()];
  await silent.$executeRaw`CREATE TABLE marks (n int)`;
  let wasLockTaken = false;

  const frozen = silent.$transaction(async (tx) => {
    // One statement, so that the silence begins only once the lock is held.
    await tx.$executeRaw`INSERT INTO marks SELECT 1 FROM pg_advisory_xact_lock(hashtextextended('agent', 0))`;
    await other.$transaction((rival) => lockNamed(rival, "agent"));
    wasLockTaken = true;
  });

  await expect(frozen).rejects.toThrow();
  expect(wasLockTaken).toBe(true);
  expect(await silent.$queryRaw`SELECT * FROM marks`).toEqual([]);
});

test("by default that takes 130 seconds, longer than any ordinary transaction may last", async () => {
  expect(await connect().$queryRaw`SELECT current_setting('idle_in_transaction_session_timeout') AS limit`).toEqual([
    { limit: "130s" },
  ]);
});
