import type { Command } from "@commander-js/extra-typings";
import { describeMatches, describeOutcomes, rereadAnswerSchema, rereadSchema } from "@crivo/core/traces/reread";
import { clientFromEnvironment } from "../client/client.ts";
import { awaitWork, timeoutOption } from "../client/wait.ts";
import { CliError } from "../terminal/cli-error.ts";
import { EXIT_BY_VERDICT } from "../terminal/exit.ts";
import { jsonOption, nonEmpty, repeatable } from "../terminal/options.ts";
import { type Line, printResult, styled } from "../terminal/print.ts";

export function registerRereadCommand(program: Command): void {
  program
    .command("reread")
    .description("Read stored traces again, after an upgrade or a mapping. Those that change are judged afresh")
    .option("--id <id>", "a trace's id; may be repeated", repeatable)
    .option("--agent <agent>", "only this agent's", nonEmpty)
    .option("--service <service>", "only this service's", nonEmpty)
    .option("--sender <sender>", "only this framework's or convention's, as `crivo senders` names it", nonEmpty)
    .option("--from <time>", "received from this ISO 8601 date or time on", nonEmpty)
    .option("--to <time>", "received before this date or time", nonEmpty)
    .option("--all", "every stored trace")
    .option("--dry-run", "only count them")
    .option("--wait", "wait until all are read, and print what became of them")
    .addOption(timeoutOption())
    .addOption(jsonOption())
    .action(async (options) => {
      const { id: ids, agent, service, sender, from, to, all, dryRun } = options;
      const filter = { ids, agent, service, sender, from, to };
      if (Object.values(filter).some(Boolean) === Boolean(all))
        throw new CliError("bad_usage", "Give either a condition, such as --agent or --from, or --all.");
      const client = clientFromEnvironment();
      const answer = await client.post(dryRun ? "rereads?dry_run=true" : "rereads", { filter }, rereadAnswerSchema);
      const lines: Line[] = [describeMatches(answer)];
      if (answer.request_id) {
        lines.push([
          styled("PENDING", "bold", "yellow"),
          `  It waits for a second person: request ${answer.request_id}`,
        ]);
      } else if (answer.reread && options.wait) {
        const { id } = answer.reread;
        answer.reread = await awaitWork({ kind: "Reread", id, timeoutSeconds: options.timeout }, async () => {
          const reread = await client.get(`rereads/${id}`, rereadSchema);
          return reread.finished_at ? reread : `${reread.done} of ${reread.traces} read`;
        });
        lines.push(...describeOutcomes(answer.reread.outcomes));
      } else if (answer.reread) lines.push(`Reread ${answer.reread.id} goes on in the background.`);
      if (answer.request_id || answer.reread?.outcomes.failed) process.exitCode = EXIT_BY_VERDICT.inconclusive;
      printResult(options, answer, lines);
    });
}
