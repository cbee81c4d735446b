import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ServiceError } from "@crivo/services/errors";
import { recoverOnDatabase } from "@crivo/services/install/recover-on-database";
import { DEFAULT_URL } from "../client/client.ts";
import { defaultDataDir } from "../serve/data-dir.ts";
import { CliError, describeFileError } from "../terminal/cli-error.ts";

type RecoveryLink = { email: string; url: string; expires_at: string };

/** Finds the database as `serve` does: DATABASE_URL, or else the one in the data folder. */
export async function makeRecoveryLink(env: NodeJS.ProcessEnv, address: string): Promise<RecoveryLink> {
  const dataDir = env.CRIVO_DATA_DIR || defaultDataDir("data");
  const databaseUrl = env.DATABASE_URL || readLine(join(dataDir, "database-url"));
  if (!databaseUrl) {
    throw new CliError(
      "no_database",
      `Crivo is not running on ${dataDir}. Start \`crivo serve\`, or set CRIVO_DATA_DIR or DATABASE_URL as the server has them.`,
    );
  }
  const publicUrl = env.CRIVO_PUBLIC_URL || readLine(join(dataDir, "public-url")) || env.CRIVO_URL || DEFAULT_URL;
  try {
    const { email, token, expires_at } = await recoverOnDatabase(databaseUrl, address);
    return { email, url: `${publicUrl.replace(/\/+$/, "")}/recover/${token}`, expires_at };
  } catch (error) {
    if (error instanceof ServiceError) throw new CliError(error.code, error.message);
    const cause = (error as Error).message.trim().split("\n").at(-1);
    throw new CliError("no_database", `Could not use the database: ${cause}`);
  }
}

function readLine(path: string): string | undefined {
  try {
    return existsSync(path) ? readFileSync(path, "utf8").trim() : undefined;
  } catch (error) {
    throw new CliError("unreadable_file", `${path} ${describeFileError(error)}. Run this as the server's user.`);
  }
}
