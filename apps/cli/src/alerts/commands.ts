import type { Command } from "@commander-js/extra-typings";
import { countOf } from "@crivo/core/values/text";
import { z } from "zod";
import { clientFromEnvironment, listAll } from "../client/client.ts";
import { CliError } from "../terminal/cli-error.ts";
import { type JsonOption, jsonOption, nonEmpty } from "../terminal/options.ts";
import { type Line, printResult, toTable } from "../terminal/print.ts";

const alertSchema = z.looseObject({
  id: z.string(),
  action: z.string(),
  status: z.string().optional(),
  agent: z.string().nullish(),
  version: z.string().nullable(),
  crossed_versions: z.array(z.string()).optional(),
  evaluator: z.string().nullish(),
  measure: z.string().nullable(),
  breaches: z.number(),
  message: z.string().nullish(),
  bound: z.string().nullish(),
  rollout_id: z.string().nullish(),
  models: z.array(z.string()).default([]),
});
type Alert = z.output<typeof alertSchema>;

const HEADINGS = ["ID", "STATUS", "ACTION", "AGENT", "VERSION", "EVALUATOR", "MEASURE", "BREACHES"];

function toRow(alert: Alert): string[] {
  const { id, status, action, agent, version, evaluator, measure, breaches, models } = alert;
  const about = models.length
    ? [null, null, evaluator, `(model change: ${models.join(", then ")})`, null]
    : [
        agent,
        version ?? (alert.crossed_versions?.join(", ") || "(all)"),
        evaluator,
        measure,
        alert.rollout_id ? "(stopped rollout)" : breaches,
      ];
  return [id, status, action, ...about].map((cell) => `${cell ?? "-"}`);
}

/** The table, and under it the bound with which a risk policy opened each of its alerts. */
function describeAlerts(alerts: Alert[]): Line[] {
  if (alerts.length === 0) return ["No alerts match."];
  const bounds = alerts.flatMap(({ id, message, bound }) => (bound ? `${id} opened on a bound. ${message}` : []));
  return [...toTable(HEADINGS, alerts.map(toRow)), ...bounds];
}

const ids = z.array(z.string());
const settledSchema = z.object({
  resolved: ids,
  waiting: ids,
  left: ids,
  queued: z.int(),
  request_id: z.string().optional(),
});

/** As many as one request takes. */
const MOST_TOGETHER = 500;

async function resolveWithdrawn(alerts: Alert[], reason: string, options: JsonOption): Promise<void> {
  const parts: z.output<typeof settledSchema>[] = [];
  for (let from = 0; from < alerts.length; from += MOST_TOGETHER) {
    const seen = alerts.slice(from, from + MOST_TOGETHER).map(({ id, breaches }) => ({ id, breaches }));
    parts.push(await clientFromEnvironment().post("alerts/resolve-withdrawn", { alerts: seen, reason }, settledSchema));
  }
  const result = {
    resolved: parts.flatMap((part) => part.resolved),
    waiting: parts.flatMap((part) => part.waiting),
    left: parts.flatMap((part) => part.left),
    queued: parts.reduce((sum, part) => sum + part.queued, 0),
    request_ids: parts.flatMap((part) => part.request_id ?? []),
  };
  printResult(options, result, [
    `Resolved ${countOf(result.resolved.length, "alert")}, and queued ${countOf(result.queued, "run")} for the current evaluator versions.`,
    ...parts.flatMap(({ waiting, request_id }) =>
      request_id
        ? `Resolving ${countOf(waiting.length, "block alert")} waits for a second person: crivo approvals approve ${request_id}`
        : [],
    ),
    ...result.left.map((id) => `Alert ${id} changed meanwhile, and was left as it is.`),
  ]);
}

export function registerAlertCommands(program: Command): void {
  const alerts = program.command("alerts").description("List and resolve alerts");

  alerts
    .command("list")
    .description("List alerts, newest first")
    .option("--agent <agent>", "only this agent's", nonEmpty)
    .option("--status <status>", "only those that are open, or resolved", nonEmpty)
    .option("--withdrawn", "only open ones that rest on evaluator versions that are no longer current")
    .addOption(jsonOption())
    .action(async (options) => {
      const filters = { agent: options.agent, status: options.status, withdrawn: options.withdrawn && "true" };
      const data = await listAll(clientFromEnvironment(), "alerts", filters, alertSchema);
      printResult(options, { data, total: data.length }, describeAlerts(data));
    });

  alerts
    .command("resolve-withdrawn")
    .description("End the alerts that rest only on withdrawn evaluator versions, and judge their runs again")
    .option("--agent <agent>", "only this agent's", nonEmpty)
    .option("--evaluator <name>", "only this evaluator's", nonEmpty)
    .option("--reason <text>", "why, for the record", nonEmpty)
    .option("--dry-run", "list and count them, and resolve nothing")
    .addOption(jsonOption())
    .action(async (options) => {
      const { agent, evaluator, reason, dryRun } = options;
      if (!reason && !dryRun)
        throw new CliError("bad_usage", "Give --reason to resolve them, or --dry-run to count first.");
      const data = await listAll(
        clientFromEnvironment(),
        "alerts",
        { agent, evaluator, withdrawn: "true" },
        alertSchema,
      );
      if (reason && !dryRun) return resolveWithdrawn(data, reason, options);
      const breaches = data.reduce((sum, alert) => sum + alert.breaches, 0);
      printResult(options, { data, total: data.length }, [
        ...describeAlerts(data),
        `Dry run: ${countOf(data.length, "alert")} would be resolved, and up to ${countOf(breaches, "run")} judged again.`,
      ]);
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
        alertSchema.extend({ request_id: z.string().optional() }),
      );
      printResult(options, alert, [
        alert.request_id
          ? `The alert is still open. Resolving it waits for a second person: crivo approvals approve ${alert.request_id}`
          : `Resolved alert ${alert.id}${judge_was_wrong ? ", and labelled its runs" : ""}.`,
        ...(alert.action === "block" && alert.bound
          ? ["A risk policy opened it. The gate fails the version for as long as the bound is over the limit."]
          : []),
      ]);
    });
}
