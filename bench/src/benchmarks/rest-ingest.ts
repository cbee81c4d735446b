import type { Benchmark } from "../figure.ts";
import { inTurns, sized } from "../measure.ts";
import { Install } from "../stack/install.ts";
import { profiled } from "../stack/processes.ts";
import { batchesOf, postBatches, toBody, wholeExecution } from "../workloads/executions.ts";
import { insertPlainly } from "../workloads/plain-insert.ts";

export const restIngest: Benchmark = async ({ scale }) => {
  await using install = await Install.open();
  const count = sized(20_000, scale);
  const { crivo, plain } = await inTurns(
    { warmUps: 1, rounds: 3 },
    {
      plain: () => insertPlainly(install, batchesOf(count, wholeExecution)),
      async crivo() {
        const bodies = batchesOf(count, wholeExecution).map(toBody);
        return count / (await profiled("REST ingest", install.running.server, () => postBatches(install, bodies)));
      },
    },
  );
  const baseline = { name: "plain INSERT", value: plain };
  return [{ work: "REST ingest", unit: "a second", crivo, baseline, target: { atLeast: 0.5 } }];
};
