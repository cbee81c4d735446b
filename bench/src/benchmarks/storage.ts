import type { Benchmark } from "../figure.ts";
import { sideBySide, sized, times, until } from "../measure.ts";
import { send } from "../stack/http.ts";
import { avoidScheduledSweep, Install } from "../stack/install.ts";
import { startStandIn } from "../stack/stand-in.ts";
import { agentName, BATCH, batchesOf, postBatches, SENDERS, toBody, wholeExecution } from "../workloads/executions.ts";
import { govern } from "../workloads/governance.ts";
import { writeExport } from "../workloads/traces.ts";

export const storage: Benchmark = async ({ scale }) => {
  await using install = await Install.open();
  await using judge = await startStandIn(0);
  await govern(install, judge, { rate: 1, concurrency: 64 });
  const count = sized(20_000, scale);

  /** Tables and indexes as a plain vacuum leaves them, with the room that updates have freed. */
  async function bytesEach(work: () => Promise<void>): Promise<number> {
    const size = (): Promise<number> => install.number("SELECT pg_database_size(current_database())");
    const before = await size();
    await work();
    await install.query("VACUUM");
    return ((await size()) - before) / count;
  }

  await avoidScheduledSweep(60 * scale);
  const execution = await bytesEach(() => postBatches(install, batchesOf(count, wholeExecution).map(toBody)));
  const judgment = await bytesEach(async () => {
    await install.sweep("done");
    await until(
      "every judgment is sealed",
      async () => (await install.number("SELECT count(*) FROM unsealed_records")) === 0,
    );
  });
  await govern(install, judge, { rate: 0, concurrency: 64 });
  const trace = await bytesEach(async () => {
    const headers = { ...install.headers, "content-type": "application/x-protobuf" };
    await sideBySide(SENDERS, times(count / BATCH, agentName), (agent) =>
      send(`${install.running.server.url}/v1/traces`, headers, writeExport(agent, BATCH)),
    );
    await until(
      "every trace is an execution",
      async () => (await install.number("SELECT sum(executions) FROM ingest_batches")) === 2 * count,
    );
  });
  return [
    { work: "Stored for a 4 KB execution", unit: "bytes", crivo: execution },
    { work: "Stored for a 4 KB trace and its execution", unit: "bytes", crivo: trace },
    { work: "Stored for a judgment", unit: "bytes", crivo: judgment },
  ];
};
