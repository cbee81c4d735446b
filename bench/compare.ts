// CPU time and peak memory of `crivo compare`, at two sizes. CPU time, so that other work on the machine matters less.
//   pnpm --filter @crivo/cli build && node bench/compare.ts
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// One trial a case is the hardest, since it makes the most cases.
const [SMALL, LARGE, TRIALS] = [10_000, 100_000, 1];
const LIMITS = { megabytes: 500, ratio: 12 };
const MAIN = join(import.meta.dirname, "../apps/cli/dist/main.mjs");
const PROBE = 'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';
const GATE = {
  primary: { test: "superior" },
  safety: { fabricated_source: 0 },
  efficiency: { max_cost_increase_per_success: "5%", max_p95_latency_increase_ms: 200 },
  slices: { no_major_regression: ["topic-0", "topic-1"] },
};

/** Runs of about 1 kB, each with a question, an answer and two tool calls. */
function makeRuns(version: string, count: number, passesIn100: number): string {
  const words = (seed: number): string => `Order ${seed} left the depot by road. `.repeat(6);
  const lines = Array.from({ length: count }, (_, index) => {
    const number = Math.floor(index / TRIALS);
    return JSON.stringify({
      ...{ case_id: `case-${number}`, trial: (index % TRIALS) + 1, version, slices: [`topic-${number % 8}`] },
      ...{
        passed: (index * 37) % 100 < passesIn100,
        hard_failures: [],
        cost_usd: 0.04,
        latency_ms: 900 + (index % 700),
      },
      ...{ input: words(number), output: words(index) },
      tool_calls: [1, 2].map((page) => ({ name: "find", arguments: { page }, result: words(index + page) })),
    });
  });
  return lines.join("\n");
}

function measure(folder: string, count: number): { seconds: number; megabytes: number } {
  writeFileSync(join(folder, "v1.jsonl"), makeRuns("v1", count, 70));
  writeFileSync(join(folder, "v2.jsonl"), makeRuns("v2", count, 80));
  const args = ["--import", PROBE, MAIN, "compare", "v1.jsonl", "v2.jsonl", "--gate", "gate.yaml"];
  // A child forked from this process would count this one's memory in its peak; the shell's child does not.
  const { status, stderr } = spawnSync("sh", ["-c", '"$@"; exit $?', "sh", process.execPath, ...args], {
    cwd: folder,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`compare exited with ${status}: ${stderr}`);
  const usage = JSON.parse(stderr) as NodeJS.ResourceUsage;
  const [seconds, megabytes] = [(usage.userCPUTime + usage.systemCPUTime) / 1e6, (usage.maxRSS * 1024) / 1e6];
  console.log(`${count} runs a side: ${seconds.toFixed(1)} s of CPU, ${Math.round(megabytes)} MB at the peak`);
  return { seconds, megabytes };
}

const folder = mkdtempSync(join(tmpdir(), "crivo-bench-"));
try {
  writeFileSync(join(folder, "gate.yaml"), JSON.stringify({ release_gate: GATE }));
  const [small, large] = [measure(folder, SMALL), measure(folder, LARGE)];
  const ratio = large.seconds / small.seconds;
  console.log(`Ten times the runs took ${ratio.toFixed(1)} times as long.`);
  if (ratio > LIMITS.ratio || large.megabytes > LIMITS.megabytes) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
