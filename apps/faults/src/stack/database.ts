import { join } from "node:path";
import pg from "pg";
import { readPostmaster } from "../../../cli/src/postgres/postmaster.ts";
import { startPostgres } from "../../../cli/src/postgres/start-postgres.ts";
import { listDescendants } from "../../../cli/src/serve/testing/processes.ts";
import { findLastingPort } from "./ports.ts";

export type Database = {
  url: string;
  query<Row extends object>(text: string, values?: unknown[]): Promise<Row[]>;
  /** SIGKILL for the server and each of its processes. */
  kill(): Promise<void>;
  restart(): Promise<void>;
  close(): Promise<void>;
};

/** A PostgreSQL of the run's own, set up as `crivo serve` does it. */
export async function startDatabase(dataDir: string): Promise<Database> {
  const port = String(await findLastingPort());
  const start = (): ReturnType<typeof startPostgres> => startPostgres({ dataDir, settings: { port } });
  let server = await start();
  const url = Object.assign(new URL(server.url), { port }).href;
  const pool = new pg.Pool({ connectionString: url, max: 1 }).on("error", () => {});

  return {
    url,
    query: async (text, values) => (await pool.query(text, values)).rows,
    async kill() {
      const pid = readPostmaster(join(dataDir, "postgres"))?.pid;
      if (!pid) throw new Error("PostgreSQL is not running.");
      // Once stopped it neither forks nor reaps, so the list is complete and each id is still its child's.
      process.kill(pid, "SIGSTOP");
      for (const each of [...listDescendants({ process: { pid } }), pid]) process.kill(each, "SIGKILL");
      await server.stop();
    },
    async restart() {
      server = await start();
    },
    async close() {
      await pool.end();
      await server.stop();
    },
  };
}
