// A grown deployment runs any number of web servers and workers, which share nothing but their variables.

import { requireFreePort } from "../machine/ports.ts";
import { localUrl } from "./addresses.ts";
import { type Address, buildEnvironment } from "./environment.ts";
import { type Running, startWithLifetime } from "./lifetime.ts";
import { startWeb, startWorker, waitUntilHealthy } from "./programs.ts";
import { runPrepare } from "./run-prepare.ts";
import { type GrpcOption, startGrpc } from "./start-grpc.ts";
import { type Server, toSetupUrl } from "./start-server.ts";

function readSharedEnvironment(address: Address | null): NodeJS.ProcessEnv {
  const env = buildEnvironment(process.env, address);
  const missing = ["DATABASE_URL", "CRIVO_SECRET_KEY"].filter((name) => !env[name]);
  if (missing.length > 0) {
    throw new Error(
      `Set ${missing.join(" and ")}, the same for every web server and worker. \`crivo serve\` runs without them.`,
    );
  }
  return env;
}

export function startWebRole(address: Address & GrpcOption, signal: AbortSignal): Promise<Server> {
  return startWithLifetime(signal, async (lifetime) => {
    const env = readSharedEnvironment(address);
    await requireFreePort(address.port, address.host);
    const setupToken = await runPrepare(env, lifetime.signal);
    startWeb(lifetime, env, address, false);
    await waitUntilHealthy(lifetime, address);
    const grpcNotice = await startGrpc(lifetime, address);
    return { url: localUrl(address.host, address.port), setupUrl: toSetupUrl(env, setupToken), grpcNotice };
  });
}

export function startWorkerRole(signal: AbortSignal): Promise<Running> {
  return startWithLifetime(signal, async (lifetime) => {
    const env = readSharedEnvironment(null);
    await runPrepare(env, lifetime.signal);
    startWorker(lifetime, env, false);
    return {};
  });
}
