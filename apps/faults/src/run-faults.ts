import { startWithLifetime } from "../../cli/src/serve/lifetime.ts";
import { checkAudit } from "./checks/check-audit.ts";
import { checkAnswers, checkLastVerdicts } from "./checks/check-gate.ts";
import { checkAlerts, checkExecutions, checkScores } from "./checks/check-records.ts";
import { type Damage, sabotage } from "./checks/sabotage.ts";
import { Dice } from "./dice.ts";
import type { Scene } from "./faults/fault.ts";
import { FAULTS, type FaultName } from "./faults/plan.ts";
import { Client } from "./load/client.ts";
import { startJudge } from "./load/judge.ts";
import { breaches, isSampled, Ledger } from "./load/ledger.ts";
import { Load } from "./load/load.ts";
import { writeGovernance } from "./load/requests.ts";
import { DEADLINE_MS, Patience } from "./patience.ts";
import { withQueue } from "./stack/queues.ts";
import { type Backend, startStack } from "./stack/start-stack.ts";
import { countScorings, installTripwires } from "./stack/tripwires.ts";

export type Struck = { name: FaultName; effects: number };
export type Outcome = {
  struck: Struck[];
  ledger: Ledger;
  judged: Scene["judge"]["counts"];
  damage: Damage[];
  violations: string[];
};

type Options = {
  backend: Backend;
  plan: FaultName[];
  seed: string;
  /** Whether to damage the records before the checks, which must then fail. */
  isSabotaged: boolean;
  logFile: string;
  signal: AbortSignal;
  onStruck(struck: Struck): void;
};

const MAX_STRIKES = 20;
export const CHECKS = [checkExecutions, checkScores, checkAlerts, checkLastVerdicts, checkAnswers, checkAudit];

/** Starts Crivo, strikes the plan's faults under load, checks what is left, and removes it all. */
export async function runFaults(options: Options): Promise<Outcome> {
  const { backend, plan, seed, isSabotaged, logFile, signal, onStruck } = options;
  const {
    stop,
    stopped: _,
    ...outcome
  } = await startWithLifetime(signal, async (lifetime): Promise<Outcome> => {
    const ended = new AbortController();
    const patience = new Patience(AbortSignal.any([lifetime.signal, ended.signal]));
    const ledger = new Ledger();
    const judge = await startJudge(ledger, seed);
    lifetime.onStop(judge.close);
    const stack = await startStack(lifetime, backend, logFile);
    lifetime.onStop(() => ended.abort());
    const client = new Client(stack, patience);
    const load = new Load(client, ledger, patience, seed);
    const scene = { stack, judge, client, load, ledger, patience };

    await installTripwires(stack.database);
    await patience.until("Crivo was ready", async () => (await client.send("/api/health")).status === 200, 250);
    await client.expect("config?approve=true", writeGovernance(judge.url));
    const loading = load.run().catch((error: Error) => patience.signal.aborted || lifetime.fail(error));

    const struck: Struck[] = [];
    for (const [index, name] of plan.entries()) {
      // Crivo must get over the earlier faults unaided, or a restart would hide a process that is stuck.
      if (FAULTS[name].restarts) await awaitProgress(scene);
      const one = await strike(scene, name, new Dice(`${seed}:fault:${index}`));
      struck.push(one);
      onStruck(one);
    }
    await awaitProgress(scene);
    await patience.until("a version had a breach", () => ledger.sent.values().some(breaches));
    load.stop();
    await loading;

    const violations = await settle(scene);
    const damage = isSabotaged ? await sabotage(scene) : [];
    for (const check of CHECKS) violations.push(...(await Array.fromAsync(check(scene))));
    return { struck, ledger, judged: judge.counts, damage, violations };
  });
  await stop();
  return outcome;
}

async function strike(scene: Scene, name: FaultName, dice: Dice): Promise<Struck> {
  for (let strikes = 0; strikes < MAX_STRIKES; strikes++) {
    const effects = await FAULTS[name].strike(scene, dice);
    if (effects > 0) return { name, effects };
    await awaitProgress(scene);
  }
  throw new Error(`${name} had no effect in ${MAX_STRIKES} tries.`);
}

function awaitProgress({ ledger, patience }: Scene): Promise<void> {
  const before = ledger.sent.size;
  const isMoving = (): boolean => [...ledger.sent.values()].slice(before).some(({ judgedAt }) => judgedAt);
  return patience.until("a new execution was judged", isMoving);
}

/** Does what an operator would, sweeping and retrying errors, until the work is done. The checks name what is not. */
async function settle({ stack, load, ledger, patience }: Scene): Promise<string[]> {
  const sample = [...ledger.sent.values()].filter(isSampled);
  const isDone = async (): Promise<boolean> => {
    const scorings = await countScorings(stack.database);
    const [waiting] = await stack.database.query(`
      SELECT FROM traces WHERE due_at IS NOT NULL UNION ALL SELECT FROM ingest_batches WHERE sweep_batch_id IS NULL
      UNION ALL SELECT FROM sampling_decisions WHERE decided_at IS NULL UNION ALL SELECT FROM evaluations WHERE status <> 'scored'`);
    if (!waiting && sample.every(({ id }) => scorings.has(id))) return true;
    await Promise.all([load.sweep(), load.retryErrors()]);
    return false;
  };
  await patience.within(DEADLINE_MS, isDone, 2000);

  const isScheduled = await withQueue(stack, "sampling", (queue) =>
    patience.within(
      DEADLINE_MS,
      async () => (await queue.getJobs(["delayed"])).some((job) => job?.name === "tick"),
      500,
    ),
  );
  return isScheduled ? [] : ["The quarter-hourly sweep is no longer scheduled."];
}
