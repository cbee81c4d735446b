import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

export type RunningProcess = {
  /** Opaque. Tells a process from a later one that was given the same id. */
  startedAt: string;
  command: string;
};

/** Null once the process has ended, even if nobody has reaped it, as happens in a container without an init. */
export function inspectProcess(pid: number): RunningProcess | null {
  return process.platform === "linux" ? readProc(pid) : askPs(pid);
}

function readProc(pid: number): RunningProcess | null {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    // proc(5): after the parenthesized name come the state (field 3) and, later, the start time (field 22).
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (fields[0] === "Z") return null;
    return { startedAt: fields[19] ?? "", command: readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ") };
  } catch {
    return null;
  }
}

function askPs(pid: number): RunningProcess | null {
  const env = { PATH: "/bin:/usr/bin", TZ: "UTC", LC_ALL: "en_US.UTF-8" };
  const column = (name: string): string =>
    spawnSync("ps", ["-ww", "-o", `${name}=`, "-p", String(pid)], { encoding: "utf8", env }).stdout.trim();
  const state = column("stat");
  if (state === "" || state.startsWith("Z")) return null;
  return { startedAt: column("lstart"), command: column("command") };
}
