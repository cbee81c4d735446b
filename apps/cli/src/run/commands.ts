import { type Command, Option } from "@commander-js/extra-typings";
import { countOf } from "@crivo/core/values/text";
import { clientFromEnvironment } from "../client/client.ts";
import { splitList } from "../datasets/split-list.ts";
import { directoryOption } from "../project/paths.ts";
import { LIMITS } from "../project/read-agent.ts";
import { CliError } from "../terminal/cli-error.ts";
import { EXIT } from "../terminal/exit.ts";
import { jsonOption, nonEmpty, wholeNumberFrom } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";
import { runExperiment } from "./run-experiment.ts";
import { runLocally } from "./run-locally.ts";
import type { RunSummary } from "./run-version.ts";
import { scoreExperiment } from "./score-experiment.ts";

export function registerRunCommand(program: Command): void {
  program
    .command("run")
    .description("Call the agent on every case and grade its runs; run it again to resume")
    .argument("[version...]", "the versions to run (default: all in agent.yaml)")
    .addOption(directoryOption())
    .option("--split <splits>", "only these splits (default: all but holdout)", splitList)
    .option("--holdout", "run holdout too")
    .addOption(
      new Option("--command <command>", "call this, not what agent.yaml says").argParser(nonEmpty).conflicts("url"),
    )
    .option("--url <url>", "post to this endpoint, not what agent.yaml says", nonEmpty)
    .option("--trials <n>", "runs of each case (default: agent.yaml's, or 3)", wholeNumberFrom(1, LIMITS.trials))
    .option("--concurrency <n>", "runs at a time (default: agent.yaml's, or 4)", wholeNumberFrom(1, LIMITS.concurrency))
    .option(
      "--timeout <seconds>",
      "for one call of the agent (default: agent.yaml's, or 300)",
      wholeNumberFrom(1, LIMITS.timeout_seconds),
    )
    .addOption(
      new Option("--experiment <id>", "make a registered experiment's runs, and send them to the server")
        .argParser(nonEmpty)
        .conflicts(["split", "holdout", "trials", "fresh", "reuse"]),
    )
    .option("--fresh", "set the runs so far aside, and start again")
    .addOption(
      new Option("--reuse", "keep the runs so far: the agent is still the one that made them").conflicts("fresh"),
    )
    .option("--keep-crashes", "count crashes as failed runs even if the agent never answers")
    .addOption(jsonOption())
    .action(async (versions, options) => {
      if ((options.command || options.url) && versions.length !== 1) {
        throw new CliError("bad_usage", "--command and --url call one version. Name exactly one.");
      }
      if (options.experiment) {
        const [client, stop] = [clientFromEnvironment(), stopOnSignals()];
        const sent = await runExperiment(client, options.experiment, versions, options, stop);
        await scoreExperiment(client, options.experiment, options, stop);
        const next = `For the result: crivo experiments show ${sent.experiment_id} --wait`;
        if (sent.simulator_errors > 0) process.exitCode = EXIT.inconclusive;
        const done = `Sent ${countOf(sent.made, "run")}; ${sent.left} left to make.`;
        return printResult(options, sent, [done, ...describeSimulatorErrors(sent), next]);
      }
      const result = await runLocally([...new Set(versions)], options, stopOnSignals());
      if (result.versions.some(({ grader_errors, simulator_errors }) => grader_errors + simulator_errors > 0))
        process.exitCode = EXIT.inconclusive;
      printResult(options, result, result.versions.flatMap(describeSummary));
    });
}

/** Agents run in process groups of their own, which the terminal's signals don't reach. */
function stopOnSignals(): AbortSignal {
  const stop = new AbortController();
  const reason = new CliError("interrupted", "Stopped. The finished runs are kept; run the same command to go on.");
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => stop.abort(reason));
  return stop.signal;
}

function describeSimulatorErrors(found: Pick<RunSummary, "simulator_errors" | "simulator_error">): string[] {
  if (found.simulator_errors === 0) return [];
  return [
    `  The simulated user failed in ${countOf(found.simulator_errors, "run")}: ${found.simulator_error}`,
    "  Run the same command to go on with them; the agent's turns so far stand.",
  ];
}

function describeSummary(summary: RunSummary): string[] {
  const { version, folder, made, kept, graded_again, superseded, passed, failed, unjudged, grader_errors } = summary;
  const work = [
    `made ${countOf(made, "run")}`,
    kept > 0 && `kept ${kept}`,
    graded_again > 0 && `graded ${graded_again} again`,
    summary.continued > 0 && `went on with ${summary.continued}`,
    superseded > 0 && `set aside ${superseded} whose case, agent or plan may have changed`,
  ];
  const errors = `${countOf(grader_errors, "grade")} failed, such as ${summary.grader_error}`;
  return [
    `${version}: ${work.filter(Boolean).join(", ")}, in ${folder}. ${passed} passed, ${failed} failed, ${unjudged} unjudged.`,
    ...(grader_errors > 0
      ? [`  ${errors}`, "  Run the same command to grade them again; the agent is not called."]
      : []),
    ...describeSimulatorErrors(summary),
  ];
}
