import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { projectPaths } from "../../../cli/src/serve/project-paths.ts";
import type { Scene } from "../faults/fault.ts";

const CLI = join(dirname(projectPaths.prepare), "main.mjs");

/** The export verifies against each checkpoint that was taken between the faults, and seals each record once. */
export async function* checkAudit({ client, ledger, stack, patience }: Scene): AsyncGenerator<string> {
  // Listed before the last checkpoint: a gate that ran out of time may still be storing its decision.
  const records = await stack.database.query<{ id: string }>(
    "SELECT id FROM evaluations WHERE status = 'scored' UNION ALL SELECT id FROM gate_decisions",
  );
  const { file: last } = await client.expect<{ file: object }>("audit/checkpoints", {});
  const [kept, exported] = [join(stack.dataDir, "checkpoints.jsonl"), join(stack.dataDir, "audit.jsonl")];
  await writeFile(kept, [...ledger.checkpoints, last].map((file) => `${JSON.stringify(file)}\n`).join(""));

  const crivo = (args: string[], env: NodeJS.ProcessEnv = {}): Promise<unknown> =>
    promisify(execFile)(process.execPath, [CLI, "audit", ...args], { env, signal: patience.signal });
  try {
    await crivo(["export", "--out", exported], { CRIVO_URL: stack.url, CRIVO_API_KEY: stack.apiKey });
    await crivo(["verify", exported, "--checkpoint", kept]);
  } catch (error) {
    const { message, stdout } = error as Error & { stdout?: string };
    yield `The audit log does not verify. ${message} ${stdout ?? ""}`;
  }

  const missealed = await stack.database.query<{ id: string; seals: number }>(
    `SELECT record.id, count(subject_id)::int AS seals FROM unnest($1::uuid[]) record (id)
     LEFT JOIN sealed_records ON subject_id = record.id GROUP BY record.id HAVING count(subject_id) <> 1`,
    [records.map(({ id }) => id)],
  );
  for (const { id, seals } of missealed) yield `The judgment or decision ${id} is in ${seals} seals.`;
}
