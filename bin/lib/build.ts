// Brings the named targets up to date. It runs before any dependency is installed, so it imports none.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startChild } from "../../apps/cli/src/machine/child.ts";
import { tryLock } from "../../apps/cli/src/machine/process-lock.ts";
import { fingerprint, isStale, ROOT, stamp, stampFile, type Target } from "./targets.mjs";

const PROGRESS: Record<Target, string> = {
  dependencies: "installing dependencies",
  cli: "building the command line",
  worker: "building the worker",
  web: "building the dashboard and the API, which takes a minute or so",
};

/** Shows the program's output only if it fails. */
async function run(command: string, args: string[]): Promise<void> {
  // NODE_ENV=production would leave out the build tools; CI stops pnpm from asking questions.
  const env = { ...process.env, NODE_ENV: undefined, CI: "true" };
  const child = startChild(command, args, { cwd: ROOT, env, stdio: ["ignore", "pipe", "pipe"], orphanSignal: "TERM" });
  const output: Buffer[] = [];
  for (const stream of [child.process.stdout, child.process.stderr]) stream?.on("data", (chunk) => output.push(chunk));
  const { ok, description } = await child.exited;
  if (!ok) throw new Error(`\`${command} ${args.join(" ")}\` ended with ${description}:\n${Buffer.concat(output)}`);
}

/** Puts the pnpm that package.json names on PATH. */
async function usePnpm(): Promise<void> {
  const spec: string = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).packageManager;
  const version = spec.replace("pnpm@", "");
  const cache = process.env.CRIVO_TOOLS_DIR ?? join(ROOT, ".turbo");
  const folder = join(cache, `pnpm-${version}`);

  if (!existsSync(folder)) {
    const env = { ...process.env, COREPACK_ENABLE_NETWORK: "0" };
    if (spawnSync("pnpm", ["--version"], { cwd: ROOT, env, encoding: "utf8" }).stdout?.trim() === version) return;

    console.error(`crivo: getting ${spec} into ${cache}`);
    mkdirSync(cache, { recursive: true });
    const staging = mkdtempSync(`${folder}.`);
    try {
      await run("npm", ["install", "--prefix", staging, "--no-audit", "--no-fund", spec]);
      // Another checkout may have fetched it meanwhile.
      if (!existsSync(folder)) renameSync(staging, folder);
    } finally {
      rmSync(staging, { recursive: true, force: true });
    }
  }
  process.env.PATH = `${join(folder, "node_modules/.bin")}${delimiter}${process.env.PATH}`;
}

async function buildTarget(target: Target): Promise<void> {
  console.error(`crivo: ${PROGRESS[target]}`);
  // Taken first, so that a file edited during the build leaves the target stale.
  const built = fingerprint(target);
  rmSync(stampFile(target), { force: true });
  if (target === "dependencies") await run("pnpm", ["install", "--frozen-lockfile"]);
  else await run("pnpm", ["exec", "turbo", "run", "build", `--filter=@crivo/${target}`]);
  stamp(target, built);
}

async function build(targets: Target[]): Promise<void> {
  // Looking again on each turn lets a client command leave as soon as the other build has made the CLI.
  for (let turn = 0; targets.some(isStale); turn++) {
    const lock = await tryLock(join(ROOT, ".turbo/crivo-lock"));
    if (lock.kind === "busy") {
      if (turn === 0) console.error(`crivo: waiting for the build in process ${lock.pid}`);
      await sleep(300);
      continue;
    }
    try {
      await usePnpm();
      for (const target of new Set<Target>(["dependencies", ...targets]))
        if (isStale(target)) await buildTarget(target);
      return;
    } finally {
      lock.release();
    }
  }
}

const { values, positionals } = parseArgs({ options: { attached: { type: "boolean" } }, allowPositionals: true });
if (values.attached) process.stdin.on("end", () => process.exit(3)).resume();
try {
  await build(positionals as Target[]);
  process.exit(0);
} catch (error) {
  console.error(`crivo: ${(error as Error).message}`);
  process.exit(3);
}
