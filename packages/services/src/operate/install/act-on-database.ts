import { pino } from "pino";
import { connectDatabase } from "#platform/database/connect";
import type { Services } from "#platform/use-cases/context";

/** For a command that has a database's URL and none of a server's other settings. */
export async function actOnDatabase<Result>(
  databaseUrl: string,
  act: (services: Pick<Services, "db" | "now">) => Promise<Result>,
): Promise<Result> {
  const db = connectDatabase(databaseUrl, pino({ level: "silent" }));
  try {
    return await act({ db, now: () => new Date() });
  } finally {
    await db.$disconnect();
  }
}
