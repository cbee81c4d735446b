import { startWithLifetime } from "../../../cli/src/serve/lifetime.ts";
import type { Scene } from "../faults/fault.ts";
import { Client } from "../load/client.ts";
import { startJudge } from "../load/judge.ts";
import { Ledger } from "../load/ledger.ts";
import { Load } from "../load/load.ts";
import { writeGovernance, writeProvider } from "../load/requests.ts";
import { Patience } from "../patience.ts";
import { CHECKS } from "../run-faults.ts";
import { type Backend, type Size, startStack } from "../stack/start-stack.ts";
import { installTripwires } from "../stack/tripwires.ts";
import { checkLimits } from "./check-limits.ts";
import { checkTick } from "./check-tick.ts";
import { type Results, readResults, sendWorkload } from "./workload.ts";

export type Deployment = { name: string; backend: Backend; size: Size };
export type Outcome = { results: Results; violations: string[] };

type Options = { seed: string; logFile: string; signal: AbortSignal; say(line: string): void };

/** Starts Crivo at one size, puts the workload through it, checks it as the fault suite does, and removes it all. */
export async function runDeployment({ backend, size }: Deployment, options: Options): Promise<Outcome> {
  const { seed, logFile, signal, say } = options;
  const { stop, results, violations } = await startWithLifetime(signal, async (lifetime): Promise<Outcome> => {
    const patience = new Patience(lifetime.signal);
    const ledger = new Ledger();
    const judge = await startJudge(ledger, seed);
    lifetime.onStop(judge.close);
    const stack = await startStack(lifetime, backend, logFile, size);
    const client = new Client(stack, patience);
    const scene = { stack, judge, client, load: new Load(client, ledger, patience, seed), ledger, patience };

    await installTripwires(stack.database);
    // Notes which process stored each call.
    await stack.database.query("ALTER TABLE attempts ADD stored_by text DEFAULT current_setting('application_name')");
    await awaitProcesses(scene, size);
    // With no fault to wait out, a short timeout would only let a slow machine change the results.
    const providers = [{ ...writeProvider("main", judge.url), timeout_seconds: 120 }];
    await client.expect("config?approve=true", { ...writeGovernance(judge.url), providers });
    await sendWorkload(scene, seed);

    const violations = await Array.fromAsync(checkTick(scene, say));
    for (const check of CHECKS) violations.push(...(await Array.fromAsync(check(scene))));
    const results = await readResults(scene);
    violations.push(...(await Array.fromAsync(checkLimits(scene, lifetime, say))));

    const lines = await stack.database.query<{ name: string; workers: number }>(`
      SELECT name, count(DISTINCT stored_by)::int AS workers
      FROM attempts JOIN providers ON providers.id = provider_id GROUP BY name ORDER BY name`);
    say(`workers that called each provider: ${lines.map(({ name, workers }) => `${name} ${workers}`).join(", ")}`);
    if (size.workers > 1 && lines.every(({ workers }) => workers === 1))
      violations.push("No provider passed from one worker to another, so the run shows nothing.");
    return { results, violations };
  });
  await stop();
  return { results, violations };
}

async function awaitProcesses({ stack, client, patience }: Scene, { workers }: Size): Promise<void> {
  for (const url of stack.urls)
    await patience.until(`${url} was ready`, async () => (await client.send(`${url}/api/health`)).status === 200, 250);
  const connected = "SELECT DISTINCT application_name FROM pg_stat_activity WHERE application_name LIKE 'worker %'";
  await patience.until("each worker ran", async () => (await stack.database.query(connected)).length === workers, 250);
}
