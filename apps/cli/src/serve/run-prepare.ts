import { once } from "node:events";
import { startChild } from "../machine/child.ts";
import type { PrepareReply } from "./prepare.ts";
import { projectPaths } from "./project-paths.ts";

/** Migrates the database and creates the first organization. Answers the setup token, while nobody has an account. */
export async function runPrepare(env: NodeJS.ProcessEnv, signal?: AbortSignal): Promise<string | null> {
  const child = startChild(process.execPath, [projectPaths.prepare], {
    env,
    stdio: ["ignore", 2, 2, "ipc"],
    orphanSignal: "KILL",
    signal,
  });
  let reply: PrepareReply | undefined;
  child.process.once("message", (message: PrepareReply) => {
    reply = message;
  });
  child.process.send({
    databaseUrl: env.DATABASE_URL,
    redisUrl: env.REDIS_URL,
    migrationsDir: projectPaths.migrations,
    bootstrapApiKey: env.CRIVO_BOOTSTRAP_API_KEY,
    bootstrapOrganization: env.CRIVO_BOOTSTRAP_ORGANIZATION,
  });
  await once(child.process, "close");

  const outcome = reply ?? { error: (await child.exited).description };
  if ("error" in outcome) throw new Error(`Could not prepare the database: ${outcome.error}`);
  return outcome.setupToken;
}
