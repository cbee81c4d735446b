import type { Command } from "@commander-js/extra-typings";
import { countOf } from "@crivo/core/values/text";
import { z } from "zod";
import { clientFromEnvironment } from "../client/client.ts";
import { type JsonOption, jsonOption, nonEmpty } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";

type Filter = { agent?: string; version?: string; evaluator?: string };

function withFilter(command: Command): Command<[], Filter & JsonOption> {
  return command
    .option("--agent <agent>", "only this agent's", nonEmpty)
    .option("--version <version>", "only those of this version of the agent", nonEmpty)
    .option("--evaluator <evaluator>", "only this evaluator's", nonEmpty)
    .addOption(jsonOption());
}

/** What someone has dismissed stays dismissed. */
function toFilter({ agent, version, evaluator }: Filter): object {
  return { agent, version, evaluator, unjudged: true };
}

export function registerEvaluationCommands(program: Command): void {
  const evaluations = program.command("evaluations").description("Retry or dismiss evaluations that have no score");

  withFilter(evaluations.command("retry"))
    .description("Judge errors and abstentions again, by the current version if theirs was replaced")
    .action(async (options) => {
      const result = await clientFromEnvironment().post(
        "evaluations/retry",
        { filter: toFilter(options) },
        z.looseObject({ retried: z.number() }),
      );
      printResult(options, result, [`Queued ${countOf(result.retried, "evaluation")} again.`]);
    });

  withFilter(evaluations.command("dismiss"))
    .description("Accept that they stay without a score, so that they stop holding the gate")
    .requiredOption("--reason <text>", "why, for the record", nonEmpty)
    .action(async (options) => {
      const result = await clientFromEnvironment().post(
        "evaluations/dismiss",
        { filter: toFilter(options), reason: options.reason },
        z.looseObject({ dismissed: z.number(), request_id: z.string().optional() }),
      );
      printResult(options, result, [
        result.request_id
          ? `Nothing is dismissed yet. It waits for a second person: crivo approvals approve ${result.request_id}`
          : `Dismissed ${countOf(result.dismissed, "evaluation")}.`,
      ]);
    });
}
