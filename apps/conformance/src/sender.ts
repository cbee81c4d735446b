import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** One way of tracing one framework. Files are named from the framework's folder. */
export type SenderSetup = {
  /** Names it on the command line, and its capture. */
  id: string;
  title: string;
  /** A Python or TypeScript file. */
  agent: string;
  /** Python's pins, or a `package.json` with its lock file beside it. */
  pins: string;
  /** What the manual tells users to install. */
  packages: string[];
  /** The package whose version the table gives, if it is not the first of those. */
  framework?: string;
  /** The code that turns tracing on, which the agent loads first and the manual shows. */
  tracing?: string;
  /** What the manual tells users to set. `$NAME` stands for one of the usual variables. */
  env?: Record<string, string>;
  /** A sentence or two for the manual. */
  note?: string;
  /** Turns the framework's own telemetry off, and points it at the stand-in. */
  isolation?: Record<string, string>;
  /** Its spans don't tell a pause from any other stop. */
  hidesPause?: true;
  /** An approved call is a late span of the paused run, and no part of the next. */
  resumesInPausedTrace?: true;
  /** All that follows a pause joins the paused run's trace, so the two steps are one run. */
  continuesPausedRun?: true;
};

export type Sender = SenderSetup & { folder: string };

export const ROOT = join(import.meta.dirname, "..");

export async function loadSenders(): Promise<Sender[]> {
  const files = globSync("frameworks/*/senders.ts", { cwd: ROOT }).map((file) => join(ROOT, file));
  const senders: Sender[] = [];
  for (const file of files.sort()) {
    const setups: SenderSetup[] = (await import(file)).senders;
    senders.push(...setups.map((setup) => ({ ...setup, folder: dirname(file) })));
  }
  return senders;
}

export const isPython = ({ agent }: Sender): boolean => agent.endsWith(".py");

export function versionOf(sender: Sender): string {
  const pins = readFileSync(join(sender.folder, sender.pins), "utf8");
  const name = (sender.framework ?? sender.packages[0])?.replace(/\[.*/, "") ?? "";
  const version = isPython(sender)
    ? pins.match(new RegExp(`^${name}==(\\S+)`, "m"))?.[1]
    : JSON.parse(pins).dependencies[name];
  if (!version) throw new Error(`${sender.pins} does not pin ${name}.`);
  return version;
}
