import { openServices } from "@crivo/services/install/open-services";
import { readSettings } from "@crivo/services/install/settings";
import { startWorker } from "./start-worker.ts";

/** Closing waits for the queue's server, which may be the reason for stopping. Unfinished work is in PostgreSQL. */
const STOP_PATIENCE_MS = 10_000;

const services = openServices(readSettings(process.env), "worker");
const starting = startWorker(services);

const { promise: askedToStop, resolve } = Promise.withResolvers<unknown>();
process.on("SIGINT", resolve).on("SIGTERM", resolve);
askedToStop.then(() => setTimeout(() => process.exit(0), STOP_PATIENCE_MS).unref());

const worker = await starting;
services.log.debug("the worker is ready");
await askedToStop;
await worker.stop();
await services.close();
process.exit(0);
