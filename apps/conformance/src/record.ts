import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { anonymize } from "./capture.ts";
import { install } from "./install.ts";
import { isPython, ROOT, type Sender } from "./sender.ts";
import { API_KEY, serveStage } from "./serve-stage.ts";
import { Stage } from "./stage.ts";
import type { Take } from "./truth.ts";

const TIMEOUT_MS = 10 * 60_000;

/** What the manual has every user set. */
export const USUAL_ENV = {
  OTEL_EXPORTER_OTLP_ENDPOINT: "$CRIVO_URL",
  // gRPC refuses a name with capitals, and Microsoft's Agent Framework passes it on as it is.
  OTEL_EXPORTER_OTLP_HEADERS: "authorization=Bearer%20$CRIVO_API_KEY",
  OTEL_RESOURCE_ATTRIBUTES: "service.name=support,service.version=v3,deployment.environment.name=development",
};

/** Runs the real framework through every step. Throws if the agent did not play its part. */
export async function record(sender: Sender): Promise<Take[]> {
  const installed = install(sender);
  const stage = new Stage();
  const { url, server } = await serveStage(stage);
  const home = mkdtempSync(join(tmpdir(), "crivo-conformance-"));
  try {
    // Frameworks write beside the program and in the home folder.
    for (const folder of [join(ROOT, "support"), sender.folder]) cpSync(folder, home, { recursive: true });
    if (!isPython(sender)) symlinkSync(join(installed, "node_modules"), join(home, "node_modules"));
    const program = isPython(sender) ? join(installed, "bin/python") : process.execPath;
    const env = environmentOf(sender, { CRIVO_URL: url, CRIVO_API_KEY: API_KEY, HOME: home }, dirname(program));
    const agent = spawn(program, [sender.agent], {
      cwd: home,
      env,
      stdio: ["ignore", "pipe", "pipe"],
      timeout: TIMEOUT_MS,
    });
    let log = "";
    for (const stream of [agent.stdout, agent.stderr]) stream.on("data", (chunk) => (log += chunk));
    const [code] = await once(agent, "close");
    if (code !== 0 || !stage.isOver) stage.fault(`it ended early, with ${code}`);
    if (stage.faults.length > 0) throw new Error(`${log.slice(-6000)}\n${[...new Set(stage.faults)].join("\n")}`);
    return anonymize(stage.takes, [home, installed]);
  } finally {
    server.close();
    server.closeAllConnections();
    rmSync(home, { recursive: true, force: true });
  }
}

/** Nothing is inherited, so no real key or address can reach a framework. */
function environmentOf(sender: Sender, known: Record<string, string>, bin: string): Record<string, string> {
  const wanted = {
    PATH: `${bin}:/usr/bin:/bin`,
    TRACING: sender.tracing ?? "",
    DO_NOT_TRACK: "1",
    NODE_USE_ENV_PROXY: "1",
    HTTP_PROXY: "$CRIVO_URL",
    HTTPS_PROXY: "$CRIVO_URL",
    NO_PROXY: "127.0.0.1",
    OPENAI_BASE_URL: "$CRIVO_URL/openai/v1",
    OPENAI_API_KEY: "made-up",
    ...USUAL_ENV,
    ...sender.env,
    ...sender.isolation,
  };
  const expand = (text: string): string => text.replace(/\$(\w+)/g, (whole, name) => known[name] ?? whole);
  return { ...known, ...Object.fromEntries(Object.entries(wanted).map(([name, text]) => [name, expand(text)])) };
}
