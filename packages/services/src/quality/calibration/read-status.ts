import { type Assessment, assessMeasure } from "@crivo/core/calibration/assess-measure";
import { type CalibrationFacts, calibrationStatusSchema, decideCalibration } from "@crivo/core/calibration/standard";
import type { JudgeFacts } from "@crivo/core/gate/judges";
import { worded } from "@crivo/core/wording/phrase";
import type { z } from "zod";
import type { EvaluatorVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { finishedOf, readCases } from "#records/calibration/load-cases";
import { weighCases } from "#records/calibration/weigh-cases";
import { isJudge, measuresOfVersion } from "#records/evaluators/stored-evaluator";

type Version = Pick<EvaluatorVersion, "id" | "definition">;

export const statusView = calibrationStatusSchema
  .nullable()
  .describe("By the default standard, over the gold labels whose choice is known. Null for rules, which need none.");

/** Each measure's figures and facts. A status is the same whoever asks, so no label is hidden from it. */
export async function assessVersion(db: Transaction, version: Version): Promise<Assessment[]> {
  const assessments: Assessment[] = [];
  for (const measure of measuresOfVersion(version)) {
    const cases = await readCases(db, version.id, undefined, measure);
    const { labels, unseen } = await weighCases(db, measure, finishedOf(measure, cases));
    const { figures, facts } = assessMeasure(measure, labels);
    const not_judged = cases.filter(
      ({ label_id, selection, status }) => label_id && selection !== "targeted" && (status ?? "queued") === "queued",
    ).length;
    const outdated = cases.filter(({ label_id, isOutdated }) => label_id && isOutdated).length;
    assessments.push({ figures, facts: { ...facts, not_judged, outdated, ...worded({ unseen }) } });
  }
  return assessments;
}

/** What a version's status rests on. */
async function readCalibrationFacts(db: Transaction, version: Version): Promise<CalibrationFacts[]> {
  return (await assessVersion(db, version)).map(({ facts }) => facts);
}

export type Statuses = ReadonlyMap<string, z.output<typeof calibrationStatusSchema>>;

/** The judges among these versions, by id, each with its status by the default standard. */
export async function readStatuses(db: Transaction, versions: readonly Version[]): Promise<Statuses> {
  const statuses = new Map<string, z.output<typeof calibrationStatusSchema>>();
  for (const version of versions.filter(isJudge))
    statuses.set(version.id, decideCalibration(await readCalibrationFacts(db, version)));
  return statuses;
}

type NamedVersion = { name: string; version: number };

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
  const judges: JudgeFacts[] = [];
  for (const version of versions.filter(isJudge)) {
    const measures = await readCalibrationFacts(db, version);
    judges.push({ evaluator: version.evaluator.name, evaluator_version: version.number, measures });
  }
  return judges;
}
