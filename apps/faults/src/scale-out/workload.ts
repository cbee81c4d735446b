import { hash } from "node:crypto";
import { Dice } from "../dice.ts";
import type { Scene } from "../faults/fault.ts";
import { AGENT, RULES, type Sent } from "../load/ledger.ts";
import { writeBatch, writeTraces } from "../load/requests.ts";

const VERSIONS = 12;
const BATCHES_PER_VERSION = 4;
const BATCH = 10;
const SENDERS = 4;

/** Each kind's rows, sorted, without the ids and times that an install makes up. */
export type Results = Record<string, string[]>;

/** Every third version has bad scores. What is sent depends on the seed alone. */
function planBatches(seed: string): Sent[][] {
  const dice = new Dice(`${seed}:workload`);
  const batches = Array.from({ length: VERSIONS * BATCHES_PER_VERSION }, (_, batch) => {
    const version = batch % VERSIONS;
    const channel = dice.pick(["rest", "otlp"] as const);
    return Array.from({ length: BATCH }, (_, n): Sent => {
      const outcome = n === 0 ? RULES.always : "success";
      const score = dice.between(version % 3 === 0 ? 1 : RULES.blockBelow, 5);
      return { id: hash("md5", `${seed}:${batch}:${n}`), version: `v${version + 1}`, channel, outcome, score };
    });
  });
  return dice.shuffle(batches);
}

/** Senders overlap, and sweep and ask the gate as they go. */
export async function sendWorkload({ client, ledger, load }: Scene, seed: string): Promise<void> {
  async function send(batch: Sent[]): Promise<void> {
    for (const execution of batch) ledger.sent.set(execution.id, execution);
    for (const { path, body } of batch[0]?.channel === "rest" ? writeBatch(batch) : writeTraces(batch))
      await client.expect(path, body);
    for (const execution of batch) execution.acknowledgedAt = ledger.tick();
  }
  const batches = planBatches(seed);
  async function sendInTurn(): Promise<void> {
    for (let batch = batches.pop(); batch; batch = batches.pop()) {
      await send(batch);
      await client.expect("sweeps", {});
      await load.askGate(batch[0]?.version ?? "");
    }
  }
  await Promise.all(Array.from({ length: SENDERS }, sendInTurn));
}

export async function readResults({ client, ledger, patience }: Scene): Promise<Results> {
  const read = async (path: string, fields: string[]): Promise<string[]> =>
    (await client.list<Record<string, unknown>>(path))
      .map((row) => JSON.stringify(fields.map((field) => row[field])))
      .sort();

  const answers: string[] = [];
  for (const version of new Set(ledger.sent.values().map((sent) => sent.version))) {
    // On a busy machine the gate may run out of its five seconds.
    await patience.until("the gate decided", async () => {
      const question = { agent: AGENT, version, to: "staging" };
      const { body } = await client.send<{ verdict?: string; reasons: { code: string }[] }>("gate/checks", question);
      if (!body?.verdict || body.verdict === "error") return false;
      answers.push(JSON.stringify([version, body.verdict, body.reasons.map(({ code }) => code)]));
      return true;
    });
  }
  return {
    executions: await read("executions", ["id", "version", "outcome", "revision"]),
    evaluations: await read("evaluations", ["execution_id", "entry_path", "status", "scores"]),
    alerts: await read("alerts", ["version", "status", "action", "policies", "breaches"]),
    "gate answers": answers.sort(),
  };
}
