import { pino } from "pino";
import { connectDatabase } from "#platform/database/connect";
import { queryOn, withClient } from "#platform/database/with-client";
import type { QueueLocation } from "#platform/queue/backend";
import { checkClock, checkExtensions, checkMigrations, checkPostgres, checkTriggers } from "./check-database.ts";
import { checkOutbound } from "./check-network.ts";
import { checkSecretKey, type Keys } from "./check-secret-key.ts";
import { checkQueue, checkWorker } from "./check-work.ts";
import { couldNotCheck, type Finding } from "./finding.ts";

export const DATABASE_CHECKS = [
  "postgres",
  "extensions",
  "migrations",
  "triggers",
  "secret_key",
  "queue",
  "worker",
  "clock",
  "outbound",
] as const;
export type DatabaseCheck = (typeof DATABASE_CHECKS)[number];

export type Install = QueueLocation & {
  migrationsDir: string;
  triggersDir: string;
  keys: Keys;
  outboundAllow: string[];
};

/** Throws only if the database can't be reached. A check that breaks is unknown, and the others go on. */
export function examineDatabase(install: Install): Promise<Record<DatabaseCheck, Finding>> {
  return withClient(install.databaseUrl, async (client) => {
    await client.query("SET statement_timeout = '30s'");
    const db = connectDatabase(install.databaseUrl, pino({ level: "silent" }));
    const checks: Record<DatabaseCheck, () => Promise<Finding>> = {
      postgres: () => checkPostgres(client),
      extensions: () => checkExtensions(client),
      migrations: () => checkMigrations(client, install.migrationsDir),
      triggers: () => checkTriggers(client, install.migrationsDir, install.triggersDir),
      secret_key: () => checkSecretKey(queryOn(client), install.keys),
      queue: () => checkQueue(install),
      worker: () => checkWorker(db, new Date()),
      clock: () => checkClock(client, () => new Date()),
      outbound: () => checkOutbound(db, install.outboundAllow),
    };
    const findings = {} as Record<DatabaseCheck, Finding>;
    for (const name of DATABASE_CHECKS) findings[name] = await checks[name]().catch(couldNotCheck);
    await db.$disconnect();
    return findings;
  });
}
