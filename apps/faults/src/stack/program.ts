import { type Child, startChild } from "../../../cli/src/machine/child.ts";

export type Program = {
  signal(signal: "SIGSTOP" | "SIGCONT"): void;
  end(signal: "SIGKILL" | "SIGTERM"): Promise<void>;
};

type Options = { name: string; script: string; env: NodeJS.ProcessEnv; log: number; onCrash(error: Error): void };

/** These processes live for seconds and do little, so optimizing their code would cost more than it saves. */
const NODE_FLAGS = ["--no-opt", "--no-maglev", "--liftoff-only"];

/** Nothing starts it again, so a process that a fault elsewhere brings down fails the run. */
export function startProgram({ name, script, env, log, onCrash }: Options): Program {
  const child: Child = startChild(process.execPath, [...NODE_FLAGS, script], {
    env,
    stdio: ["ignore", log, log],
    orphanSignal: "KILL",
  });
  let isEnding = false;
  void child.exited.then(({ description }) => {
    if (!isEnding) onCrash(new Error(`The ${name} ended by itself, with ${description}.`));
  });
  return {
    signal: (signal) => void child.process.kill(signal),
    end(signal) {
      isEnding = true;
      return child.stop(signal, 60_000);
    },
  };
}
