import { type Child, startChild } from "../machine/child.ts";

export type Service = { stop(): Promise<void> };

type Options = {
  name: string;
  script: string;
  nodeFlags: string[];
  env: NodeJS.ProcessEnv;
  quiet: boolean;
  stopGraceMs: number;
  onRestart?(): void;
  onGiveUp(error: Error): void;
};

const CRASH_WINDOW_MS = 60_000;
const MAX_CRASHES_IN_WINDOW = 4;
const RESTART_DELAY_MS = 500;

/** Runs a Node program and starts it again when it ends, unless it keeps ending. */
export function keepRunning({
  name,
  script,
  nodeFlags,
  env,
  quiet,
  stopGraceMs,
  onRestart,
  onGiveUp,
}: Options): Service {
  let child: Child;
  let crashTimes: number[] = [];
  let restart: NodeJS.Timeout | undefined;
  let stopping = false;

  function start(): void {
    child = startChild(process.execPath, [...nodeFlags, script], {
      env,
      stdio: ["ignore", quiet ? "ignore" : "inherit", "inherit"],
      orphanSignal: "KILL",
    });
    void child.exited.then(({ description }) => {
      if (stopping) return;
      crashTimes = [...crashTimes.filter((time) => time > Date.now() - CRASH_WINDOW_MS), Date.now()];
      if (crashTimes.length >= MAX_CRASHES_IN_WINDOW) {
        onGiveUp(new Error(`The ${name} ended ${crashTimes.length} times in a minute, last with ${description}.`));
        return;
      }
      console.error(`The ${name} ended with ${description}. Starting it again.`);
      restart = setTimeout(() => {
        start();
        onRestart?.();
      }, RESTART_DELAY_MS * crashTimes.length);
    });
  }

  start();
  return {
    stop() {
      stopping = true;
      clearTimeout(restart);
      return child.stop("SIGTERM", stopGraceMs);
    },
  };
}
