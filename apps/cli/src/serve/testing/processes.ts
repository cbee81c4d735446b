import { execFileSync } from "node:child_process";
import { inspectProcess } from "../../machine/inspect-process.ts";
import type { Run } from "./run-crivo.ts";

/** The ids of everything that a run has started, at any depth. */
export function listDescendants(run: { process: { pid?: number } }): number[] {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((row) => row.trim().split(/\s+/).map(Number));
  const below = (parent: number | undefined): number[] =>
    rows.flatMap(([pid, ppid]) => (pid && ppid === parent ? [pid, ...below(pid)] : []));
  return below(run.process.pid);
}

export function findDescendants(run: Run, command: RegExp): number[] {
  return listDescendants(run).filter((pid) => command.test(inspectProcess(pid)?.command ?? ""));
}

export function findDescendant(run: Run, command: RegExp): number {
  const [pid] = findDescendants(run, command);
  if (pid === undefined) throw new Error(`no process matches ${command}`);
  return pid;
}

export const isAlive = (pid: number): boolean => inspectProcess(pid) !== null;
