// Builds what the command needs, then becomes the CLI: the same process, so signals and exit codes need no relaying.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isStale, ROOT } from "./targets.mjs";

const COULD_NOT_DECIDE = 3;

/** @type {Map<string | undefined, import("./targets.mjs").Target[]>} */
const SERVERS_BY_COMMAND = new Map([
  ["serve", ["worker", "web"]],
  ["demo", ["worker", "web"]],
  ["web", ["web"]],
  ["worker", ["worker"]],
]);

/** @type {(targets: string[]) => Promise<void>} */
async function build(targets) {
  const { spawn } = await import("node:child_process");
  const { once } = await import("node:events");
  // The builder watches its standard input, and gives up if this process is killed.
  const flags = ["--disable-warning=ExperimentalWarning"];
  const builder = spawn(process.execPath, [...flags, join(import.meta.dirname, "build.ts"), "--attached", ...targets], {
    stdio: ["pipe", 2, 2],
  });
  const [code] = await once(builder, "exit");
  if (code !== 0) process.exit(COULD_NOT_DECIDE);
}

try {
  const args = process.argv.slice(2);
  const wantsHelp = args.includes("--help") || args.includes("-h");
  /** @type {import("./targets.mjs").Target[]} */
  const targets = ["cli", ...((!wantsHelp && SERVERS_BY_COMMAND.get(args[0])) || [])];
  if (targets.some(isStale)) await build(targets);

  process.argv[1] = join(ROOT, "apps/cli/dist/main.mjs");
  await import(pathToFileURL(process.argv[1]).href);
} catch (error) {
  console.error("crivo:", error);
  process.exit(COULD_NOT_DECIDE);
}
