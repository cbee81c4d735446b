import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { makeDataDir, makeSecret, type Serving, serveCrivo } from "../../../apps/cli/src/serve/testing/run-crivo.ts";
import { say, until } from "../measure.ts";
import { send } from "./http.ts";

const TICK_MS = 15 * 60_000;

/** `crivo serve` with its defaults, `fsync` among them, in a data folder of its own. */
export class Install implements AsyncDisposable {
  readonly dataDir = makeDataDir();
  readonly headers = { authorization: `Bearer ${makeSecret()}` };
  #running: { server: Serving; databaseUrl: string; pool: pg.Pool } | undefined;

  static async open(): Promise<Install> {
    const install = new Install();
    await install.start();
    return install;
  }

  async start(): Promise<void> {
    const key = this.headers.authorization.replace("Bearer ", "");
    const server = await serveCrivo({ CRIVO_DATA_DIR: this.dataDir, CRIVO_BOOTSTRAP_API_KEY: key });
    const databaseUrl = readFileSync(join(this.dataDir, "database-url"), "utf8").trim();
    const pool = new pg.Pool({ connectionString: databaseUrl, max: 4 }).on("error", () => {});
    this.#running = { server, databaseUrl, pool };
  }

  async stop(): Promise<void> {
    await this.#running?.pool.end();
    await this.#running?.server.stop("SIGTERM", 120_000);
    this.#running = undefined;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.stop();
    rmSync(this.dataDir, { recursive: true, force: true });
  }

  get running(): { server: Serving; databaseUrl: string; pool: pg.Pool } {
    if (!this.#running) throw new Error("Crivo is not running.");
    return this.#running;
  }

  /** A body that is not yet text is sent as JSON. */
  async api<Answer>(path: string, body?: object | string): Promise<Answer> {
    const content = typeof body === "object" && !(body instanceof Uint8Array) ? JSON.stringify(body) : body;
    const headers = { ...this.headers, "content-type": "application/json" };
    return JSON.parse(await send(`${this.running.server.url}/api/v1/${path}`, headers, content));
  }

  async query<Row extends object>(text: string, values?: unknown[]): Promise<Row[]> {
    return (await this.running.pool.query(text, values)).rows;
  }

  /** For a query that gives one number. */
  async number(text: string, values?: unknown[]): Promise<number> {
    return Number(Object.values((await this.query(text, values))[0] ?? {})[0]);
  }

  /** Ends once every execution is decided, or with `done`, once the sample is judged too. */
  async sweep(end: "sampled" | "done"): Promise<void> {
    const { id } = await this.api<{ id: string }>("sweeps", {});
    const waiting = {
      sampled: "sampled_at IS NULL",
      // With EXISTS, each look could read the whole table, and take the cores from what is being timed.
      done: "sampled_at IS NULL OR (SELECT status FROM evaluations WHERE status = 'queued' ORDER BY provider_id LIMIT 1) IS NOT NULL",
    }[end];
    await until(`the sweep is ${end}`, async () => {
      const [sweep] = await this.query<{ error: string | null; is_waiting: boolean }>(
        `SELECT error, ${waiting} AS is_waiting FROM sweeps WHERE id = $1`,
        [id],
      );
      if (sweep?.error) throw new Error(sweep.error);
      return sweep?.is_waiting === false;
    });
  }
}

/** Waits, if need be, so that no scheduled sweep falls in the next seconds and takes the work that is being timed. */
export async function avoidScheduledSweep(seconds: number): Promise<void> {
  const untilTick = TICK_MS - (Date.now() % TICK_MS);
  if (untilTick > seconds * 1000) return;
  say(`waiting ${Math.ceil(untilTick / 1000)} s for the scheduled sweep to pass`);
  await sleep(untilTick + 3000);
}
