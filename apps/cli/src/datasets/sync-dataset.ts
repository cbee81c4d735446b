import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SPLITS, type Split, splitSchema } from "@crivo/core/datasets/vocabulary";
import { z } from "zod";
import { type Client, listAll, ProblemError } from "../client/client.ts";
import { listSources } from "../project/list-sources.ts";
import { PATHS } from "../project/paths.ts";
import { readProjectCases } from "../project/read-project.ts";
import { CliError } from "../terminal/cli-error.ts";

export type PushOptions = { dir: string; owner?: string; note?: string; prune?: boolean; dryRun?: boolean };
export type PullOptions = { dir: string; holdout?: boolean; force?: boolean };

const datasetSchema = z.looseObject({ version: z.int() });
const savedSchema = z.looseObject({
  version: z.int(),
  changed: z.boolean(),
  added: z.int(),
  updated: z.int(),
  removed: z.int(),
});
type Saved = z.output<typeof savedSchema>;

const pathOf = (name: string): string => `datasets/${encodeURIComponent(name)}`;

export async function pushDataset(client: Client, name: string, options: PushOptions): Promise<Saved> {
  const { dir, owner, note, prune, dryRun = false } = options;
  const cases = await readProjectCases(dir);
  try {
    await client.get(pathOf(name), datasetSchema);
  } catch (error) {
    if (!(error instanceof ProblemError && error.status === 404)) throw error;
    if (!owner) throw new CliError("bad_usage", `There is no dataset "${name}" yet. To create it, give its --owner.`);
    if (dryRun) return { version: 1, changed: true, added: cases.length, updated: 0, removed: 0 };
    await client.post("datasets", { name, owner }, datasetSchema);
  }
  const body = { cases, note, mode: prune ? "replace" : "merge" };
  try {
    const path = `${pathOf(name)}/versions?dry_run=${dryRun}`;
    return await client.post(path, body, savedSchema, { timeoutMs: 300_000 });
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    const named = error.issues.map((issue) => ({ ...issue, file: cases[issue.index ?? -1]?.id }));
    throw new CliError(error.code, error.message, named);
  }
}

/** Writes a file for each split. Holdout stays on the server unless it is asked for. */
export async function pullDataset(
  client: Client,
  name: string,
  { dir, holdout, force }: PullOptions,
): Promise<{ version: number; files: { file: string; cases: number }[] }> {
  const folder = join(dir, PATHS.datasets);
  const fileOf = (split: Split): string => join(folder, `${split}.jsonl`);
  const splits = SPLITS.filter((split) => holdout || split !== "holdout");
  const present = existsSync(folder) ? [...new Set((await listSources(folder, false)).map(({ file }) => file))] : [];
  const strangers = present.filter((file) => !SPLITS.map(fileOf).includes(file));
  const inTheWay = [
    ...strangers.map((file) => ({ file, message: "may hold the same cases; move it away" })),
    ...(force ? [] : splits.map(fileOf))
      .filter((file) => present.includes(file))
      .map((file) => ({ file, message: "is there already; --force replaces it" })),
  ];
  if (inTheWay.length > 0) throw new CliError("already_exists", "Nothing was written.", inTheWay);

  const { version } = await client.get(pathOf(name), datasetSchema);
  const rowSchema = z.looseObject({ id: z.string(), split: splitSchema });
  const pulled = [];
  for (const split of splits) {
    const cases = await listAll(client, `${pathOf(name)}/cases`, { split, version: String(version) }, rowSchema);
    pulled.push({ file: fileOf(split), cases });
  }
  mkdirSync(folder, { recursive: true });
  for (const { file, cases } of pulled) writeFileSync(file, cases.map((one) => `${JSON.stringify(one)}\n`).join(""));
  return { version, files: pulled.map(({ file, cases }) => ({ file, cases: cases.length })) };
}
