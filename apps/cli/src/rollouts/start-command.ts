import type { Command } from "@commander-js/extra-typings";
import { rolloutSchema, startedRolloutSchema } from "@crivo/core/rollouts/rollout";
import { clientFromEnvironment, readReply } from "../client/client.ts";
import { timeoutOption } from "../client/wait.ts";
import { type askGate, readGateAnswer, sweepAndAskGate } from "../gate/ask-gate.ts";
import { describeAnswer } from "../gate/describe-answer.ts";
import { describeFindings } from "../gate/describe-findings.ts";
import { EXIT_BY_VERDICT } from "../terminal/exit.ts";
import { commaList, jsonOption, nonEmpty } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";
import { describeRollout } from "./describe-rollout.ts";
import { metricList, share, stepList } from "./plan-options.ts";

const passedSchema = startedRolloutSchema.extend({ rollout: rolloutSchema });

export function registerStartCommand(rollout: Command): void {
  rollout
    .command("start")
    .description("Ask the gate, and start a rollout on a pass")
    .argument("<agent>", "the agent's name", nonEmpty)
    .argument("<version>", "the candidate", nonEmpty)
    .requiredOption("--to <environment>", "the environment to enter", nonEmpty)
    .requiredOption(
      "--metric <evaluator:measure[=margin][@truth]>",
      "a measure to watch, and the drop to tolerate (default: 5%); @truth allows for its judge's errors; repeatable",
      metricList,
    )
    .option("--steps <steps>", "the steps before full (default: shadow,10%,50%)", stepList)
    .option("--slices <slices>", "only traffic with one of these slices is eligible", commaList)
    .option("--shadowed-share <share>", "the share of eligible requests that you shadow, if not all", (text) =>
      share(text),
    )
    .option("--automatic", "pass each step as soon as it clears")
    .option("--alpha <share>", "the chance that any interval is ever wrong (default: 5%)", (text) => share(text))
    .option("--salt <text>", "decides which keys get the candidate (default: a new one)", nonEmpty)
    .option("--wait", "first judge whatever the gate lacks of the runs so far, and ignore later traffic")
    .addOption(timeoutOption())
    .addOption(jsonOption())
    .action(async (agent, version, options) => {
      const client = clientFromEnvironment();
      const question = { agent, version, to: options.to, promote: false };
      const { metric: metrics, steps, slices: eligible_slices, shadowedShare: shadowed_share, alpha, salt } = options;
      const advance = options.automatic ? "automatic" : "manual";
      const ask = askToStart({ metrics, steps, eligible_slices, shadowed_share, advance, alpha, salt });
      const answer = await (options.wait
        ? sweepAndAskGate(client, question, options.timeout * 1000, ask)
        : ask(client, question));
      process.exitCode = EXIT_BY_VERDICT[answer.verdict];
      const lines = answer.allowed
        ? [...describeRollout(passedSchema.parse(answer).rollout), ...describeFindings(answer.risks ?? [])]
        : describeAnswer(answer, false);
      printResult(options, answer, lines);
    });
}

function askToStart(plan: object): typeof askGate {
  return async (client, question, sweep_id) => {
    const { agent, version, to } = question;
    const body = { agent, version, to, sweep_id, ...plan };
    const reply = await client.send("POST", "rollouts", body);
    const answer = readGateAnswer(reply, question);
    if (answer.allowed) readReply(reply, passedSchema);
    return answer;
  };
}
