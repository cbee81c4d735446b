// Linux only: these read /proc.
import { readFileSync } from "node:fs";
import { inspectProcess } from "../../../apps/cli/src/machine/inspect-process.ts";
import { listDescendants } from "../../../apps/cli/src/serve/testing/processes.ts";
import { say, secondsOf } from "../measure.ts";

type Started = { process: { pid?: number } };

const TICKS_PER_SECOND = 100;
export const PARTS = { web: /next-server/, worker: /worker\/dist/, postgres: /postgres/ };

/** A process that has just ended counts as empty. */
function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

export const mebibytesOf = (pid: number, file: string, field: string): number =>
  Number(readProc(pid, file).match(new RegExp(`^${field}:\\s+(\\d+) kB`, "m"))?.[1] ?? 0) / 1024;

/** The proportional set size of a program and all that it started, which counts shared pages once. */
export function readPss(started: Started): number {
  const pids = [started.process.pid ?? 0, ...listDescendants(started)];
  return pids.reduce((sum, pid) => sum + mebibytesOf(pid, "smaps_rollup", "Pss"), 0);
}

/** With that of the children that have ended, such as PostgreSQL's closed connections. */
function readCpuSeconds(started: Started): Map<string, number> {
  const seconds = new Map<string, number>();
  for (const pid of listDescendants(started)) {
    const [part] = Object.entries(PARTS).find(([, name]) => name.test(inspectProcess(pid)?.command ?? "")) ?? [];
    const ticks = readProc(pid, "stat").split(") ").at(-1)?.split(" ").slice(11, 15) ?? [];
    const spent = ticks.reduce((sum, count) => sum + Number(count), 0) / TICKS_PER_SECOND;
    if (part) seconds.set(part, (seconds.get(part) ?? 0) + spent);
  }
  return seconds;
}

/** Times the work, and says where the processor's time went. */
export async function profiled(label: string, started: Started, work: () => Promise<unknown>): Promise<number> {
  const before = readCpuSeconds(started);
  const seconds = await secondsOf(work);
  const spent = [...readCpuSeconds(started)].map(
    ([part, now]) => `${part} ${(now - (before.get(part) ?? 0)).toFixed(1)}`,
  );
  say(`${label}: ${seconds.toFixed(2)} s; CPU seconds: ${spent.join(", ")}`);
  return seconds;
}
