import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

async function bindBriefly(port: number, host: string): Promise<number> {
  const server = createServer().listen(port, host);
  await once(server, "listening");
  const bound = (server.address() as AddressInfo).port;
  await once(server.close(), "close");
  return bound;
}

export function findFreePort(): Promise<number> {
  return bindBriefly(0, "127.0.0.1");
}

export async function requireFreePort(port: number, host: string): Promise<void> {
  try {
    await bindBriefly(port, host);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE") throw new Error(`Port ${port} on ${host} is in use. Choose another with --port.`);
    throw new Error(`Can't listen on port ${port} of ${host} (${message}). Check --host and --port.`);
  }
}
