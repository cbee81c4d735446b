import type { Command } from "@commander-js/extra-typings";
import { checkpointFileSchema } from "@crivo/core/evidence/checkpoint";
import { z } from "zod";
import { clientFromEnvironment, listAll } from "../client/client.ts";
import { CliError } from "../terminal/cli-error.ts";
import { jsonOption, nonEmpty } from "../terminal/options.ts";
import { printAside, printResult, toTable } from "../terminal/print.ts";
import { registerDecisionCommands } from "./decision-commands.ts";
import { downloadExport } from "./download-export.ts";
import { registerVerifyCommands } from "./verify-commands.ts";

/** A checkpoint waits for everything to be sealed. */
const CHECKPOINT_TIMEOUT_MS = 900_000;

const signingKeySchema = z.looseObject({ id: z.string(), created_at: z.string(), retired_at: z.string().nullable() });

export function registerAuditCommands(program: Command): void {
  const audit = program
    .command("audit")
    .description("Save the audit log, its checkpoints and signed decisions, and verify them");

  audit
    .command("checkpoint")
    .description("Print a signed checkpoint of the log, to keep somewhere else")
    .addOption(jsonOption())
    .action(async (options) => {
      const { sequence, file } = await clientFromEnvironment().post(
        "audit/checkpoints",
        {},
        z.object({ sequence: z.int(), file: checkpointFileSchema }),
        { retry: true, timeoutMs: CHECKPOINT_TIMEOUT_MS },
      );
      printAside(`This checkpoint covers entries 1 to ${sequence}. Keep it where Crivo's operators can't change it.`);
      // One line, so that a schedule can append each to one file.
      printResult(options, file, [JSON.stringify(file)]);
    });

  audit
    .command("export")
    .description("Save the whole log, with its sealed records, checkpoints and public keys")
    .option("--out <file>", "where to save it (default: standard output)", nonEmpty)
    .addOption(jsonOption())
    .action(async (options) => {
      const { out: file, json } = options;
      if (json && !file) throw new CliError("bad_usage", "--json needs --out, since an export is not one JSON value.");
      const { entries } = await downloadExport(clientFromEnvironment(), file);
      if (file) printResult(options, { file, entries }, [`Saved entries 1 to ${entries} in ${file}.`]);
    });

  registerDecisionCommands(audit);
  registerVerifyCommands(audit);

  audit
    .command("keys")
    .description("List the keys that sign checkpoints and decisions")
    .addOption(jsonOption())
    .action(async (options) => {
      const data = await listAll(clientFromEnvironment(), "signing-keys", {}, signingKeySchema);
      const rows = data.map(({ id, created_at, retired_at }) => [id, created_at, retired_at ?? "in use"]);
      printResult(options, { data, total: data.length }, toTable(["ID", "MADE", "RETIRED"], rows));
    });

  audit
    .command("rotate-key")
    .description("Sign with a new key from now on; what the old one signed still verifies")
    .addOption(jsonOption())
    .action(async (options) => {
      const key = await clientFromEnvironment().post("signing-keys/rotate", {}, signingKeySchema);
      printResult(options, key, [`The key ${key.id} signs from now on. Give its id to whoever verifies.`]);
    });
}
