import type { Command } from "@commander-js/extra-typings";
import { z } from "zod";
import { clientFromEnvironment, listAll } from "../client/client.ts";
import { EXIT_BY_VERDICT } from "../terminal/exit.ts";
import { jsonOption, nonEmpty } from "../terminal/options.ts";
import { type Line, printResult, styled, toTable } from "../terminal/print.ts";

const harmSchema = z.looseObject({
  id: z.string(),
  status: z.string(),
  agent: z.string(),
  version: z.string(),
  summary: z.string(),
});
const clearingSchema = harmSchema.extend({ request_id: z.string().nullable() });

function describeClearing({ status, agent, version, summary, request_id }: z.output<typeof clearingSchema>): Line[] {
  if (status === "cleared") return [summary, `That no longer stands against ${agent} ${version}.`];
  return [
    [styled("PENDING", "bold", "yellow"), `  It stands against ${agent} ${version} until a second person approves.`],
    summary,
    styled(`Request ${request_id}`, "dim"),
  ];
}

export function registerHarmCommands(program: Command): void {
  const harms = program.command("harms").description("List and clear the rollbacks and stops that bar a version");

  harms
    .command("list")
    .description("List harms, newest first")
    .option("--agent <agent>", "only this agent's", nonEmpty)
    .option("--status <status>", "only those that are standing, or cleared", nonEmpty)
    .addOption(jsonOption())
    .action(async (options) => {
      const filters = { agent: options.agent, status: options.status };
      const data = await listAll(clientFromEnvironment(), "harms", filters, harmSchema);
      const rows = data.map(({ id, status, agent, summary }) => [id, status, agent, summary]);
      const lines = data.length ? toTable(["ID", "STATUS", "AGENT", "WHAT HAPPENED"], rows) : ["No harms match."];
      printResult(options, { data, total: data.length }, lines);
    });

  harms
    .command("clear")
    .description("Let a version come back after a rollback, or after a rollout that stopped on harm")
    .argument("<id>", "the harm's id", nonEmpty)
    .requiredOption("--reason <text>", "why the version is sound, for the record", nonEmpty)
    .addOption(jsonOption())
    .action(async (id, options) => {
      const harm = await clientFromEnvironment().post(
        `harms/${encodeURIComponent(id)}/clear`,
        { reason: options.reason },
        clearingSchema,
      );
      if (harm.status !== "cleared") process.exitCode = EXIT_BY_VERDICT.inconclusive;
      printResult(options, harm, describeClearing(harm));
    });
}
