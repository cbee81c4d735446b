// Run it with `bin/test scale-out`, which builds first. docs/scaling.md describes it.
import { join } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { type Deployment, type Outcome, runDeployment } from "./run-deployment.ts";

const DEPLOYMENTS: Deployment[] = [
  { name: "one-of-each", backend: "postgres", size: { webs: 1, workers: 1 } },
  { name: "scaled-out", backend: "redis", size: { webs: 2, workers: 3 } },
];

let seed: string;
try {
  seed = parseArgs({ options: { seed: { type: "string", default: "1" } } }).values.seed;
} catch (error) {
  console.error(`${(error as Error).message}\nusage: bin/test scale-out [--seed TEXT]`);
  process.exit(3);
}
const interruption = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => interruption.abort(name));

async function runAndReport(deployment: Deployment): Promise<Outcome | undefined> {
  const say = (line: string): void => console.log(`${deployment.name}: ${line}`);
  const logFile = join(import.meta.dirname, `../../logs/${deployment.name}.log`);
  try {
    const outcome = await runDeployment(deployment, { seed, logFile, signal: interruption.signal, say });
    for (const violation of outcome.violations) say(`FAILED: ${violation}`);
    if (outcome.violations.length === 0) return outcome;
  } catch (error) {
    say(`FAILED: ${interruption.signal.reason ?? (error as Error).stack}`);
  }
  say(`Seed ${seed}. Crivo's log is ${logFile}`);
  return undefined;
}

const [small, large] = await Promise.all(DEPLOYMENTS.map(runAndReport));
if (!small || !large) process.exit(1);
const differing = Object.keys(small.results).filter(
  (kind) => !isDeepStrictEqual(small.results[kind], large.results[kind]),
);
for (const [kind, rows] of Object.entries(small.results))
  console.log(`${rows.length} ${kind}: ${differing.includes(kind) ? "FAILED, they differ" : "the same in both"}`);
process.exit(differing.length === 0 ? 0 : 1);
