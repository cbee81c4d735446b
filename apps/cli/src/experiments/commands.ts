import type { Command } from "@commander-js/extra-typings";
import { countOf } from "@crivo/core/values/text";
import { clientFromEnvironment } from "../client/client.ts";
import { timeoutOption } from "../client/wait.ts";
import { splitList } from "../datasets/split-list.ts";
import { directoryOption } from "../project/paths.ts";
import { LIMITS } from "../project/read-agent.ts";
import { addFormatOptions } from "../report/deliver.ts";
import { jsonOption, nonEmpty, wholeNumberFrom } from "../terminal/options.ts";
import { printResult, styled } from "../terminal/print.ts";
import { registerExperiment } from "./register-experiment.ts";
import { showExperiment } from "./show-experiment.ts";

export function registerExperimentCommands(program: Command): void {
  const experiments = program
    .command("experiments")
    .description("Compare versions by a plan that the server has frozen");

  experiments
    .command("register")
    .description("Freeze the directory's charter, gate and graders before the first run")
    .argument("<baseline>", "the version in use", nonEmpty)
    .argument("<candidate>", "the version that would replace it", nonEmpty)
    .requiredOption("--dataset <name>", "a dataset on the server; its latest version is frozen", nonEmpty)
    .addOption(directoryOption())
    .option("--agent <name>", "the agent's name (default: agent.yaml's)", nonEmpty)
    .option("--name <name>", "what to call the experiment", nonEmpty)
    .option("--split <splits>", "only these splits (default: all with a gate, all but holdout without)", splitList)
    .option("--trials <n>", "runs of each case (default: agent.yaml's, or 3)", wholeNumberFrom(1, LIMITS.trials))
    .option("--dry-run", "review the plan, and register nothing")
    .addOption(jsonOption())
    .action(async (baseline, candidate, options) => {
      const experiment = await registerExperiment(clientFromEnvironment(), { baseline, candidate }, options);
      const { id, dataset, dataset_version, splits, progress, review } = experiment;
      const plan = `${countOf(progress.planned, "run")} on version ${dataset_version} of ${dataset} (${splits.join(", ")})`;
      printResult(options, experiment, [
        options.dryRun ? `Dry run: the plan has ${plan}.` : `Registered experiment ${id}: ${plan}.`,
        `What ${review.split} can detect: ${review.power}`,
        ...review.warnings.map((warning) => [styled("Note: ", "yellow"), warning]),
        ...(options.dryRun ? [] : [`Next: crivo run --experiment ${id}`]),
      ]);
    });

  const show = experiments
    .command("show")
    .description("Give an experiment's verdict and report")
    .argument("<id>", "the experiment's id", nonEmpty)
    .option("--wait", "first wait until every run has come and is graded")
    .addOption(timeoutOption());
  addFormatOptions(show).action((id, options) => showExperiment(clientFromEnvironment(), id, options));
}
