import type { Logger } from "pino";
import { Prisma, PrismaClient } from "#generated/client";
import { createPoolAdapter } from "./pool-adapter.ts";
import { applySessionSettings } from "./session-settings.ts";

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

const TRANSACTION_MS = 120_000;

/**
 * A frozen process, or one whose machine has vanished, can't roll back, and its locks would hold up judging and the gate
 * for hours. So PostgreSQL itself ends a transaction that has been silent for longer than Prisma lets one last.
 */
const IDLE_LIMIT_MS = TRANSACTION_MS + 10_000;

export function connectDatabase(connectionString: string, log: Logger, idleLimitMs: number = IDLE_LIMIT_MS): Database {
  // Compiling queries this short costs more than it saves.
  const settings = { jit: "off", idle_in_transaction_session_timeout: String(idleLimitMs) };
  const adapter = createPoolAdapter(
    { connectionString, onConnect: (client) => applySessionSettings(client, settings) },
    (error) => log.warn({ err: error }, "an idle database connection was lost"),
  );
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 30_000, timeout: TRANSACTION_MS } });
}

/** For a JSON column, which can't tell null from "leave unchanged" by itself. */
export function toJsonColumn(value: unknown): Prisma.InputJsonValue | typeof Prisma.DbNull {
  return value === null || value === undefined ? Prisma.DbNull : (value as Prisma.InputJsonValue);
}
