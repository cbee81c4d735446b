import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";

type Request = { url: string; method: string; headers: Record<string, string>; body?: string | Uint8Array };
type Result = { status: number; text: string } | { failure: string };

// Text and not a file, so that it survives a bundler.
const SENDER = `
  const { request, port, done } = require("node:worker_threads").workerData;
  fetch(request.url, { ...request, redirect: "manual" })
    .then(async (response) => ({ status: response.status, text: await response.text() }))
    .catch((error) => ({ failure: error.cause?.message || error.message }))
    .then((result) => {
      port.postMessage(result);
      Atomics.store(done, 0, 1);
      Atomics.notify(done, 0);
    });
`;

/** After `process.exit()` or an uncaught error only synchronous code runs, so a thread sends while this one waits. */
export function sendBlocking(request: Request, timeoutMs: number): Result {
  const { port1, port2 } = new MessageChannel();
  const done = new Int32Array(new SharedArrayBuffer(4));
  const workerData = { request, port: port2, done };
  new Worker(SENDER, { eval: true, execArgv: [], workerData, transferList: [port2] }).unref();
  Atomics.wait(done, 0, 0, timeoutMs);
  return receiveMessageOnPort(port1)?.message ?? { failure: "nothing came before the process ended" };
}
