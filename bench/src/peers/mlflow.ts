import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { type Child, startChild } from "../../../apps/cli/src/machine/child.ts";
import { findFreePort } from "../../../apps/cli/src/machine/ports.ts";
import { requireCount, secondsOf, sideBySide, until } from "../measure.ts";
import { send } from "../stack/http.ts";
import type { Install } from "../stack/install.ts";
import { readPss } from "../stack/processes.ts";
import { BATCH, SENDERS } from "../workloads/executions.ts";
import { OFFLINE, peerFolder } from "./peer-folder.ts";

const VERSION = "3.10.0";

type Mlflow = AsyncDisposable & { url: string; child: Child; startSeconds: number };

async function createDatabase(install: Install): Promise<string> {
  await install.query("CREATE DATABASE mlflow");
  return Object.assign(new URL(install.running.databaseUrl), { pathname: "/mlflow" }).href;
}

/** `mlflow server` with its defaults. */
async function startMlflow(databaseUrl: string, cwd: string): Promise<Mlflow> {
  const folder = peerFolder(`mlflow-${VERSION}`, [
    ["python3", "-m", "venv", "."],
    ["bin/pip", "install", "--quiet", `mlflow==${VERSION}`, "psycopg2-binary", "sqlalchemy<2.1"],
  ]);
  const port = await findFreePort();
  const url = `http://127.0.0.1:${port}`;
  const child = startChild("mlflow", ["server", "--backend-store-uri", databaseUrl, "--port", String(port)], {
    cwd,
    env: { ...OFFLINE, PATH: `${join(folder, "bin")}:${process.env.PATH}`, MLFLOW_DISABLE_TELEMETRY: "true" },
    stdio: "ignore",
    orphanSignal: "KILL",
  });
  const startSeconds = await secondsOf(() =>
    until("MLflow answers", async () => {
      if (!child.running()) throw new Error(`MLflow ended with ${(await child.exited).description}.`);
      return send(`${url}/health`, {}).then(Boolean, () => false);
    }),
  );
  return {
    url,
    child,
    startSeconds,
    async [Symbol.asyncDispose]() {
      // Its whole process group, since its workers outlive it.
      if (child.process.pid) process.kill(-child.process.pid, "SIGKILL");
      await child.exited;
    },
  };
}

/** Traces a second, on Crivo's PostgreSQL. MLflow has stored a trace by the time that it answers. */
export async function ingestIntoMlflow(install: Install, warmUp: Uint8Array[], bodies: Uint8Array[]): Promise<number> {
  const databaseUrl = await createDatabase(install);
  await using mlflow = await startMlflow(databaseUrl, install.dataDir);
  const headers = { "content-type": "application/x-protobuf", "x-mlflow-experiment-id": "0" };
  const post = (all: Uint8Array[]): Promise<void> =>
    sideBySide(SENDERS, all, (body) => send(`${mlflow.url}/v1/traces`, headers, body));
  await post(warmUp);
  const seconds = await secondsOf(() => post(bodies));

  const pool = new pg.Pool({ connectionString: databaseUrl });
  const { rows } = await pool.query("SELECT count(*)::int AS traces FROM trace_info").finally(() => pool.end());
  requireCount("traces in MLflow", rows[0].traces, (warmUp.length + bodies.length) * BATCH);
  return (bodies.length * BATCH) / seconds;
}

/** Its second start, when its tables exist, and its memory once it has been idle. */
export async function measureMlflowAtRest(
  install: Install,
  idleMs: number,
): Promise<{ seconds: number; mebibytes: number }> {
  const databaseUrl = await createDatabase(install);
  await (await startMlflow(databaseUrl, install.dataDir))[Symbol.asyncDispose]();
  await using mlflow = await startMlflow(databaseUrl, install.dataDir);
  await sleep(idleMs);
  return { seconds: mlflow.startSeconds, mebibytes: readPss(mlflow.child) };
}
