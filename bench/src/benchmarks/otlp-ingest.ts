import type { Benchmark } from "../figure.ts";
import { inTurns, say, sideBySide, sized, times, until } from "../measure.ts";
import { ingestIntoMlflow } from "../peers/mlflow.ts";
import { send } from "../stack/http.ts";
import { Install } from "../stack/install.ts";
import { profiled } from "../stack/processes.ts";
import { agentName, BATCH, batchesOf, SENDERS, wholeExecution } from "../workloads/executions.ts";
import { insertPlainly } from "../workloads/plain-insert.ts";
import { writeExport } from "../workloads/traces.ts";

const exportsOf = (traces: number): Uint8Array[] =>
  times(traces / BATCH, (batch) => writeExport(agentName(batch), BATCH));

/** From the first request until the last trace is an execution, and so with the seconds that a trace must be quiet. */
async function ingestIntoCrivo(install: Install, traces: number): Promise<number> {
  const bodies = exportsOf(traces);
  const { server } = install.running;
  const headers = { ...install.headers, "content-type": "application/x-protobuf" };
  const countExecutions = (): Promise<number> =>
    install.number("SELECT coalesce(sum(executions), 0) FROM ingest_batches");
  const expected = (await countExecutions()) + traces;
  const seconds = await profiled("OTLP ingest", server, async () => {
    await sideBySide(SENDERS, bodies, (body) => send(`${server.url}/v1/traces`, headers, body));
    await until("every trace is an execution", async () => (await countExecutions()) === expected);
  });
  return traces / seconds;
}

export const otlpIngest: Benchmark = async ({ scale, withPeers }) => {
  await using install = await Install.open();
  say(`a trace takes ${Math.round(writeExport("agent", BATCH).length / BATCH)} bytes`);
  const { crivo, plain } = await inTurns(
    { warmUps: 1, rounds: 3 },
    {
      plain: () => insertPlainly(install, batchesOf(sized(20_000, scale), wholeExecution)),
      crivo: (round) => ingestIntoCrivo(install, sized(round === 0 ? 5000 : 30_000, scale)),
    },
  );
  const mlflow = withPeers
    ? await ingestIntoMlflow(install, exportsOf(sized(400, scale)), exportsOf(sized(2000, scale)))
    : null;
  const figure = { work: "OTLP ingest, until visible", unit: "a second", crivo };
  return [
    { ...figure, baseline: { name: "plain INSERT", value: plain }, target: { atLeast: 0.2 } },
    { ...figure, baseline: { name: "MLflow", value: mlflow }, target: { atLeast: 15 } },
  ];
};
