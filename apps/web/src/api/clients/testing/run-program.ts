import { execFile } from "node:child_process";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../../../../../..");

export type Language = "typescript" | "python";
export type Ended = { code: number | null; stdout: string; stderr: string };

export function runProgram(command: string, args: string[], env: object = {}, cwd: string = ROOT): Promise<Ended> {
  const options = { cwd, env: { PATH: process.env.PATH, ...env } as unknown as NodeJS.ProcessEnv };
  return new Promise((resolve) => {
    const child = execFile(command, args, options, (_, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
  });
}

/** Runs a user's program in a process of its own, with `Crivo`, `CrivoError` and a JSON `show` at hand. */
export function runWithClient(language: Language, source: Record<Language, string>, env: object): Promise<Ended> {
  if (language === "python") {
    const head =
      "import json, sys\nfrom crivo import Crivo, CrivoError\nshow = lambda value: print(json.dumps(value))\n";
    const path = { PYTHONPATH: join(ROOT, "packages/python/src") };
    return runProgram(process.env.CRIVO_TEST_PYTHON ?? "python3", ["-c", head + source.python], { ...env, ...path });
  }
  const head = `import { Crivo } from "./packages/sdk/src/index.ts";
    const show = (value) => console.log(JSON.stringify(value));`;
  return runProgram(process.execPath, ["--no-warnings", "--input-type=module", "-e", head + source.typescript], env);
}
