// Help loads this file too, so the servers' code is imported only once one of them runs.
import { type Command, InvalidArgumentError, Option } from "@commander-js/extra-typings";
import { defaultDataDir } from "../machine/data-dir.ts";
import type { Address } from "./environment.ts";
import { runUntilSignal } from "./run-until-signal.ts";
import { type GrpcOption, USUAL_GRPC_PORT } from "./start-grpc.ts";
import type { Server } from "./start-server.ts";

function parsePort(text: string): number {
  const port = /^\d+$/.test(text) ? Number(text) : 0;
  if (port < 1 || port > 65_535) throw new InvalidArgumentError("A port is a whole number from 1 to 65535.");
  return port;
}

export function withAddress(command: Command): Command<[], Address> {
  return command
    .option("--port <port>", "the port to listen on", parsePort, 3000)
    .option("--host <host>", "the address to listen on; 0.0.0.0 for all", "127.0.0.1");
}

/** An empty variable counts as unset. */
function parseGrpcPort(text: string): GrpcOption["grpcPort"] {
  return text === "off" ? text : text === "auto" || text === "" ? "auto" : parsePort(text);
}

function withAddresses(command: Command): Command<[], Address & GrpcOption> {
  const help = `the port for OTLP over gRPC; auto for ${USUAL_GRPC_PORT} if it is free, or off`;
  const grpcPort = new Option("--grpc-port <port>", help).env("CRIVO_GRPC_PORT").argParser(parseGrpcPort);
  return withAddress(command).addOption(grpcPort.default("auto" as const));
}

function announce(server: Server): Server {
  const setup = server.setupUrl ? `\nCreate the first admin's account with this one-time link: ${server.setupUrl}` : "";
  console.log(`Crivo is ready at ${server.url}\n${server.grpcNotice}${setup}`);
  return server;
}

export function registerServeCommands(program: Command): void {
  withAddresses(program.command("serve"))
    .description("Run the database, the web server and the worker on this machine")
    .action(async (address) => {
      const { startServer } = await import("./start-server.ts");
      const dataDir = process.env.CRIVO_DATA_DIR || defaultDataDir("data");
      console.error(`Starting Crivo, with its data in ${dataDir}`);
      await runUntilSignal((signal) => startServer({ ...address, dataDir, signal }).then(announce));
    });

  withAddresses(program.command("web"))
    .description("Run only the dashboard and the API, on DATABASE_URL")
    .action(async (address) => {
      const { startWebRole } = await import("./start-role.ts");
      await runUntilSignal((signal) => startWebRole(address, signal).then(announce));
    });

  program
    .command("worker")
    .description("Run only the worker, on DATABASE_URL")
    .action(async () => {
      const { startWorkerRole } = await import("./start-role.ts");
      await runUntilSignal(startWorkerRole);
    });
}
