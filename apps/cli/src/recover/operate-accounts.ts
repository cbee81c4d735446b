import { join } from "node:path";
import { DEFAULT_URL } from "@crivo/sdk/internal/transport";
import { startRecovery } from "@crivo/services/governance/access/recovery";
import { confirmAsOperator } from "@crivo/services/governance/changes/confirm-member";
import { actOnDatabase } from "@crivo/services/operate/install/act-on-database";
import { requireUpToDate } from "@crivo/services/platform/database/migrate";
import { ServiceError } from "@crivo/services/platform/errors";
import { readLine } from "../machine/stored-secret.ts";
import { dataDirOf } from "../operate/reach-database.ts";
import { projectPaths } from "../serve/project-paths.ts";
import { CliError } from "../terminal/cli-error.ts";

type RecoveryLink = { email: string; url: string; expires_at: string };

export async function makeRecoveryLink(env: NodeJS.ProcessEnv, address: string): Promise<RecoveryLink> {
  const publicUrl =
    env.CRIVO_PUBLIC_URL || readLine(join(dataDirOf(env), "public-url")) || env.CRIVO_URL || DEFAULT_URL;
  const { email, token, expires_at } = await onServer(env, (services) => startRecovery(services, address));
  return { email, url: `${publicUrl.replace(/\/+$/, "")}/recover/${token}`, expires_at };
}

export function confirmMember(
  env: NodeJS.ProcessEnv,
  address: string,
  organization?: string,
): ReturnType<typeof confirmAsOperator> {
  return onServer(env, (services) => confirmAsOperator(services, address, organization));
}

/** Finds the database as `serve` does: DATABASE_URL, or else the one in the data folder. */
async function onServer<Result>(
  env: NodeJS.ProcessEnv,
  act: Parameters<typeof actOnDatabase<Result>>[1],
): Promise<Result> {
  const dataDir = dataDirOf(env);
  const databaseUrl = env.DATABASE_URL || readLine(join(dataDir, "database-url"));
  if (!databaseUrl) {
    throw new CliError(
      "no_database",
      `Crivo is not running on ${dataDir}. Start \`crivo serve\`, or set CRIVO_DATA_DIR or DATABASE_URL as the server has them.`,
    );
  }
  try {
    await requireUpToDate(databaseUrl, projectPaths.migrations);
    return await actOnDatabase(databaseUrl, act);
  } catch (error) {
    if (error instanceof ServiceError) throw new CliError(error.code, error.message);
    const cause = (error as Error).message.trim().split("\n").at(-1);
    throw new CliError("no_database", `Could not use the database: ${cause}`);
  }
}
