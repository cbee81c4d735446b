import { localUrl } from "./addresses.ts";
import type { Address } from "./environment.ts";
import type { Lifetime } from "./lifetime.ts";

/** `auto` is the usual port if it is free. */
export type GrpcOption = { grpcPort: number | "auto" | "off" };

export const USUAL_GRPC_PORT = 4317;

/**
 * Gives a line that says where gRPC listens, or why it doesn't. Call it after `startWeb`, so that it stops first.
 * Another Crivo or a Collector may well have the usual port, so only a port that was asked for can fail the start.
 */
export async function startGrpc(lifetime: Lifetime, { host, port, grpcPort }: Address & GrpcOption): Promise<string> {
  if (grpcPort === "off") return "OTLP over gRPC is turned off.";
  const { listenGrpc } = await import("./grpc/listen-grpc.ts");
  const address = { host, port: grpcPort === "auto" ? USUAL_GRPC_PORT : grpcPort };
  try {
    const { stop } = await listenGrpc(address, localUrl(host, port));
    lifetime.onStop(stop);
    return `OTLP over gRPC is at ${localUrl(host, address.port)}`;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = `port ${address.port} on ${host} ${code === "EADDRINUSE" ? "is in use" : `can't be opened (${message})`}`;
    if (grpcPort !== "auto") throw new Error(`Can't take OTLP over gRPC: ${cause}. Choose another with --grpc-port.`);
    return `OTLP over gRPC is off: ${cause}, so nothing sent there reaches this server. Choose another with --grpc-port.`;
  }
}
