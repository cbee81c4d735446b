import { rmSync } from "node:fs";
import { type Env, makeDataDir, makeSecret, serveCrivo } from "../../apps/cli/src/serve/testing/run-crivo.ts";

export type Crivo = {
  url: string;
  dataDir: string;
  /** An admin key of the first organization. */
  apiKey: string;
  /** The one-time link with which the first admin creates an account. */
  setupUrl: string;
  /** Answers the parsed body, and throws unless the status is 2xx. A path without a leading slash is under /api/v1. */
  // biome-ignore lint/suspicious/noExplicitAny: a spec asserts the shape that it expects
  api<Body = any>(method: string, path: string, body?: unknown): Promise<Body>;
  stop(): Promise<void>;
};

/** A fresh install: the real `bin/crivo serve` on a temporary data folder and a free port. The caller stops it. */
export async function startCrivo(env: Env = {}): Promise<Crivo> {
  const dataDir = makeDataDir();
  const apiKey = makeSecret();
  const server = await serveCrivo({ CRIVO_DATA_DIR: dataDir, CRIVO_BOOTSTRAP_API_KEY: apiKey, ...env });

  return {
    url: server.url,
    dataDir,
    apiKey,
    get setupUrl() {
      if (server.setupUrl === null) throw new Error(`crivo serve printed no setup link:\n${server.output()}`);
      return server.setupUrl;
    },
    async api(method, path, body) {
      const reply = await fetch(new URL(path, `${server.url}/api/v1/`), {
        method,
        headers: { authorization: `Bearer ${apiKey}`, "content-type": "application/json" },
        body: body === undefined ? undefined : JSON.stringify(body),
      });
      const text = await reply.text();
      if (!reply.ok) throw new Error(`${method} ${path} gave ${reply.status}: ${text}`);
      return text === "" ? undefined : JSON.parse(text);
    },
    async stop() {
      await server.stop("SIGTERM", 60_000);
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}
