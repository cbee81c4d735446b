import type { Command } from "@commander-js/extra-typings";
import { compareStates } from "@crivo/core/governance/compare-states";
import { z } from "zod";
import { clientFromEnvironment, listAll } from "../client/client.ts";
import { type JsonOption, jsonOption, nonEmpty, wholeNumberFrom } from "../terminal/options.ts";
import { type Line, printResult, styled, toTable } from "../terminal/print.ts";

const state = z.record(z.string(), z.unknown()).nullable();
const requestSchema = z.looseObject({
  id: z.string(),
  kind: z.string(),
  status: z.string(),
  summary: z.string(),
  before: state,
  after: state,
  requested_by: z.looseObject({ name: z.string() }),
});
type Request = z.output<typeof requestSchema>;

const pathOf = (id: string): string => `change-requests/${encodeURIComponent(id)}`;

function describeRequest({ summary, status, requested_by, before, after }: Request): Line[] {
  const side = (mark: string, text: string | null, colour: "red" | "green"): Line[] =>
    text?.split("\n").map((line) => styled(`  ${mark} ${line}`, colour)) ?? [];
  return [
    styled(summary, "bold"),
    `Asked by ${requested_by.name}; ${status}.`,
    ...compareStates(before, after)
      .filter((row) => row.before !== row.after)
      .flatMap((row) => [row.field, ...side("-", row.before, "red"), ...side("+", row.after, "green")]),
  ];
}

const value = z.union([z.number(), z.boolean(), z.string()]).nullable();
const labelSchema = z.looseObject({
  id: z.string(),
  execution_id: z.string(),
  measure: z.string(),
  value,
  judge_value: value,
  selection: z.string(),
});

async function describeLabels({ id, status, after }: Request): Promise<Line[]> {
  const labels = await listAll(clientFromEnvironment(), "labels", { request_id: id }, labelSchema);
  const rows = labels.map((one) => [
    one.execution_id,
    one.measure,
    String(one.value ?? "retracted"),
    String(one.judge_value ?? "-"),
    one.selection,
  ]);
  const next = status === "pending" ? [`To approve them: crivo approvals approve ${id} --labels ${after?.labels}`] : [];
  return [...toTable(["EXECUTION", "MEASURE", "LABEL", "JUDGE", "CHOSEN"], rows), ...next];
}

export function registerApprovalCommands(program: Command): void {
  const approvals = program.command("approvals").description("Read and settle changes that wait for a second person");
  const commandFor = (name: string, description: string): Command<[string], JsonOption> =>
    approvals
      .command(name)
      .description(description)
      .argument("<id>", "the request's id", nonEmpty)
      .addOption(jsonOption());
  const settle =
    (verb: string, done: string) =>
    async (id: string, options: { reason?: string; labels?: number } & JsonOption): Promise<void> => {
      const request = await clientFromEnvironment().post(
        `${pathOf(id)}/${verb}`,
        { reason: options.reason, labels: options.labels },
        requestSchema,
      );
      const outcome =
        request.status === "pending"
          ? `${verb === "approve" ? "Backed" : "Noted"}; one more person must ${verb}`
          : done;
      printResult(options, request, [`${outcome}: ${request.summary}`]);
    };

  approvals
    .command("list")
    .description("List change requests, newest first")
    .option("--status <status>", "pending, approved, rejected, withdrawn, stale or settled", nonEmpty, "pending")
    .addOption(jsonOption())
    .action(async (options) => {
      const data = await listAll(clientFromEnvironment(), "change-requests", { status: options.status }, requestSchema);
      const rows = data.map(({ id, status, requested_by, summary }) => [id, status, requested_by.name, summary]);
      const lines = rows.length ? toTable(["ID", "STATUS", "ASKED BY", "CHANGE"], rows) : ["No requests match."];
      printResult(options, { data, total: data.length }, lines);
    });

  commandFor("show", "Print what a request would change").action(async (id, options) => {
    const request = await clientFromEnvironment().get(pathOf(id), requestSchema);
    const labels = request.kind === "labels" ? await describeLabels(request) : [];
    printResult(options, request, [...describeRequest(request), ...labels]);
  });
  commandFor("approve", "Approve a change as its second person")
    .option("--reason <text>", "a remark for the record", nonEmpty)
    .option(
      "--labels <count>",
      "how many labels `show` listed; later ones go on waiting",
      wholeNumberFrom(1, 100_000_000),
    )
    .action(settle("approve", "Approved"));
  commandFor("reject", "Turn a change down")
    .requiredOption("--reason <text>", "why, for the record", nonEmpty)
    .action(settle("reject", "Rejected"));
  commandFor("withdraw", "Take back a change that you asked for").action(settle("withdraw", "Withdrawn"));
}
