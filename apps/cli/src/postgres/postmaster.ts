import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inspectProcess } from "../machine/inspect-process.ts";

/** What a server says of itself in postmaster.pid: its id on the first line, its status on the eighth. */
export function readPostmaster(clusterDir: string): { pid: number; ready: boolean } | null {
  try {
    const lines = readFileSync(join(clusterDir, "postmaster.pid"), "utf8").split("\n");
    return { pid: Number(lines[0]), ready: lines[7]?.trim() === "ready" };
  } catch {
    return null;
  }
}

/** Stops a server that outlived a killed Crivo. The caller must hold the data folder's lock. */
export async function clearLeftover(clusterDir: string, signal?: AbortSignal): Promise<void> {
  const pid = readPostmaster(clusterDir)?.pid;
  if (pid === undefined) return;

  // After a reboot the id may belong to anything, another PostgreSQL included.
  const isOurs = (): boolean => `${inspectProcess(pid)?.command} `.includes(` -D ${clusterDir} `);
  try {
    if (isOurs()) process.kill(pid, "SIGINT");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
  while (isOurs()) await sleep(25, undefined, { signal });

  // PostgreSQL would refuse to start while any process has that id, even a zombie. Its shared memory still stops a real
  // second server.
  rmSync(join(clusterDir, "postmaster.pid"), { force: true });
}
