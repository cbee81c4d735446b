import { sampleOf } from "@crivo/core/calibration/weigh-labels";
import { readScore } from "@crivo/core/evaluators/measure";
import type { LabelledRun } from "@crivo/core/risk/count-labels";
import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import type { Transaction } from "#platform/database/connect";
import { sql } from "#platform/database/sql";
import { type FinishedCase, finishedOf, type LabelCase, readCases } from "#records/calibration/load-cases";
import { type WeighedCase, weighCases } from "#records/calibration/weigh-cases";
import { breachTestOf, type RiskSubject } from "./read-sample.ts";

export type StoredLabel = LabelledRun & { place: number };

/** `measuring` are the agent's labels that measure the judge, and `own` the version's random labels within the evidence. */
export type RiskLabels = { measuring: StoredLabel[]; own: StoredLabel[] };

/** Only labels whose choice is known. Reviewers who go by the judge's flags never meet its misses. */
export async function readRiskLabels(db: Transaction, subject: RiskSubject): Promise<RiskLabels> {
  const { agentId, agentVersionId, evaluatorVersionId, measure, environments, since, cutoff } = subject;
  const where = sql`version.id = ${evaluatorVersionId}::uuid AND x.agent_id = ${agentId}::uuid
    AND (gold.selection <> 'targeted' OR drawn.probability IS NOT NULL)`;
  const cases = await readCases(db, where, measure);
  const breaches = breachTestOf(subject);
  const isOwn = (one: LabelCase): boolean => one.agent_version_id === agentVersionId;
  const toLabel = (one: WeighedCase): StoredLabel => ({
    place: one.place,
    draw: sampleOf(one) ?? one.selection,
    version: one.agent_version_id,
    weight: one.weight,
    own: isOwn(one),
    value: sampleValue("label", one.execution_id),
    groups: one.group_keys,
    isFlagged: breaches(one.judge),
    isBad: breaches(one.human),
  });

  // These assume nothing of the judge, so they count whether or not it has scored their runs.
  const random = cases
    .filter((one) => isOwn(one) && one.selection === "random" && !one.isExperiment)
    .map((one) => ({
      ...one,
      human: readScore(measure, one.value) ?? null,
      judge: readScore(measure, one.score) ?? null,
      isError: false,
    }));
  const isEvidence = ({ environment, received_at }: LabelCase): boolean =>
    received_at >= since &&
    (!cutoff || received_at <= cutoff) &&
    (!environments || (environment !== null && environments.includes(environment)));
  const weigh = async (some: FinishedCase[]): Promise<WeighedCase[]> => (await weighCases(db, measure, some)).labels;
  // Apart, so that the bounds can tell when the version's own labels disagree with the others.
  const finished = finishedOf(measure, cases);
  const measuring = [...(await weigh(finished.filter(isOwn))), ...(await weigh(finished.filter((one) => !isOwn(one))))];
  return { measuring: measuring.map(toLabel), own: (await weigh(random)).filter(isEvidence).map(toLabel) };
}
