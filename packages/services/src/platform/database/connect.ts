import { PrismaPg } from "@prisma/adapter-pg";
import type { Logger } from "pino";
import { Prisma, PrismaClient } from "#generated/client";
import { keepForgettingQueries } from "./forget-queries.ts";
import { applySessionSettings } from "./session-settings.ts";
import { shareConnections } from "./share-connections.ts";
import { LinesClient } from "./with-lines.ts";

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

const TRANSACTION_MS = 120_000;

/**
 * A frozen process, or one whose machine has vanished, can't roll back, and its locks would hold up judging and the gate
 * for hours. So PostgreSQL itself ends a transaction that has been silent for longer than Prisma lets one last.
 */
const IDLE_LIMIT_MS = TRANSACTION_MS + 10_000;

class SharedPrismaPg extends PrismaPg {
  override async connect(): ReturnType<PrismaPg["connect"]> {
    const adapter = await super.connect();
    shareConnections(adapter.underlyingDriver());
    return adapter;
  }
}

export function connectDatabase(connectionString: string, log: Logger, idleLimitMs: number = IDLE_LIMIT_MS): Database {
  keepForgettingQueries();
  const adapter = new SharedPrismaPg(
    {
      connectionString,
      Client: LinesClient,
      max: 12,
      connectionTimeoutMillis: 10_000,
      // Compiling queries this short costs more than it saves.
      onConnect: (client) =>
        applySessionSettings(client, { jit: "off", idle_in_transaction_session_timeout: String(idleLimitMs) }),
    },
    { onPoolError: (error) => log.warn({ err: error }, "an idle database connection was lost") },
  );
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 30_000, timeout: TRANSACTION_MS } });
}

/** For a JSON column, which can't tell null from "leave unchanged" by itself. */
export function toJsonColumn(value: unknown): Prisma.InputJsonValue | typeof Prisma.DbNull {
  return value === null || value === undefined ? Prisma.DbNull : (value as Prisma.InputJsonValue);
}
