// Peak memory while a large file is imported by the command line and by the API. Linux only: it reads /proc.
//   node bench/import.ts [MEGABYTES] [cli|api]
import { once } from "node:events";
import { createReadStream, createWriteStream, readdirSync, readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { makeDataDir, makeSecret, runCrivo, serveCrivo } from "../apps/cli/src/serve/testing/run-crivo.ts";

const LIMIT_MB = 500;
const megabytes = Number(process.argv[2] ?? 1000);
const ways = process.argv[3] ? [process.argv[3]] : ["cli", "api"];

/** Executions of about 10 kB: a question, an answer and eight tool calls. */
async function writeFile(path: string): Promise<number> {
  let count = 0;
  const words = (seed: number): string => `Order ${seed} left the depot on day ${seed % 28}, by road. `.repeat(20);
  function* lines(): Generator<string> {
    for (let bytes = 0; bytes < megabytes * 1e6; count++) {
      const tool_calls = Array.from({ length: 8 }, (_, n) => ({
        name: "find",
        arguments: { n },
        result: words(count + n),
      }));
      const execution = { id: `run-${count}`, agent: "bench", version: "v1", input: words(count), tool_calls };
      const line = `${JSON.stringify({ ...execution, output: words(count + 9) })}\n`;
      bytes += line.length;
      yield line;
    }
  }
  await pipeline(lines, createWriteStream(path));
  return count;
}

function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}

/** The kernel's high-water mark of resident memory, for the largest Node.js process at or under `pid`. */
function readPeakMb(pid: number | string | undefined): number {
  const status = readProc(`${pid}/status`);
  if (!status || /^Name:\s+postgres/.test(status)) return 0;
  const children = readdirSync("/proc").filter((child) => readProc(`${child}/status`).includes(`\nPPid:\t${pid}\n`));
  const own = (Number(/VmHWM:\s+(\d+)/.exec(status)?.[1] ?? 0) * 1024) / 1e6;
  return Math.round(Math.max(own, ...children.map(readPeakMb)));
}

async function importByCli(file: string, url: string, key: string): Promise<{ answer: string; cliMb: number }> {
  const cli = runCrivo(["import", file, "--json"], { CRIVO_URL: url, CRIVO_API_KEY: key });
  let cliMb = 0;
  const watch = setInterval(() => {
    cliMb = Math.max(cliMb, readPeakMb(cli.process.pid));
  }, 500);
  await cli.closed;
  clearInterval(watch);
  return { answer: cli.output(), cliMb };
}

async function importByApi(file: string, url: string, key: string): Promise<{ answer: string; cliMb?: number }> {
  const sending = request(`${url}/api/v1/imports`, { method: "POST", headers: { authorization: `Bearer ${key}` } });
  const [[reply]] = await Promise.all([once(sending, "response"), pipeline(createReadStream(file), sending)]);
  return { answer: await text(reply) };
}

const folder = makeDataDir();
try {
  const file = join(folder, "runs.jsonl");
  const count = await writeFile(file);
  for (const way of ways) {
    const [dataDir, key] = [makeDataDir(), makeSecret()];
    const server = await serveCrivo({ CRIVO_DATA_DIR: dataDir, CRIVO_BOOTSTRAP_API_KEY: key });
    try {
      const started = Date.now();
      const { answer, cliMb } = await (way === "cli" ? importByCli : importByApi)(file, server.url, key);
      const [seconds, serverMb] = [Math.round((Date.now() - started) / 1000), readPeakMb(server.process.pid)];
      if (Number(/"accepted": ?(\d+)/.exec(answer)?.[1]) !== count) throw new Error(`Not all stored: ${answer}`);
      console.log(JSON.stringify({ way, megabytes, executions: count, seconds, cli_mb: cliMb, server_mb: serverMb }));
      if (Math.max(serverMb, cliMb ?? 0) >= LIMIT_MB) process.exitCode = 1;
    } finally {
      await server.stop("SIGTERM", 60_000);
      rmSync(dataDir, { recursive: true, force: true });
    }
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
