import { pino } from "pino";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { migrateQueues, openQueueBackend } from "#platform/queue/backend";
import { createEmptyDatabase, runSql } from "#testing/test-database";
import { connectDatabase } from "./connect.ts";
import { withClient } from "./with-client.ts";

const THEIRS = Object.entries({
  TimeZone: "America/Sao_Paulo",
  DateStyle: "SQL,DMY",
  extra_float_digits: "-10",
  bytea_output: "escape",
  default_transaction_isolation: "serializable",
  idle_in_transaction_session_timeout: "1h",
  jit: "on",
  work_mem: "7MB",
});
const OPTIONS = THEIRS.map(([name, value]) => `-c ${name}=${value}`).join(" ");
const NOON = new Date("2026-03-04T12:00:00Z");
const READ = `SELECT '${NOON.toISOString()}'::timestamptz AS time, 1 / 3::float8 AS third,
  current_setting('transaction_isolation') AS isolation, current_setting('work_mem') AS work_mem`;
const EXPECTED = { time: NOON, third: 1 / 3, isolation: "read committed", work_mem: "7MB" };

const setDefaults = (url, target) =>
  runSql(url, THEIRS.map(([name, value]) => `ALTER ${target} SET ${name} = '${value}'`).join(";"));

const SOURCES = {
  "?options=": ({ url }) => `${url}?options=${encodeURIComponent(OPTIONS)}&idle_in_transaction_session_timeout=9000`,
  PGOPTIONS: ({ url }) => {
    vi.stubEnv("PGOPTIONS", OPTIONS);
    onTestFinished(() => void vi.unstubAllEnvs());
    return url;
  },
  "the database's defaults": ({ url, name }) => setDefaults(url, `DATABASE ${name}`).then(() => url),
  "the role's defaults": ({ url, name }) => setDefaults(url, `ROLE CURRENT_USER IN DATABASE ${name}`).then(() => url),
};

describe.each(Object.entries(SOURCES))("with other settings in %s", (_, configure) => {
  async function openDatabase() {
    const database = await createEmptyDatabase();
    onTestFinished(database.drop);
    return configure(database);
  }

  test("times, numbers and transactions mean the same, and the operator's other settings stay", async () => {
    const url = await openDatabase();
    const db = connectDatabase(url, pino({ level: "silent" }));
    onTestFinished(() => db.$disconnect());

    expect(await db.$queryRawUnsafe(READ)).toEqual([EXPECTED]);
    expect(
      await db.$queryRaw`SELECT current_setting('idle_in_transaction_session_timeout') AS idle, current_setting('jit') AS jit`,
    ).toEqual([{ idle: "130s", jit: "off" }]);
    expect((await withClient(url, (client) => client.query(READ))).rows).toEqual([EXPECTED]);
  });

  test("the queue finds its tables, and a job reaches a worker", async () => {
    const location = { databaseUrl: await openDatabase() };
    await migrateQueues(location);
    const { promise: arrived, resolve, reject } = Promise.withResolvers();
    const backend = openQueueBackend(location, reject);
    const queue = backend.openQueue("sampling");
    const worker = backend.openWorker("sampling", 1, async (data) => resolve(data));
    onTestFinished(async () => void (await Promise.all([queue.close(), worker.close()])));

    expect((await Promise.all([arrived, queue.add("job", { n: 1 })]))[0]).toEqual({ n: 1 });
  });
});
