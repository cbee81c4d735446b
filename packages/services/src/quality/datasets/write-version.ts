import { SPLITS, type Split } from "@crivo/core/datasets/vocabulary";
import { digestOf } from "@crivo/core/values/digest";
import { foldForSearch, toStorableText } from "@crivo/core/values/text";
import { z } from "zod";
import type { Dataset } from "#generated/client";
import { digestOfTyped, recordAudit } from "#platform/audit/record-audit";
import { type BulkTransaction, executeInBulk } from "#platform/database/bulk";
import type { Transaction } from "#platform/database/connect";
import { execute, queryRow, rowsOf, sql } from "#platform/database/sql";
import { signatureOf } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { inVersion } from "#records/datasets/stored-dataset";
import { refuseOversize } from "./check-cases.ts";
import type { Changes, Head, Heads, Revision } from "./plan-changes.ts";
import { type Counts, countsSchema } from "./views.ts";

const SUMMARY_CHARS = 300;
const SEARCHED_CHARS = 10_000;
const BATCH = { rows: 1000, chars: 8 * 2 ** 20 };
const CASE_COLUMNS = sql`case_id text, split text, severity text, slices text[], generated_by text,
  verification jsonb, summary text, search_text text, digest text, case_digest text, content text`;

export const savedView = z.object({
  version: z.int().describe("The latest version. With nothing changed, it is the one that was latest before."),
  changed: z.boolean(),
  added: z.int(),
  updated: z.int(),
  removed: z.int(),
  counts: countsSchema,
});
export type Saved = z.output<typeof savedView>;

export async function loadHeads(tx: Transaction, dataset_id: string, number: number): Promise<Heads> {
  const rows = await tx.datasetCase.findMany({
    where: inVersion({ dataset_id, number }),
    select: { case_id: true, split: true, digest: true, case_digest: true, generated_by: true, verification: true },
  });
  return new Map(rows.map(({ case_id, ...head }) => [case_id, head as Head]));
}

/** Call it under `lockDataset`. Without a change it writes nothing. */
export async function writeVersion(
  tx: BulkTransaction,
  ctx: Context,
  dataset: Dataset,
  latest: Heads,
  { put, remove, note, action }: Changes & { note: string | null; action: "version_saved" | "cases_verified" },
): Promise<Saved> {
  const heads = new Map(latest);
  for (const id of remove) heads.delete(id);
  for (const revision of put) heads.set(revision.content.id, revision);
  const updated = put.map(({ content }) => content.id).filter((id) => latest.has(id));
  const counts = countCases([...heads.values()]);
  const tally = { added: put.length - updated.length, updated: updated.length, removed: remove.length };
  if (put.length + remove.length === 0) return { version: dataset.version, changed: false, ...tally, counts };

  const number = dataset.version + 1;
  const current = sql`dataset_id = ${dataset.id}::uuid AND until_version IS NULL`;
  await execute(tx)`
    UPDATE dataset_cases SET until_version = ${number} WHERE ${current} AND case_id = ANY(${[...updated, ...remove]}::text[])`;
  for (const rows of toBatches(put)) {
    await executeInBulk(tx)`
      INSERT INTO dataset_cases (dataset_id, since_version, case_id, split, severity, slices, generated_by,
        verification, summary, search_text, digest, case_digest, content)
      SELECT ${dataset.id}::uuid, ${number}::int, * FROM ${rowsOf(rows, sql`given`, CASE_COLUMNS)}`;
  }
  if (put.some(({ split }) => split === "holdout"))
    await execute(tx)`CALL link_holdout_copies(${dataset.id}::uuid, ${number}::int)`;
  const { bytes } = await queryRow(tx, z.object({ bytes: z.number() }))`
    SELECT coalesce(sum(octet_length(content)), 0)::float8 AS bytes FROM dataset_cases WHERE ${current}`;
  refuseOversize(heads.size, bytes);

  const digest = digestOf([...heads].map(([id, head]) => `${head.digest} ${head.verification !== null} ${id}`).sort());
  const signed = { created_by: signatureOf(ctx.actor), created_at: ctx.now() };
  await tx.datasetVersion.create({ data: { dataset_id: dataset.id, number, digest, note, counts, ...signed } });
  await tx.dataset.update({ where: { id: dataset.id }, data: { version: number } });
  // Counts only: every member reads the audit log, and a note may quote a case that is erased later.
  const after = { version: number, digest, note_digest: digestOfTyped(note), ...tally };
  await recordAudit(tx, ctx, { action: `dataset.${action}`, subject: dataset.name, after });
  return { version: number, changed: true, ...tally, counts };
}

export function countCases(heads: Head[]): Counts {
  const bySplit = SPLITS.map((split) => [split, heads.filter((head) => head.split === split).length]);
  return {
    cases: heads.length,
    ...(Object.fromEntries(bySplit) as Record<Split, number>),
    unverified: heads.filter(({ generated_by, verification }) => generated_by && !verification).length,
  };
}

function* toBatches(revisions: Revision[]): Generator<object[]> {
  let [batch, chars] = [[] as object[], 0];
  for (const { content, ...head } of revisions) {
    const { id, user_goal, severity, slices = [] } = content;
    const goal = typeof user_goal === "string" ? user_goal : JSON.stringify(user_goal);
    const json = JSON.stringify(content);
    batch.push({
      ...head,
      case_id: id,
      severity,
      slices,
      summary: toStorableText(goal.slice(0, SUMMARY_CHARS)),
      search_text: foldForSearch([id, ...slices, goal.slice(0, SEARCHED_CHARS)].join("\n")),
      content: json,
    });
    chars += json.length;
    if (batch.length < BATCH.rows && chars < BATCH.chars) continue;
    yield batch;
    [batch, chars] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
