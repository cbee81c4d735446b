import { setTimeout as sleep } from "node:timers/promises";
import type { Benchmark } from "../figure.ts";
import { inTurns, secondsOf, sized } from "../measure.ts";
import { measureMlflowAtRest } from "../peers/mlflow.ts";
import { Install } from "../stack/install.ts";
import { readPss } from "../stack/processes.ts";
import { fillWithJudged } from "../workloads/judged.ts";

export const start: Benchmark = async ({ scale, withPeers }) => {
  await using install = await Install.open();
  await fillWithJudged(install, sized(5000, scale));
  const { seconds } = await inTurns(
    { warmUps: 0, rounds: 3 },
    {
      async seconds() {
        await install.stop();
        return secondsOf(() => install.start());
      },
    },
  );
  const idleMs = 60_000 * scale;
  await sleep(idleMs);
  const mebibytes = readPss(install.running.server);
  const mlflow = withPeers ? await measureMlflowAtRest(install, idleMs) : null;
  const target = { atMost: 0.25 };
  return [
    { work: "Start", unit: "s", crivo: seconds, baseline: { name: "MLflow", value: mlflow?.seconds ?? null }, target },
    {
      work: "Idle memory, with PostgreSQL",
      unit: "MiB",
      crivo: mebibytes,
      baseline: { name: "MLflow, without", value: mlflow?.mebibytes ?? null },
      target,
    },
  ];
};
