import type { Command } from "@commander-js/extra-typings";
import { countOf } from "@crivo/core/values/text";
import { z } from "zod";
import { clientFromEnvironment } from "../client/client.ts";
import { jsonOption, wholeNumberFrom } from "../terminal/options.ts";
import { type Line, printResult, styled } from "../terminal/print.ts";

const counts = { traces: z.number(), executions: z.number() };
const findingSchema = z.looseObject({
  code: z.string(),
  is_expected: z.boolean(),
  message: z.string(),
  remedy: z.string(),
  setting: z.string().nullable(),
  sender: z.string().nullable(),
  count: z.number(),
  unit: z.string(),
  examples: z.array(z.string()),
});
const serviceSchema = z.looseObject({
  ...counts,
  service: z.string().nullable(),
  last_seen_at: z.string(),
  spans: z.number(),
  log_records: z.number(),
  senders: z.array(z.looseObject({ ...counts, name: z.string(), agents: z.array(z.string()) })),
  findings: z.array(findingSchema),
});
const answerSchema = z.looseObject({ data: z.array(serviceSchema), total: z.int() });

const describeCounts = ({ traces, executions }: { traces: number; executions: number }): string =>
  `${countOf(traces, "trace")}, ${countOf(executions, "execution")}`;

function describeFinding(finding: z.output<typeof findingSchema>): Line[] {
  const { code, is_expected, count, unit, sender, message, remedy, setting, examples } = finding;
  const whose = sender === null ? "" : unit === "request" ? ` with the key ${sender}` : ` of ${sender}`;
  return [
    ["  ", styled(code, is_expected ? "dim" : "yellow"), `  ${countOf(count, unit.replace("_", " "))}${whose}`],
    `    ${message} ${remedy}`,
    ...(setting ? [`    Set: ${setting}`] : []),
    ...(examples.length > 0 ? [styled(`    For example: ${examples.join(" ")}`, "dim")] : []),
  ];
}

function describeService(sent: z.output<typeof serviceSchema>): Line[] {
  const arrived = `${countOf(sent.spans, "span")}, ${countOf(sent.log_records, "log record")}, ${describeCounts(sent)}`;
  return [
    [styled(sent.service ?? "Service unknown", "bold"), `  ${arrived}. Last seen ${sent.last_seen_at}`],
    ...sent.senders.map(
      (sender) =>
        `  ${sender.name}: ${describeCounts(sender)}${sender.agents.length ? ` of ${sender.agents.join(", ")}` : ""}`,
    ),
    ...sent.findings.flatMap(describeFinding),
  ];
}

export function registerSendersCommand(program: Command): void {
  program
    .command("senders")
    .description("Show what each service sent by OTLP, what was dropped or is lacking, and what would mend it")
    .option("--days <days>", "how far back to look", wholeNumberFrom(1, 7), 1)
    .addOption(jsonOption())
    .action(async (options) => {
      const answer = await clientFromEnvironment().get(`senders?days=${options.days}`, answerSchema);
      const { data, total } = answer;
      const lines = data.flatMap((service, index) => [...(index > 0 ? [""] : []), ...describeService(service)]);
      if (total > data.length) lines.push("", `These are the ${data.length} of ${total} that were last seen.`);
      if (total === 0)
        lines.push("No traces in this period. Point OTEL_EXPORTER_OTLP_ENDPOINT at Crivo, with an ingest key.");
      printResult(options, answer, lines);
    });
}
