import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { useEmptyDatabase } from "#testing/test-database";
import { connectDatabase } from "./connect.ts";
import { lockNamed } from "./locks.ts";
import { onBehalfOf } from "./share-connections.ts";

const databaseUrl = await useEmptyDatabase();

function connect(idleLimitMs?: number, url = databaseUrl) {
  const db = connectDatabase(url, pino({ level: "silent" }), idleLimitMs);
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

test("failed statements, transactions, commits and connections give their share back", async () => {
  const [db, absent] = [connect(), connect(undefined, `${databaseUrl}_absent`)];
  await db.$executeRaw`CREATE TABLE once (n int UNIQUE DEFERRABLE INITIALLY DEFERRED)`;
  const failures = [
    [() => db.$queryRaw`SELECT 1 / 0`, "division by zero"],
    [() => db.$transaction((tx) => tx.$queryRaw`SELECT 1 / 0`), "division by zero"],
    [() => db.$transaction((tx) => tx.$executeRaw`INSERT INTO once VALUES (1), (1)`), /unique/i],
    [() => db.$transaction((tx) => tx.$executeRaw`SELECT pg_terminate_backend(pg_backend_pid())`), "terminating"],
    [() => absent.$queryRaw`SELECT 1`, /exist/i],
    [() => absent.$transaction(async () => {}), /exist/i],
  ];
  for (const [fail, message] of failures)
    for (let n = 0; n < 13; n++) await expect(onBehalfOf("a", fail)).rejects.toThrow(message);
});

test("an organization's ninth transaction waits, while another's statement is served", async () => {
  const db = connect();
  const { promise: released, resolve: release } = Promise.withResolvers();
  let begun = 0;
  const hold = () =>
    db.$transaction(async () => {
      begun++;
      await released;
    });
  const all = Promise.all(Array.from({ length: 12 }, () => onBehalfOf("a", hold)));

  await expect.poll(() => begun).toBe(8);
  expect(await onBehalfOf("b", () => db.$queryRaw`SELECT 1 AS n`)).toEqual([{ n: 1 }]);
  expect(begun).toBe(8);
  release();
  await all;
  expect(begun).toBe(12);
});
