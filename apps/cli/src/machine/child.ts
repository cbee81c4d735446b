import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";

export type Exit = { ok: boolean; description: string };

export type Child = {
  process: ChildProcess;
  exited: Promise<Exit>;
  running(): boolean;
  /** Asks with `signal`, and kills once the grace has run out. */
  stop(signal: NodeJS.Signals, graceMs: number): Promise<void>;
};

/**
 * Starts a program in a process group of its own, so that Ctrl-C reaches only this process, which then stops its
 * children in order. Should this process be killed outright, that group receives `orphanSignal`.
 */
export function startChild(
  command: string,
  args: string[],
  { orphanSignal, ...options }: SpawnOptions & { orphanSignal: "INT" | "TERM" | "KILL" },
): Child {
  const child = spawn(command, args, { ...options, detached: true });
  const watchdog = child.pid === undefined ? null : startWatchdog(child.pid, orphanSignal);
  let running = true;
  const exited = new Promise<Exit>((resolve) => {
    child.on("error", (error) => resolve({ ok: false, description: error.message }));
    child.on("exit", (code, signal) => resolve({ ok: code === 0, description: signal ?? `exit code ${code}` }));
  }).finally(() => {
    running = false;
    watchdog?.kill("SIGKILL");
  });

  return {
    process: child,
    exited,
    running: () => running,
    async stop(signal, graceMs) {
      child.kill(signal);
      const overdue = setTimeout(() => child.kill("SIGKILL"), graceMs);
      await exited;
      clearTimeout(overdue);
    },
  };
}

/** A shell that waits on a pipe, which the kernel closes when this process dies. */
function startWatchdog(pid: number, signal: string): ChildProcess {
  return spawn("/bin/sh", ["-c", 'read -r _; kill -s "$1" -- "-$2"', "crivo-watchdog", signal, String(pid)], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
}
