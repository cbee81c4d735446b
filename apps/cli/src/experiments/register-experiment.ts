import type { Split } from "@crivo/core/datasets/vocabulary";
import { digestOf } from "@crivo/core/values/digest";
import { type Client, ProblemError } from "../client/client.ts";
import { type Experiment, experimentSchema } from "../client/experiment.ts";
import { findInProject, PATHS } from "../project/paths.ts";
import { readGraders } from "../project/read-graders.ts";
import { readProject } from "../project/read-project.ts";
import { CliError } from "../terminal/cli-error.ts";

export type RegisterOptions = {
  dir: string;
  dataset: string;
  agent?: string;
  name?: string;
  split?: Split[];
  trials?: number;
  dryRun?: boolean;
};

const APPLY = `Apply each file in ${PATHS.graders}/ first, with crivo apply FILE --approve.`;

/** Freezes the directory's charter and gate, with the server's dataset and its copies of the directory's graders. */
export async function registerExperiment(
  client: Client,
  versions: { baseline: string; candidate: string },
  options: RegisterOptions,
): Promise<Experiment> {
  const { agent, charter, gate } = await readProject(options.dir);
  if (!options.agent && !findInProject(options.dir, "agent")) {
    throw new CliError("bad_usage", `There is no ${PATHS.agent} in ${options.dir}. Give --dir, or name the --agent.`);
  }
  const folder = findInProject(options.dir, "graders");
  const graders = folder ? await readGraders(folder) : undefined;
  const body = {
    ...versions,
    name: options.name,
    agent: options.agent ?? agent.name,
    dataset: options.dataset,
    splits: options.split,
    trials: options.trials ?? agent.trials,
    evaluators: graders?.map(({ name }) => name),
    simulator: agent.simulator,
    charter,
    release_gate: gate,
  };
  const send = (isDryRun: boolean): Promise<Experiment> =>
    client.post(`experiments?dry_run=${isDryRun}`, body, experimentSchema);

  // A dry run first, since a plan can't be changed once it is registered.
  const rehearsed = await send(true).catch((error) => {
    const lacksGrader = error instanceof ProblemError && error.status === 404 && /evaluator/i.test(error.message);
    throw lacksGrader ? new CliError(error.code, `${error.message} ${APPLY}`) : error;
  });
  const differing = graders?.find(({ name, definition }) =>
    rehearsed.evaluators.some((frozen) => frozen.name === name && frozen.digest !== digestOf(definition)),
  );
  if (differing)
    throw new CliError("graders_differ", `The server's "${differing.name}" is not the directory's. ${APPLY}`);
  return options.dryRun ? rehearsed : send(false);
}
