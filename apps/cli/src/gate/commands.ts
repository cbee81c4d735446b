import type { Command } from "@commander-js/extra-typings";
import type { GateAnswer } from "@crivo/core/gate/answer";
import { clientFromEnvironment } from "../client/client.ts";
import { timeoutOption } from "../client/wait.ts";
import { EXIT_BY_VERDICT } from "../terminal/exit.ts";
import { jsonOption, nonEmpty } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";
import { askGate, sweepAndAskGate } from "./ask-gate.ts";
import { describeAnswer } from "./describe-answer.ts";
import { registerOverrideCommand } from "./override.ts";
import { describeRollback, rollBack } from "./roll-back.ts";
import { withSummary } from "./summary.ts";

export function registerGateCommands(program: Command): void {
  defineQuestion(program.command("gate").description("Ask whether a version may enter an environment"), false);
  defineQuestion(program.command("promote").description("Ask the gate, and move the version on a pass"), true);
  registerOverrideCommand(program);

  program
    .command("rollback")
    .description("Give an environment back to a version that held it before")
    .argument("<agent>", "the agent's name", nonEmpty)
    .requiredOption("--to <environment>", "the environment to roll back", nonEmpty)
    .option("--version <version>", "the version to restore (default: the latest that did no harm)", nonEmpty)
    .option("--undo", "take back the last rollback, which removed --version, holding nothing against the holder")
    .option("--reason <text>", "why, for the record", nonEmpty)
    .addOption(jsonOption())
    .action(async (agent, options) => {
      const { to, version, reason, undo } = options;
      const rollback = await rollBack(clientFromEnvironment(), { agent, to, version, reason, undo });
      printResult(options, rollback, describeRollback(rollback));
    });
}

function defineQuestion(command: Command, promote: boolean): void {
  command
    .argument("<agent>", "the agent's name", nonEmpty)
    .argument("<version>", "the version to advance", nonEmpty)
    .requiredOption("--to <environment>", "the environment to enter", nonEmpty)
    .option("--wait", "first judge whatever the gate lacks of the runs so far, and ignore later traffic")
    .addOption(timeoutOption())
    .option("--summary <file>", "add the answer to this file as Markdown, as for $GITHUB_STEP_SUMMARY", nonEmpty)
    .addOption(jsonOption())
    .action(async (agent, version, options) => {
      const question = { agent, version, to: options.to, promote };
      const ask = async (): Promise<GateAnswer> => {
        const client = clientFromEnvironment();
        return options.wait ? sweepAndAskGate(client, question, options.timeout * 1000) : askGate(client, question);
      };
      const answer = await (options.summary ? withSummary(options.summary, promote, ask) : ask());
      process.exitCode = EXIT_BY_VERDICT[answer.verdict];
      printResult(options, answer, describeAnswer(answer, promote));
    });
}
