import { rmSync } from "node:fs";
import { type Env, makeDataDir, makeSecret, serveCrivo } from "../../apps/cli/src/serve/testing/run-crivo.ts";

/** One organization of a running install. */
export type Crivo = {
  url: string;
  /** An admin key. */
  apiKey: string;
  /** Answers the parsed body, and throws unless the status is 2xx. A path without a leading slash is under /api/v1. */
  // biome-ignore lint/suspicious/noExplicitAny: a spec asserts the shape that it expects
  api<Body = any>(method: string, path: string, body?: unknown): Promise<Body>;
};

/** An install, seen from its first organization. */
export type Install = Crivo & {
  dataDir: string;
  /** The one-time link with which the first admin creates an account. */
  setupUrl: string;
  stop(): Promise<void>;
};

export function callApi(url: string, credentials: Record<string, string>): Crivo["api"] {
  return async (method, path, body) => {
    const reply = await fetch(new URL(path, `${url}/api/v1/`), {
      method,
      headers: { ...credentials, "content-type": "application/json" },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${method} ${path} gave ${reply.status}: ${text}`);
    return text === "" ? undefined : JSON.parse(text);
  };
}

/** A fresh install: the real `bin/crivo serve` on a temporary data folder and a free port. The caller stops it. */
export async function startCrivo(env: Env = {}): Promise<Install> {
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
    api: callApi(server.url, { authorization: `Bearer ${apiKey}` }),
    async stop() {
      await server.stop("SIGTERM", 60_000);
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}
