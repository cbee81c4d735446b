import { pino } from "pino";
import { startRecovery } from "../access/recovery.ts";
import { connectDatabase } from "../database/connect.ts";

/** For the CLI, which has a database's URL and none of a server's other settings. */
export async function recoverOnDatabase(databaseUrl: string, email: string): ReturnType<typeof startRecovery> {
  const db = connectDatabase(databaseUrl, pino({ level: "silent" }));
  try {
    return await startRecovery({ db, now: () => new Date() }, email);
  } finally {
    await db.$disconnect();
  }
}
