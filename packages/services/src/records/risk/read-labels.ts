import { sampleOf } from "@crivo/core/calibration/weigh-labels";
import { readScore, type Score } from "@crivo/core/evaluators/measure";
import { breachTestOf } from "@crivo/core/policies/policy";
import { countVerdicts } from "@crivo/core/risk/count-labels";
import type { KnownLabel } from "@crivo/core/risk/draw-labels";
import type { LabelledVerdicts } from "@crivo/core/risk/facts";
import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import type { Transaction } from "#platform/database/connect";
import { sql } from "#platform/database/sql";
import { finishedOf, type LabelCase, readAllCases } from "#records/calibration/load-cases";
import { type WeighedCase, weighCases } from "#records/calibration/weigh-cases";
import type { RiskSubject } from "./read-sample.ts";

export type StoredLabel = KnownLabel;

/** `measuring` are the agent's labels that measure the judge, and `own` the version's random labels within the evidence. */
export type RiskLabels = { measuring: StoredLabel[]; own: StoredLabel[] };

/** One measure of one judge's version, on one agent, as it bears on one version of that agent. */
type JudgeSubject = Pick<RiskSubject, "agentId" | "agentVersionId" | "evaluatorVersionId" | "measure">;
type IsBad = (score: Score | null | undefined) => boolean | null;

/** Only labels whose choice is known. Reviewers who go by the judge's flags never meet its misses. */
function readKnownCases(db: Transaction, { agentId, evaluatorVersionId, measure }: JudgeSubject): Promise<LabelCase[]> {
  const where = sql`x.agent_id = ${agentId}::uuid AND (gold.selection <> 'targeted' OR drawn.probability IS NOT NULL)`;
  return readAllCases(db, evaluatorVersionId, where, measure);
}

/** The version's own are weighed apart, so that the bounds can tell when they disagree with the others. */
async function weighMeasuring(db: Transaction, subject: JudgeSubject, cases: LabelCase[]): Promise<WeighedCase[]> {
  const { measure, agentVersionId } = subject;
  const finished = finishedOf(measure, cases).filter(({ isRemembered, tuning }) => !isRemembered && !tuning);
  const weigh = async (isOwn: boolean): Promise<WeighedCase[]> => {
    const some = finished.filter((one) => (one.agent_version_id === agentVersionId) === isOwn);
    return (await weighCases(db, measure, some)).labels;
  };
  return [...(await weigh(true)), ...(await weigh(false))];
}

function toLabel(one: WeighedCase, { agentVersionId }: JudgeSubject, isBad: IsBad): StoredLabel {
  return {
    place: one.place,
    draw: sampleOf(one) ?? one.selection,
    version: one.agent_version_id,
    weight: one.weight,
    chance: one.gateDraw ? one.probability : null,
    own: one.agent_version_id === agentVersionId,
    // A step has its run's id, and is in a group by that name.
    value: sampleValue(
      "label",
      one.execution_id + (one.group_keys.includes(`execution:${one.execution_id}`) ? `:${one.place}` : ""),
    ),
    groups: one.group_keys,
    isFlagged: isBad(one.judge),
    isBad: isBad(one.human),
  };
}

/** An incident is found because it stands out, which makes it easy to catch. So it can only count as a miss. */
function toMeasuring(cases: WeighedCase[], subject: JudgeSubject, isBad: IsBad): StoredLabel[] {
  const isEasyCatch = ({ isIncident, human, judge }: WeighedCase): boolean =>
    isIncident && !!isBad(human) && !!isBad(judge);
  return cases.filter((one) => !isEasyCatch(one)).map((one) => toLabel(one, subject, isBad));
}

/** What `boundJudgeErrors` takes, for those who have no policy. The result counts the labels for any test of a bad score. */
export async function readJudgeLabels(
  db: Transaction,
  subject: JudgeSubject,
): Promise<(isBad: (score: Score) => boolean) => LabelledVerdicts[]> {
  const weighed = await weighMeasuring(db, subject, await readKnownCases(db, subject));
  return (isBad) => {
    const test: IsBad = (score) => (score === null || score === undefined ? null : isBad(score));
    return countVerdicts(toMeasuring(weighed, subject, test));
  };
}

export async function readRiskLabels(db: Transaction, subject: RiskSubject): Promise<RiskLabels> {
  const { agentVersionId, measure, environments, since, cutoff } = subject;
  const cases = await readKnownCases(db, subject);
  const breaches = breachTestOf(subject);
  const isOwn = (one: LabelCase): boolean => one.agent_version_id === agentVersionId;
  const toLabels = (some: WeighedCase[]): StoredLabel[] => some.map((one) => toLabel(one, subject, breaches));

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
  return {
    measuring: toMeasuring(await weighMeasuring(db, subject, cases), subject, breaches),
    own: toLabels((await weighCases(db, measure, random)).labels.filter(isEvidence)),
  };
}
