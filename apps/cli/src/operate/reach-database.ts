import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { defaultDataDir } from "../machine/data-dir.ts";
import { tryLock } from "../machine/process-lock.ts";
import { readLine } from "../machine/stored-secret.ts";
import { startPostgres } from "../postgres/start-postgres.ts";
import { buildEnvironment } from "../serve/environment.ts";
import { CliError, describeFileError } from "../terminal/cli-error.ts";

type Work<T> = (databaseUrl: string) => Promise<T>;

export const dataDirOf = (env: NodeJS.ProcessEnv): string => env.CRIVO_DATA_DIR || defaultDataDir("data");

/** The database that a server with this environment uses. A stopped private one runs for as long as the work does. */
export async function withDatabase<T>(env: NodeJS.ProcessEnv, work: Work<T>): Promise<T> {
  const { DATABASE_URL } = buildEnvironment(env, null);
  if (DATABASE_URL) return work(DATABASE_URL);
  const dataDir = requireDataDir(env);
  return withLock(dataDir, {
    held: () => withPrivatePostgres(dataDir, work),
    busy(pid) {
      const url = readLine(join(dataDir, "database-url"));
      if (url) return work(url);
      throw new CliError("no_database", `Crivo is starting or stopping on ${dataDir}, as process ${pid}. Try again.`);
    },
  });
}

/** As `withDatabase`, with no server on the data folder meanwhile. The private database is made if there is none. */
export async function withStoppedCrivo<T>(env: NodeJS.ProcessEnv, work: Work<T>): Promise<T> {
  const { DATABASE_URL } = buildEnvironment(env, null);
  const dataDir = dataDirOf(env);
  return withLock(dataDir, {
    held: () => (DATABASE_URL ? work(DATABASE_URL) : withPrivatePostgres(dataDir, work)),
    busy(pid) {
      throw new CliError("crivo_running", `Crivo is running on ${dataDir}, as process ${pid}. Stop it first.`);
    },
  });
}

export function requireDataDir(env: NodeJS.ProcessEnv): string {
  const dataDir = dataDirOf(env);
  if (env.DATABASE_URL || existsSync(join(dataDir, "postgres"))) return dataDir;
  throw new CliError(
    "no_database",
    `There is no database in ${dataDir}. Set CRIVO_DATA_DIR or DATABASE_URL as the server has them, and run this as its user.`,
  );
}

async function withLock<T>(dataDir: string, on: { held(): Promise<T>; busy(pid: number): Promise<T> }): Promise<T> {
  const lock = await tryLock(join(dataDir, "lock")).catch((error) => {
    throw new CliError("unreadable_file", `${dataDir} ${describeFileError(error)}. Run this as the server's user.`);
  });
  return lock.kind === "busy" ? on.busy(lock.pid) : on.held().finally(lock.release);
}

async function withPrivatePostgres<T>(dataDir: string, work: Work<T>): Promise<T> {
  const postgres = await startPostgres({ dataDir: realpathSync(dataDir) });
  return work(postgres.url).finally(postgres.stop);
}
