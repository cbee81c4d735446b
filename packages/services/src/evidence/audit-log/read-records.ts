import type { RecordKind } from "@crivo/core/evidence/chain";
import type { Transaction } from "#platform/database/connect";
import { type DecisionRecord, readDecisionRecords } from "./decision-record.ts";
import { type JudgmentRecord, readJudgmentRecords } from "./judgment-record.ts";

export type EvidenceRecord = JudgmentRecord | DecisionRecord;
type RecordName = { kind: string; subject_id: string };

/** Each named record once, as it is now. One that is gone is left out. */
export async function readRecords(db: Transaction, orgId: string, names: RecordName[]): Promise<EvidenceRecord[]> {
  const idsOf = (kind: RecordKind): string[] => [
    ...new Set(names.filter((name) => name.kind === kind).map(({ subject_id }) => subject_id)),
  ];
  return [
    ...(await readJudgmentRecords(db, orgId, idsOf("judgment"))),
    ...(await readDecisionRecords(db, orgId, idsOf("decision"))),
  ];
}
