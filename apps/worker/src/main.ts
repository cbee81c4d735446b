import { openServices } from "@crivo/services/operate/install/open-services";
import { readSettings } from "@crivo/services/operate/install/settings";
import { serveProbes } from "./serve-probes.ts";
import { type RunningWorker, startWorker } from "./start-worker.ts";

/** Closing waits for the queue's server, which may be the reason for stopping. Unfinished work is in PostgreSQL. */
const STOP_PATIENCE_MS = 10_000;

const settings = readSettings(process.env);
const services = openServices(settings, "worker");
let worker: RunningWorker | undefined;
// First, so that a worker which waits for its queue is seen to be alive and not ready.
if (settings.workerListen)
  await serveProbes(services, settings.workerListen, async () => (await worker?.takesJobs()) ?? false);
const starting = startWorker(services);

const { promise: askedToStop, resolve } = Promise.withResolvers<unknown>();
process.on("SIGINT", resolve).on("SIGTERM", resolve);
askedToStop.then(() => setTimeout(() => process.exit(0), STOP_PATIENCE_MS).unref());

worker = await starting;
services.log.debug("the worker is ready");
await askedToStop;
await worker.stop();
await services.close();
process.exit(0);
