import { Redis } from "ioredis";
import { type Child, startChild } from "../../../cli/src/machine/child.ts";
import { findLastingPort } from "./ports.ts";

export type RedisServer = {
  url: string;
  /** It saves its data first, and has it again after `restart`. */
  stop(): Promise<void>;
  restart(): Promise<void>;
  /** Gives the keys that were lost. */
  empty(): Promise<string[]>;
};

export async function startRedis(dataDir: string): Promise<RedisServer> {
  const port = await findLastingPort();
  const url = `redis://127.0.0.1:${port}`;

  async function start(): Promise<Child> {
    const flags = ["--bind", "127.0.0.1", "--port", String(port), "--dir", dataDir, "--save", "86400 1"];
    const child = startChild("redis-server", flags, { stdio: ["ignore", "pipe", "inherit"], orphanSignal: "KILL" });
    await new Promise<void>((resolve, reject) => {
      child.process.stdout?.on("data", (line) => /Ready to accept/.test(line) && resolve());
      void child.exited.then(({ description }) => reject(new Error(`redis-server did not start (${description}).`)));
    });
    return child;
  }
  let server = await start();

  return {
    url,
    stop: () => server.stop("SIGTERM", 60_000),
    async restart() {
      server = await start();
    },
    async empty() {
      const client = new Redis(url);
      try {
        return (await client.multi().keys("*").flushall().exec())?.[0]?.[1] as string[];
      } finally {
        client.disconnect();
      }
    },
  };
}
