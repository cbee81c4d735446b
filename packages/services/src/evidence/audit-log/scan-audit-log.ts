import { hash } from "node:crypto";
import { AUDIT_EXPORT_FORMAT, type ExportHead, type ExportLine, type LineOf } from "@crivo/core/evidence/audit-export";
import { RECORD_KINDS, SEAL_ACTION } from "@crivo/core/evidence/chain";
import type { Envelope } from "@crivo/core/evidence/envelope";
import { z } from "zod";
import { queryRow } from "#platform/database/sql";
import { readPublicKeys } from "#platform/signing/signing-keys";
import type { Context } from "#platform/use-cases/context";
import { type ChainedEntry, chainOf, readChainedEntries } from "./chained-entries.ts";
import { type JudgmentRecord, restateJudgment } from "./judgment-record.ts";
import { type EvidenceRecord, readRecords } from "./read-records.ts";
import { RECORDS_PER_SEAL } from "./seal-records.ts";

const ENTRIES_PER_READ = 500;

/** A kind that was tampered with is exported as it is, for the verifier to name. */
type RecordLine = Omit<LineOf<"record">, "kind"> & { kind: string };
type Line = ExportLine | RecordLine;

const endRow = z.object({
  waiting: z.int(),
  stray: z.object({ kind: z.enum(RECORD_KINDS), id: z.string() }).nullable(),
});

export async function readExportHead({ db, orgId }: Context): Promise<ExportHead> {
  return { format: AUDIT_EXPORT_FORMAT, version: 1, organization: orgId, keys: await readPublicKeys(db, orgId) };
}

/** The lines after an export's first, some at a time. `ctx` must be a snapshot's. */
export async function* scanAuditLog(ctx: Context): AsyncGenerator<Line[]> {
  let last = 0;
  for (;;) {
    const next = chainOf(ctx.db, ctx.orgId).where("l.sequence", ">", last).orderBy("l.sequence");
    const entries = await readChainedEntries(ctx.db, next.limit(ENTRIES_PER_READ));
    const checkpoints = await readCheckpoints(ctx, last, entries.at(-1)?.sequence);
    // With no entry left, any checkpoint is one of entries that are gone.
    if (entries.length === 0) return yield [...checkpoints.values(), await readEnd(ctx, last)];

    for (const group of inGroups(entries)) {
      const records = await readSealed(ctx, group);
      yield group.flatMap(({ id, sequence, hash, entry, erased_digest }): Line[] => [
        { type: "entry", sequence, hash, entry, ...(erased_digest && { erased_digest }) },
        ...(records.get(id) ?? []),
        ...[checkpoints.get(sequence) ?? []].flat(),
      ]);
    }
    last = entries.at(-1)?.sequence ?? last;
  }
}

/** Many small seals are read together, and a full one alone. */
function* inGroups(entries: ChainedEntry[]): Generator<ChainedEntry[]> {
  let group: ChainedEntry[] = [];
  let records = 0;
  for (const one of entries) {
    group.push(one);
    if (one.entry.action === SEAL_ACTION) records += (one.entry.after as { records?: number } | null)?.records ?? 0;
    if (records < RECORDS_PER_SEAL) continue;
    yield group;
    [group, records] = [[], 0];
  }
  if (group.length > 0) yield group;
}

async function readCheckpoints(
  { db, orgId }: Context,
  after: number,
  upTo: number | undefined,
): Promise<Map<number, LineOf<"checkpoint">>> {
  const rows = await db.auditCheckpoint.findMany({
    where: { org_id: orgId, sequence: { gt: after, lte: upTo } },
    orderBy: { sequence: "asc" },
    take: ENTRIES_PER_READ,
  });
  return new Map(
    rows.map(({ sequence, envelope }) => [sequence, { type: "checkpoint", envelope: envelope as Envelope }]),
  );
}

async function readSealed({ db, orgId }: Context, entries: ChainedEntry[]): Promise<Map<bigint, RecordLine[]>> {
  const rows = await db.sealedRecord.findMany({
    where: { entry_id: { in: entries.map(({ id }) => id) } },
    orderBy: [{ entry_id: "asc" }, { position: "asc" }],
  });
  const current = new Map((await readRecords(db, orgId, rows)).map((record) => [record.id, record]));
  const toLine = ({ kind, subject_id: id, record }: (typeof rows)[number]): RecordLine => ({
    type: "record",
    kind,
    id,
    digest: hash("sha256", record),
    ...restate(current.get(id), record),
  });
  return new Map([...Map.groupBy(rows, ({ entry_id }) => entry_id)].map(([id, sealed]) => [id, sealed.map(toLine)]));
}

function restate(now: EvidenceRecord | undefined, sealed: string): { record: EvidenceRecord | null; erased: boolean } {
  try {
    if (now?.kind === "judgment") return restateJudgment(now, JSON.parse(sealed) as JudgmentRecord);
  } catch {
    // The sealed copy is damaged. The export goes on, and the verifier names the record.
  }
  return { record: now ?? null, erased: false };
}

async function readEnd({ db, orgId }: Context, entries: number): Promise<LineOf<"end">> {
  const found = await queryRow(db, endRow)`
    WITH made AS (
      SELECT 'judgment' AS kind, id, finished_at AS made_at FROM evaluations
      WHERE org_id = ${orgId}::uuid AND status IN ('scored', 'abstained')
      UNION ALL SELECT 'decision', id, created_at FROM gate_decisions WHERE org_id = ${orgId}::uuid
    ), strays AS MATERIALIZED (
      SELECT kind, id FROM made WHERE NOT EXISTS (
        SELECT FROM sealed_records s JOIN audit_links l ON l.entry_id = s.entry_id AND l.org_id = ${orgId}::uuid
        WHERE s.subject_id = made.id AND s.made_at = made.made_at)
      EXCEPT SELECT kind, subject_id FROM unsealed_records WHERE org_id = ${orgId}::uuid
    )
    SELECT (SELECT count(*)::int FROM unsealed_records WHERE org_id = ${orgId}::uuid) AS waiting,
           (SELECT to_json(s) FROM strays s ORDER BY id LIMIT 1) AS stray`;
  return { type: "end", entries, ...found };
}
