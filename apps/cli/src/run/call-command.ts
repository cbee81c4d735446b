import { spawn } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { type Call, type CallResult, MAX_REPLY_BYTES, TOO_LONG } from "./call.ts";

const KEPT_ERROR_CHARS = 2000;
/** How a shell says that the program can't be run, or is not there. */
const NOT_STARTED = [126, 127];

/** The task goes to standard input only, so nothing of a case is ever read by a shell. */
export function createCommandCall(command: string | string[], directory: string, variables: object = {}): Call {
  const [program = "", ...args] = typeof command === "string" ? ["/bin/sh", "-c", command] : command;
  // The key could read the answers from the server. Crivo's own Node serves where the machine has none.
  const { CRIVO_API_KEY: _key, PATH = "/usr/bin:/bin", ...inherited } = process.env;
  const env = { ...inherited, ...variables, PATH: PATH + delimiter + dirname(process.execPath) };

  return (task, signal) =>
    new Promise<CallResult>((resolve) => {
      const child = spawn(program, args, { cwd: directory, env, detached: true });
      const chunks: Buffer[] = [];
      let [size, errors] = [0, ""];
      const killGroup = (): void => {
        try {
          if (child.pid) process.kill(-child.pid, "SIGKILL");
        } catch {
          // All of it has ended already.
        }
      };
      const finish = (result: CallResult): void => {
        signal.removeEventListener("abort", stop);
        resolve(result);
      };
      // A process that left the group may hold the pipes open, so this does not wait for them.
      const abandon = (cause: string): void => {
        killGroup();
        for (const stream of child.stdio) stream?.destroy();
        finish({ kind: "crashed", cause });
      };
      const stop = (): void => abandon("it was stopped");
      signal.addEventListener("abort", stop);

      child.on("error", (error) => finish({ kind: "unreachable", cause: error.message }));
      child.on("exit", killGroup);
      child.on("close", (code, killedBy) => {
        if (code === 0) return finish({ kind: "replied", text: Buffer.concat(chunks).toString() });
        const ending = killedBy ? `it was killed by ${killedBy}` : `it exited with ${code}`;
        const cause = errors.trim() ? `${ending}: ${errors.trim()}` : ending;
        finish({ kind: NOT_STARTED.includes(code ?? 0) ? "unreachable" : "crashed", cause });
      });
      child.stdout.on("data", (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        if (size > MAX_REPLY_BYTES) abandon(TOO_LONG);
      });
      child.stderr.setEncoding("utf8").on("data", (text: string) => {
        errors = (errors + text).slice(-KEPT_ERROR_CHARS);
      });
      // An agent need not read its input.
      child.stdin.on("error", () => {}).end(`${task}\n`);
    });
}
