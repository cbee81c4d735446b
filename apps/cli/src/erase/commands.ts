import { type Command, InvalidArgumentError } from "@commander-js/extra-typings";
import { describeErasure, erasureResultSchema } from "@crivo/core/privacy/erasure";
import { clientFromEnvironment } from "../client/client.ts";
import { CliError } from "../terminal/cli-error.ts";
import { EXIT_BY_VERDICT } from "../terminal/exit.ts";
import { jsonOption, nonEmpty, repeatable } from "../terminal/options.ts";
import { printResult, styled } from "../terminal/print.ts";

const ERASURE_TIMEOUT_MS = 900_000;

type Pair = [key: string, value: string];

function metadataPairs(text: string, earlier: Pair[] = []): Pair[] {
  const [, key, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!key || !value) throw new InvalidArgumentError("It must be KEY=VALUE.");
  if (earlier.some(([other]) => other === key)) throw new InvalidArgumentError(`"${key}" is given twice.`);
  return [...earlier, [key, value]];
}

/** A second value would silently replace the first, whose executions would then seem erased. */
function once(text: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("The option takes one value. Erase once for each.");
  return nonEmpty(text);
}

export function registerEraseCommand(program: Command): void {
  program
    .command("erase")
    .description("Remove for good the content of the executions that meet every condition")
    .option("--id <id>", "an execution's id; may be repeated", repeatable)
    .option("--conversation <id>", "a conversation's id, as it was sent", once)
    .option("--metadata <key=value>", "a top-level value of the metadata; may be repeated", metadataPairs)
    .option("--agent <agent>", "only this agent", once)
    .option("--version <version>", "only this version of the agent", once)
    .option("--environment <environment>", "only this environment", once)
    .option("--from <time>", "received from this ISO 8601 date or time on", once)
    .option("--to <time>", "received before this date or time", once)
    .option("--reason <text>", "why; it stays in the audit log, so name nobody", nonEmpty)
    .option("--dry-run", "print what would go and what would stay, and erase nothing")
    .addOption(jsonOption())
    .action(async (options) => {
      const { id: ids, conversation: conversation_id, agent, version, environment, from, to, reason, dryRun } = options;
      if (!reason && !dryRun) throw new CliError("bad_usage", "Give --reason to erase, or --dry-run to count first.");
      const metadata = options.metadata && Object.fromEntries(options.metadata);
      const filter = { ids, conversation_id, metadata, agent, version, environment, from, to };
      const path = dryRun ? "erasures?dry_run=true" : "erasures";
      const result = await clientFromEnvironment().post(path, { filter, reason }, erasureResultSchema, {
        timeoutMs: ERASURE_TIMEOUT_MS,
      });
      // Exits with 2, so that a script can't take a partial erasure for a complete one.
      if (!dryRun && result.remaining > 0) process.exitCode = EXIT_BY_VERDICT.inconclusive;
      printResult(options, result, [
        ...describeErasure(result),
        "",
        styled("What stays", "bold"),
        ...result.stays.map(({ message }) => `  ${message}`),
      ]);
    });
}
