import type { Command } from "@commander-js/extra-typings";
import { countOf } from "@crivo/core/values/text";
import { clientFromEnvironment } from "../client/client.ts";
import { timeoutOption } from "../client/wait.ts";
import { jsonOption, nonEmpty } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";
import { awaitSweep, describeUnjudged, startedSchema } from "./sweep.ts";

export function registerEvaluateCommand(program: Command): void {
  program
    .command("evaluate")
    .description("Sample and judge what has been received, without waiting for the schedule")
    .argument("[agent]", "only this agent", nonEmpty)
    .option("--wait", "return once nothing that the sweep covers waits for the worker")
    .addOption(timeoutOption())
    .addOption(jsonOption())
    .action(async (agent, options) => {
      const client = clientFromEnvironment();
      const subject = agent ?? "all agents";
      const started = await client.post("sweeps", { agent }, startedSchema);
      if (!options.wait) return printResult(options, started, [`Started a sweep of ${subject} (${started.id}).`]);
      const sweep = await awaitSweep(client, started.id, AbortSignal.timeout(options.timeout * 1000));
      const left = sweep.awaiting_scorers
        ? [`Left for your scorers: ${countOf(sweep.awaiting_scorers, "evaluation")}.`]
        : [];
      printResult(options, sweep, [
        `The sweep of ${subject} is done (${sweep.id}).`,
        ...left,
        ...describeUnjudged(sweep),
      ]);
    });
}
