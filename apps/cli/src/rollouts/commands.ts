import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "@commander-js/extra-typings";
import { type Rollout, rolloutSchema, rolloutSummarySchema } from "@crivo/core/rollouts/rollout";
import { type Client, clientFromEnvironment, listAll, ProblemError } from "../client/client.ts";
import { timeoutOption } from "../client/wait.ts";
import { EXIT } from "../terminal/exit.ts";
import { jsonOption, nonEmpty, wholeNumberFrom } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";
import { createProgress } from "../terminal/progress.ts";
import { describeRollout, describeRollouts } from "./describe-rollout.ts";
import { registerStartCommand } from "./start-command.ts";

const EXIT_BY_STATUS: Record<Rollout["status"], number> = {
  completed: EXIT.done,
  stopped: EXIT.fail,
  running: EXIT.inconclusive,
};

/** The refusals of an advance that the rollout's own state explains. */
const REFUSALS = ["rollout_held", "rollout_moved", "rollout_ended"];

// Loose, so that `--json` passes on the fields of a newer server.
const replySchema = rolloutSchema.loose();

const pathOf = (id: string): string => `rollouts/${encodeURIComponent(id)}`;

function getRollout(client: Client, id: string): Promise<Rollout> {
  return client.get(pathOf(id), replySchema, { retry: true });
}

/** The rollout once it has ended, or as it stands when the time is up. */
async function awaitEnd(client: Client, id: string, timeoutMs: number): Promise<Rollout> {
  const deadline = AbortSignal.timeout(timeoutMs);
  const report = createProgress(30_000);
  for (let delayMs = 250; ; delayMs = Math.min(delayMs * 2, 15_000)) {
    const rollout = await getRollout(client, id);
    if (rollout.status !== "running") return rollout;
    report(`Step ${rollout.step}: ${rollout.holds[0]?.message ?? "It can advance."}`);
    if (!(await sleep(delayMs, true, { signal: deadline }).catch(() => false))) return rollout;
  }
}

export function registerRolloutCommands(program: Command): void {
  const rollout = program.command("rollout").description("Release a version gradually: shadow, canary, then full");
  registerStartCommand(rollout);

  rollout
    .command("list")
    .description("List rollouts, newest first")
    .option("--agent <agent>", "only this agent's", nonEmpty)
    .option("--environment <environment>", "only those into this environment", nonEmpty)
    .option("--status <status>", "only those that are running, completed or stopped", nonEmpty)
    .addOption(jsonOption())
    .action(async ({ json, ...filters }) => {
      const data = await listAll(clientFromEnvironment(), "rollouts", filters, rolloutSummarySchema.loose());
      printResult({ json }, { data, total: data.length }, describeRollouts(data));
    });

  rollout
    .command("show")
    .description("Show a rollout's evidence; exits with 0 if it completed, 1 if it stopped and 2 while it runs")
    .argument("<id>", "the rollout's id", nonEmpty)
    .option("--wait", "wait until it ends")
    .addOption(timeoutOption())
    .addOption(jsonOption())
    .action(async (id, options) => {
      const client = clientFromEnvironment();
      const shown = await (options.wait ? awaitEnd(client, id, options.timeout * 1000) : getRollout(client, id));
      process.exitCode = EXIT_BY_STATUS[shown.status];
      printResult(options, shown, describeRollout(shown));
    });

  rollout
    .command("advance")
    .description("Pass a step that has cleared; the last one promotes. Exits with 2 if it is held, and 1 if it stopped")
    .argument("<id>", "the rollout's id", nonEmpty)
    .option("--from-step <number>", "pass only this step, so that a repeat is harmless", wholeNumberFrom(1, 10))
    .addOption(jsonOption())
    .action(async (id, options) => {
      const client = clientFromEnvironment();
      const { fromStep } = options;
      const shown = await client
        .post(`${pathOf(id)}/advance`, { from_step: fromStep }, replySchema)
        .catch(async (error: unknown) => {
          if (!(error instanceof ProblemError && REFUSALS.includes(error.code))) throw error;
          const found = await getRollout(client, id);
          const stepsPast = found.status === "running" ? found.step - (fromStep ?? found.step) : 0;
          if (stepsPast < 0) throw error;
          process.exitCode = stepsPast > 0 ? EXIT.done : EXIT_BY_STATUS[found.status];
          return found;
        });
      printResult(options, shown, describeRollout(shown));
    });

  rollout
    .command("stop")
    .description("Give all traffic back to the stable version")
    .argument("<id>", "the rollout's id", nonEmpty)
    .option("--reason <text>", "why, for the record", nonEmpty)
    .addOption(jsonOption())
    .action(async (id, options) => {
      const stopped = await clientFromEnvironment().post(
        `${pathOf(id)}/stop`,
        { reason: options.reason },
        replySchema,
        { retry: true },
      );
      printResult(options, stopped, describeRollout(stopped));
    });
}
