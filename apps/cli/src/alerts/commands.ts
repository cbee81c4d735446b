import type { Command } from "@commander-js/extra-typings";
import { z } from "zod";
import { clientFromEnvironment, listAll } from "../client/client.ts";
import { jsonOption, nonEmpty } from "../terminal/options.ts";
import { printResult, toTable } from "../terminal/print.ts";

const alertSchema = z.looseObject({
  id: z.string(),
  action: z.string(),
  status: z.string().optional(),
  agent: z.string().nullish(),
  version: z.string().nullable(),
  evaluator: z.string().nullish(),
  measure: z.string().nullable(),
  breaches: z.number(),
  rollout_id: z.string().nullish(),
  models: z.array(z.string()).default([]),
});

const HEADINGS = ["ID", "STATUS", "ACTION", "AGENT", "VERSION", "EVALUATOR", "MEASURE", "BREACHES"];

function toRow(alert: z.output<typeof alertSchema>): string[] {
  const { id, status, action, agent, version, evaluator, measure, breaches, models } = alert;
  const about = models.length
    ? [null, null, evaluator, `(model change: ${models.join(", then ")})`, null]
    : [agent, version ?? "(all)", evaluator, measure, alert.rollout_id ? "(stopped rollout)" : breaches];
  return [id, status, action, ...about].map((cell) => `${cell ?? "-"}`);
}

export function registerAlertCommands(program: Command): void {
  const alerts = program.command("alerts").description("List and resolve alerts");

  alerts
    .command("list")
    .description("List alerts, newest first")
    .option("--agent <agent>", "only this agent's", nonEmpty)
    .option("--status <status>", "only those that are open, or resolved", nonEmpty)
    .addOption(jsonOption())
    .action(async (options) => {
      const filters = { agent: options.agent, status: options.status };
      const data = await listAll(clientFromEnvironment(), "alerts", filters, alertSchema);
      const lines = data.length ? toTable(HEADINGS, data.map(toRow)) : ["No alerts match."];
      printResult(options, { data, total: data.length }, lines);
    });

  alerts
    .command("resolve")
    .description("End an alert, which lifts its block")
    .argument("<id>", "the alert's id", nonEmpty)
    .requiredOption("--reason <text>", "why, for the record", nonEmpty)
    .option("--judge-was-wrong", "also give each of the alert's runs a gold label")
    .option("--value <score>", "that label, unless only one value is no breach", nonEmpty)
    .option("--breaches <count>", "how many breaches you saw; if more have joined, nothing is resolved", Number)
    .addOption(jsonOption())
    .action(async (id, options) => {
      const { reason, judgeWasWrong: judge_was_wrong, value, breaches } = options;
      const body = { reason, judge_was_wrong, value, breaches };
      const alert = await clientFromEnvironment().post(
        `alerts/${encodeURIComponent(id)}/resolve`,
        body,
        z.looseObject({ id: z.string(), request_id: z.string().optional() }),
      );
      printResult(options, alert, [
        alert.request_id
          ? `The alert is still open. Resolving it waits for a second person: crivo approvals approve ${alert.request_id}`
          : `Resolved alert ${alert.id}${judge_was_wrong ? ", and labelled its runs" : ""}.`,
      ]);
    });
}
