import { join } from "node:path";
import { requireUpToDate } from "@crivo/services/database/migrate";
import { ServiceError } from "@crivo/services/errors";
import { recoverOnDatabase } from "@crivo/services/install/recover-on-database";
import { DEFAULT_URL } from "../client/client.ts";
import { dataDirOf } from "../operate/reach-database.ts";
import { projectPaths } from "../serve/project-paths.ts";
import { readLine } from "../serve/stored-secret.ts";
import { CliError } from "../terminal/cli-error.ts";

type RecoveryLink = { email: string; url: string; expires_at: string };

/** Finds the database as `serve` does: DATABASE_URL, or else the one in the data folder. */
export async function makeRecoveryLink(env: NodeJS.ProcessEnv, address: string): Promise<RecoveryLink> {
  const dataDir = dataDirOf(env);
  const databaseUrl = env.DATABASE_URL || readLine(join(dataDir, "database-url"));
  if (!databaseUrl) {
    throw new CliError(
      "no_database",
      `Crivo is not running on ${dataDir}. Start \`crivo serve\`, or set CRIVO_DATA_DIR or DATABASE_URL as the server has them.`,
    );
  }
  const publicUrl = env.CRIVO_PUBLIC_URL || readLine(join(dataDir, "public-url")) || env.CRIVO_URL || DEFAULT_URL;
  try {
    await requireUpToDate(databaseUrl, projectPaths.migrations);
    const { email, token, expires_at } = await recoverOnDatabase(databaseUrl, address);
    return { email, url: `${publicUrl.replace(/\/+$/, "")}/recover/${token}`, expires_at };
  } catch (error) {
    if (error instanceof ServiceError) throw new CliError(error.code, error.message);
    const cause = (error as Error).message.trim().split("\n").at(-1);
    throw new CliError("no_database", `Could not use the database: ${cause}`);
  }
}
