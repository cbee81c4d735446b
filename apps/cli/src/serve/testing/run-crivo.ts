// Runs the real `bin/crivo`, as a user would. The life-cycle tests and the browser tests share it.
import { randomBytes } from "node:crypto";
import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Child, startChild } from "../../machine/child.ts";
import { findFreePort } from "../../machine/ports.ts";
import { projectPaths } from "../project-paths.ts";

export type Env = Record<string, string | undefined>;

export type Run = Child & {
  /** Standard output and standard error so far. */
  output(): string;
  /** The exit code, once all output is in. */
  closed: Promise<number | null>;
};

/** Nothing of the developer's own installation may leak into a test. */
const PRIVATE_SETTINGS = /^(DATABASE_URL|REDIS_URL|CRIVO_(?!CACHE_DIR|POSTGRES_BIN).*)$/;

export const makeDataDir = (): string => realpathSync(mkdtempSync(join(tmpdir(), "crivo test ")));
export const makeSecret = (): string => randomBytes(24).toString("hex");

export function runCrivo(args: string[], env: Env): Run {
  const inherited = Object.entries(process.env).filter(([name]) => !PRIVATE_SETTINGS.test(name));
  const child = startChild(projectPaths.launcher, args, {
    cwd: tmpdir(),
    // The usual port for gRPC is left to the developer's own server.
    env: { ...Object.fromEntries(inherited), CRIVO_GRPC_PORT: "off", ...env },
    stdio: ["ignore", "pipe", "pipe"],
    orphanSignal: "TERM",
  });
  let output = "";
  for (const stream of [child.process.stdout, child.process.stderr]) {
    stream?.setEncoding("utf8").on("data", (text: string) => {
      output += text;
    });
  }
  return { ...child, output: () => output, closed: new Promise((resolve) => child.process.on("close", resolve)) };
}

export type Serving = Run & { url: string; port: number; setupUrl: string | null };

/** Resolves once the command says that it is ready. */
export async function serveCrivo(env: Env, command: "serve" | "web" = "serve"): Promise<Serving> {
  const port = await findFreePort();
  const run = runCrivo([command, "--port", String(port)], env);
  await new Promise<void>((resolve, reject) => {
    run.process.stdout?.on("data", () => run.output().includes("Crivo is ready") && resolve());
    void run.closed.then(() => reject(new Error(`crivo ${command} ended:\n${run.output()}`)));
  });
  const setupUrl = run.output().match(/http\S+\/join\/\S+/)?.[0] ?? null;
  return { ...run, url: `http://127.0.0.1:${port}`, port, setupUrl };
}
