import { PrismaPg } from "@prisma/adapter-pg";
import type { Logger } from "pino";
import { Prisma, PrismaClient } from "../generated/client.ts";
import { keepForgettingQueries } from "./forget-queries.ts";

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

export function connectDatabase(connectionString: string, log: Logger): Database {
  keepForgettingQueries();
  const adapter = new PrismaPg(
    {
      connectionString,
      max: 12,
      connectionTimeoutMillis: 10_000,
      // The adapter reads and writes times as UTC. Compiling queries this short costs more than it saves.
      options: "-c TimeZone=UTC -c jit=off",
    },
    { onPoolError: (error) => log.warn({ err: error }, "an idle database connection was lost") },
  );
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 30_000, timeout: 120_000 } });
}

/** For a JSON column, which can't tell null from "leave unchanged" by itself. */
export function toJsonColumn(value: unknown): Prisma.InputJsonValue | typeof Prisma.DbNull {
  return value === null || value === undefined ? Prisma.DbNull : (value as Prisma.InputJsonValue);
}
