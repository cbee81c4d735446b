import { digestOfSeal, SEAL_ACTION } from "@crivo/core/evidence/chain";
import { digestOf } from "@crivo/core/values/digest";
import { canonicalJson } from "@crivo/core/values/json";
import { z } from "zod";
import { insertEntry } from "#platform/audit/record-audit";
import { lockSeals } from "#platform/database/locks";
import { execute, queryColumn, queryRows, rowsOf, sql } from "#platform/database/sql";
import { SYSTEM } from "#platform/use-cases/actor";
import type { Services } from "#platform/use-cases/context";
import { readRecords } from "./read-records.ts";

export const RECORDS_PER_SEAL = 1000;

/** Seals every judgment and decision that had committed when it began. One that commits later waits in the outbox. */
export async function sealRecords(services: Services, orgId: string, stopping?: AbortSignal): Promise<void> {
  const last = await services.db.unsealedRecord.findFirst({ where: { org_id: orgId }, orderBy: { id: "desc" } });
  if (!last) return;
  while (!stopping?.aborted && (await sealBatch(services, orgId, last.id)) === RECORDS_PER_SEAL);
}

function sealBatch({ db, now }: Services, orgId: string, lastId: bigint): Promise<number> {
  return db.$transaction(async (tx) => {
    await lockSeals(tx, orgId);
    const taken = await queryRows(tx, z.object({ kind: z.string(), subject_id: z.string() }))`
      DELETE FROM unsealed_records WHERE id = ANY(ARRAY(
        SELECT id FROM unsealed_records WHERE org_id = ${orgId}::uuid AND id <= ${lastId} ORDER BY id LIMIT ${RECORDS_PER_SEAL}))
      RETURNING kind, subject_id`;
    // An abstention that is being judged again comes back to the outbox when it has its next judgment.
    const records = (await readRecords(tx, orgId, taken)).filter(
      (record) => record.kind === "decision" || record.status === "scored" || record.status === "abstained",
    );
    if (records.length === 0) return taken.length;

    const decisions = records.filter(({ kind }) => kind === "decision").length;
    const entryId = await insertEntry(
      tx,
      { orgId, actor: SYSTEM, now },
      {
        action: SEAL_ACTION,
        subject: "evidence",
        after: {
          records: records.length,
          judgments: records.length - decisions,
          decisions,
          digest: digestOfSeal(records.map(digestOf)),
        },
      },
    );
    const rows = records.map((record, position) => {
      const { kind, id, made_at } = record;
      return { position, kind, id, made_at, record: canonicalJson(record) };
    });
    await execute(tx)`
      INSERT INTO sealed_records (entry_id, position, kind, subject_id, made_at, record)
      SELECT ${entryId}, r.* FROM ${rowsOf(rows, sql`r`, sql`position int, kind text, id uuid, made_at timestamptz, record text`)}`;
    return taken.length;
  });
}

export async function wakeSealersAcrossOrgs({ db, queue }: Services): Promise<void> {
  const waiting = await queryColumn(db, z.string())`
    SELECT id FROM organizations o WHERE EXISTS (SELECT FROM unsealed_records WHERE org_id = o.id)`;
  // The delay merges the jobs of workers that wake together.
  for (const id of waiting) await queue.add({ name: "seal", org_id: id }, 1);
}
