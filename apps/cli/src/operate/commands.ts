// Help loads this file too, so the database's code is imported only when it is needed.
import type { Command } from "@commander-js/extra-typings";
import { EXIT } from "../terminal/exit.ts";
import { jsonOption, nonEmpty, repeatable } from "../terminal/options.ts";
import { printAside, printResult } from "../terminal/print.ts";
import type { BackupFile } from "./back-up.ts";

async function rethrowExplained(error: unknown): Promise<never> {
  throw (await import("./explain-failure.ts")).explainFailure(error);
}

function describeBackup({ bytes, created_at, release, rows }: BackupFile): string {
  const count = (table: string): string => (rows[table] ?? 0).toLocaleString("en");
  const size = bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
  const held = `executions ${count("executions")}, gate decisions ${count("gate_decisions")}, audit entries ${count("audit_entries")}`;
  return `${size}, as of ${created_at}, by Crivo ${release}: ${held}.`;
}

export function registerOperateCommands(program: Command): void {
  program
    .command("backup")
    .description("On the server: write the whole database to one file, whether Crivo runs or not")
    .argument("<file>", "the file to write", nonEmpty)
    .option("--force", "replace the file if it exists")
    .addOption(jsonOption())
    .action(async (file, options) => {
      const { backUp } = await import("./back-up.ts");
      // An orderly exit removes the unfinished file.
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(EXIT.undecided));
      const backup = await backUp(process.env, file, options).catch(rethrowExplained);
      printResult(options, backup, [`Wrote ${file}.`, describeBackup(backup)]);
      if (backup.key_ids.length === 0) return;
      printAside(
        `The secret key (id ${backup.key_ids.join(" and ")}) is not in the backup, and restoring needs it. ` +
          "Keep CRIVO_SECRET_KEY, or the data folder's secret-key, somewhere else.",
      );
    });

  program
    .command("restore")
    .description("On the server: load a backup into a new data folder, or an empty DATABASE_URL")
    .argument("<file>", "a file that `crivo backup` wrote", nonEmpty)
    .option("--secret-key-file <file>", "the secret key that the backup was made under; may be repeated", repeatable)
    .option("--lost-key", "restore even though the stored secrets can't be opened")
    .option("--check", "only check the file and the key")
    .addOption(jsonOption())
    .action(async (file, options) => {
      const { restore } = await import("./restore.ts");
      const result = await restore(process.env, file, options).catch(rethrowExplained);
      printResult(options, result, [
        result.restored ? `Restored ${file}.` : `${file} is whole, and can be restored.`,
        describeBackup(result),
        ...(result.restored?.tables_skipped ?? []).map((name) => `Left out the table ${name}, which is not Crivo's.`),
        ...(result.restored?.unreadable_secrets ?? []).map((label) => `Replace ${label}: no key opens it.`),
      ]);
    });

  program
    .command("doctor")
    .description("On the server: check the install, and say how to mend what is wrong")
    .addOption(jsonOption())
    .action(async (options) => {
      const { describeReport, EXIT_BY_STATUS, examineInstall } = await import("./doctor.ts");
      const report = await examineInstall(process.env);
      printResult(options, report, describeReport(report));
      process.exitCode = EXIT_BY_STATUS[report.status];
    });

  program
    .command("secret-key")
    .description("On the server: manage the key that encrypts stored secrets")
    .command("rotate")
    .description("Encrypt every stored secret under a new key")
    .addOption(jsonOption())
    .action(async (options) => {
      const { rotateKey } = await import("./rotate-key.ts");
      const rotation = await rotateKey(process.env).catch(rethrowExplained);
      printResult(options, rotation, [
        `Every stored secret is now under the key with the id ${rotation.key_id} (${rotation.resealed} moved).`,
        rotation.retired_key_file
          ? `Copy the new secret-key to where you keep it. Earlier backups need the old one, now ${rotation.retired_key_file}.`
          : "You can remove CRIVO_SECRET_KEY_FALLBACK. Earlier backups still need that key.",
      ]);
    });
}
