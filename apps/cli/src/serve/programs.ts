import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { heapGrowthFlag } from "../terminal/heap-growth.ts";
import { localUrl } from "./addresses.ts";
import type { Address } from "./environment.ts";
import { keepRunning } from "./keep-running.ts";
import type { Lifetime } from "./lifetime.ts";
import { projectPaths } from "./project-paths.ts";

const READY_TIMEOUT_MS = 120_000;

/** Defaults, which the operator's variables outrank. Lower figures cost throughput; higher ones take a large import past 500 MB. */
export function withMemoryDefaults(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return {
    // Once it has freed a large block, glibc's malloc keeps all such blocks: some 60 MiB that only starting had needed.
    MALLOC_MMAP_THRESHOLD_: String(2 ** 20),
    MALLOC_TRIM_THRESHOLD_: String(2 * 2 ** 20),
    ...env,
    // V8 would size its young generation by the machine's memory. Of two such options, the later counts.
    NODE_OPTIONS: `--max-semi-space-size=32 ${env.NODE_OPTIONS ?? ""}`,
  };
}

export function startWeb(lifetime: Lifetime, env: NodeJS.ProcessEnv, { host, port }: Address, quiet: boolean): void {
  const stopped = new AbortController();
  const web = keepRunning({
    name: "web server",
    script: projectPaths.web,
    nodeFlags: [heapGrowthFlag(env, 100)],
    // Longer than a load balancer's usual 60 s, or it would send requests down connections that are closing.
    env: { KEEP_ALIVE_TIMEOUT: "65000", ...withMemoryDefaults(env), HOSTNAME: host, PORT: String(port) },
    quiet,
    stopGraceMs: 5_000,
    // It begins to watch the worker at its first request, which on a quiet install might never come.
    onRestart: () => void waitUntilHealthy(stopped, { host, port }).catch(() => undefined),
    onGiveUp: lifetime.fail,
  });
  lifetime.onStop(web.stop);
  lifetime.onStop(() => stopped.abort());
}

export function startWorker(lifetime: Lifetime, env: NodeJS.ProcessEnv, quiet: boolean): void {
  const worker = keepRunning({
    name: "worker",
    script: projectPaths.worker,
    nodeFlags: [heapGrowthFlag(env, 60)],
    env: withMemoryDefaults(env),
    quiet,
    stopGraceMs: 15_000,
    onGiveUp: lifetime.fail,
  });
  lifetime.onStop(worker.stop);
}

/** Not `fetch`, whose client would stay in the supervisor's memory for good. */
function readStatus(url: string, signal: AbortSignal): Promise<string> {
  return new Promise((resolve) => {
    const request = get(url, { agent: false, timeout: 30_000, signal }, (reply) => {
      resolve(String(reply.resume().statusCode));
    });
    request.on("timeout", () => request.destroy(new Error("no answer")));
    request.on("error", (error) => resolve(error.message));
  });
}

export async function waitUntilHealthy({ signal }: Pick<Lifetime, "signal">, { host, port }: Address): Promise<void> {
  const url = `${localUrl(host, port)}/api/health`;
  const deadline = Date.now() + READY_TIMEOUT_MS;
  for (;;) {
    const status = await readStatus(url, signal);
    if (status === "200") return;
    if (Date.now() > deadline) throw new Error(`Crivo did not become ready: ${url} last gave ${status}.`);
    await sleep(50, undefined, { signal });
  }
}
