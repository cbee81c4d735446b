import type { JudgeFacts } from "@crivo/core/gate/judges";
import type { Transaction } from "#platform/database/connect";
import { needsCalibration, readCalibrationFacts } from "./read-status.ts";

export type NamedVersion = { name: string; version: number };

/** The calibration of each judge among these evaluator versions, once each. Rules are left out. */
export async function readJudgeFacts(
  db: Transaction,
  org_id: string,
  named: readonly NamedVersion[],
): Promise<JudgeFacts[]> {
  const versions = await db.evaluatorVersion.findMany({
    where: { OR: named.map(({ name, version }) => ({ number: version, evaluator: { org_id, name } })) },
    include: { evaluator: true },
    orderBy: [{ evaluator: { name: "asc" } }, { number: "asc" }],
  });
  const judges = versions.filter(needsCalibration);
  const facts = await readCalibrationFacts(db, judges);
  return judges.map(({ id, number, evaluator }) => ({
    evaluator: evaluator.name,
    evaluator_version: number,
    measures: facts.get(id) ?? [],
  }));
}
