import { findDescendant } from "../../../apps/cli/src/serve/testing/processes.ts";
import type { Benchmark } from "../figure.ts";
import { inTurns, requireCount, secondsOf, sized, times } from "../measure.ts";
import { avoidScheduledSweep, Install } from "../stack/install.ts";
import { mebibytesOf, PARTS, profiled } from "../stack/processes.ts";
import { startStandIn } from "../stack/stand-in.ts";
import { agentName, BATCH, postBatches, shortExecution, toBody } from "../workloads/executions.ts";
import { govern } from "../workloads/governance.ts";

const RATE = 0.01;
/** The first 1% of the range of a SHA-256 digest. */
const SAMPLED = "sha256(convert_to(':' || external_id, 'UTF8')) < '\\x028f5c28f5c28f5c'::bytea";

type Swept = { seconds: number; passSeconds: number; peakMebibytes: number };

function* bodiesOf(count: number): Generator<Buffer> {
  for (let batch = 0; batch < count / BATCH; batch++)
    yield toBody(times(BATCH, () => shortExecution(agentName(batch))));
}

/** The judge takes one call and never answers, which leaves the cores to the sweep. */
async function sweepThrough(count: number): Promise<Swept> {
  await using judge = await startStandIn(3_600_000);
  await using install = await Install.open();
  await govern(install, judge, { rate: RATE, concurrency: 1 });
  await avoidScheduledSweep(10 + count / 5000);
  await postBatches(install, bodiesOf(count));
  await install.query("VACUUM ANALYZE");
  await install.query("CHECKPOINT");
  requireCount("sweep_batches before the sweep", await install.number("SELECT count(*) FROM sweep_batches"), 0);

  const pass = (): Promise<number> => install.number(`SELECT count(*) FROM executions WHERE ${SAMPLED}`);
  const { passSeconds } = await inTurns({ warmUps: 1, rounds: 3 }, { passSeconds: () => secondsOf(pass) });
  const { server } = install.running;
  const seconds = await profiled(`sweep of ${count}`, server, () => install.sweep("sampled"));
  requireCount("evaluations", await install.number("SELECT count(*) FROM evaluations"), await pass());
  return { seconds, passSeconds, peakMebibytes: mebibytesOf(findDescendant(server, PARTS.worker), "status", "VmHWM") };
}

export const sweep: Benchmark = async ({ scale }) => {
  const small = await sweepThrough(sized(100_000, scale));
  const large = await sweepThrough(sized(1_000_000, scale));
  return [
    {
      work: "Sweep of 1,000,000 at 1%",
      unit: "s",
      crivo: large.seconds,
      baseline: { name: "one SQL pass", value: large.passSeconds },
      target: { atMost: 5 },
    },
    {
      work: "The worker's peak memory in that sweep",
      unit: "MiB",
      crivo: large.peakMebibytes,
      baseline: { name: "at 100,000", value: small.peakMebibytes },
      target: { atMost: 1.25 },
    },
  ];
};
