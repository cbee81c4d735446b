import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startChild } from "../../../apps/cli/src/machine/child.ts";
import { requireCount } from "../measure.ts";
import type { StandIn } from "../stack/stand-in.ts";
import type { Execution } from "../workloads/executions.ts";
import { QUESTION } from "../workloads/governance.ts";
import { OFFLINE, peerFolder } from "./peer-folder.ts";

const VERSION = "0.126.0";

/** Judgments a second, from its first call to its last, and so without its start-up. */
export async function judgeWithPromptfoo(
  judge: StandIn,
  executions: Execution[],
  concurrency: number,
  cwd: string,
): Promise<number> {
  const folder = peerFolder(`promptfoo-${VERSION}`, [
    ["npm", "install", "--prefix", ".", "--no-audit", "--no-fund", "--ignore-scripts", `promptfoo@${VERSION}`],
  ]);
  const grader = { id: "openai:chat:stand-in", config: { apiBaseUrl: `${judge.url}/promptfoo`, apiKey: "none" } };
  const config = {
    prompts: ["Request: {{ input }} Answer: {{ output }}"],
    providers: ["echo"],
    defaultTest: { options: { provider: grader }, assert: [{ type: "llm-rubric", value: QUESTION }] },
    tests: executions.map(({ input, output }) => ({ vars: { input, output } })),
  };
  writeFileSync(join(cwd, "promptfooconfig.json"), JSON.stringify(config));

  await judge.report();
  const flags = [
    "--max-concurrency",
    String(concurrency),
    "--no-cache",
    "--no-table",
    "--no-progress-bar",
    "--no-share",
  ];
  const { ok, description } = await startChild(join(folder, "node_modules/.bin/promptfoo"), ["eval", ...flags], {
    cwd,
    env: {
      ...OFFLINE,
      PATH: process.env.PATH,
      PROMPTFOO_CONFIG_DIR: cwd,
      PROMPTFOO_DISABLE_TELEMETRY: "1",
      PROMPTFOO_DISABLE_UPDATE: "1",
    },
    stdio: ["ignore", "ignore", 2],
    orphanSignal: "KILL",
  }).exited;
  if (!ok) throw new Error(`promptfoo ended with ${description}.`);
  const { calls, seconds } = await judge.report();
  requireCount("calls from promptfoo", calls, executions.length);
  return calls / seconds;
}
