import type { Command } from "@commander-js/extra-typings";
import { z } from "zod";
import { clientFromEnvironment } from "../client/client.ts";
import { EXIT_BY_VERDICT } from "../terminal/exit.ts";
import { jsonOption, nonEmpty } from "../terminal/options.ts";
import { type Line, printResult, styled } from "../terminal/print.ts";

const overrideSchema = z.looseObject({
  status: z.enum(["overridden", "pending", "unchanged"]),
  agent: z.string(),
  version: z.string(),
  to: z.string(),
  gate: z.looseObject({ verdict: z.string(), reasons: z.array(z.looseObject({ message: z.string() })) }),
  decision_id: z.string().nullable(),
  request_id: z.string().nullable(),
});

function describeOverride(answer: z.output<typeof overrideSchema>): Line[] {
  const { status, agent, version, to, gate, decision_id, request_id } = answer;
  if (status === "unchanged") return [`${agent} ${version} already holds ${to}; nothing moved.`];
  const waits = status === "pending";
  return [
    waits
      ? [styled("PENDING", "bold", "yellow"), `  ${agent} ${version} has not moved: a second admin must approve.`]
      : [styled("OVERRIDE", "bold", "yellow"), `  ${agent} ${version} was put in ${to}.`],
    `The gate's own verdict: ${gate.verdict}.`,
    ...gate.reasons.map(({ message }) => `  ${message}`),
    styled(waits ? `Request ${request_id}` : `Decision ${decision_id}`, "dim"),
  ];
}

export function registerOverrideCommand(program: Command): void {
  program
    .command("override")
    .description("Move a version whatever the gate says, or adopt one that is already deployed")
    .argument("<agent>", "the agent's name", nonEmpty)
    .argument("<version>", "the version to move", nonEmpty)
    .requiredOption("--to <environment>", "the environment to enter", nonEmpty)
    .requiredOption("--reason <text>", "why, for the record", nonEmpty)
    .option("--despite <id...>", "each harm that stands against the version, as a refusal names it")
    .addOption(jsonOption())
    .action(async (agent, version, options) => {
      const body = { agent, version, to: options.to, reason: options.reason, despite: options.despite };
      const answer = await clientFromEnvironment().post("overrides", body, overrideSchema);
      // A pipeline must not deploy on an override that nobody has approved yet.
      if (answer.status === "pending") process.exitCode = EXIT_BY_VERDICT.inconclusive;
      printResult(options, answer, describeOverride(answer));
    });
}
