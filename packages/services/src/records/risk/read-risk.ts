import { type Unit, unitSchema } from "@crivo/core/evaluators/unit";
import type { PolicyRule } from "@crivo/core/policies/policy";
import { countOwnLabels, countVerdicts } from "@crivo/core/risk/count-labels";
import { countRuns, countWhole } from "@crivo/core/risk/count-runs";
import { NO_COUNTS, type RiskFacts, type Stretch } from "@crivo/core/risk/facts";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRow, sql } from "#platform/database/sql";
import { countSearched } from "#records/subjects/step-counts";
import { type RiskLabels, readRiskLabels } from "./read-labels.ts";
import { type RiskSubject, readSample, type StoredRun, type StoredSample } from "./read-sample.ts";

/** The facts, and the runs and labels that they count. `labels` is null where the scores are taken as they stand. */
export type RiskReading = { facts: RiskFacts; sample: StoredSample; labels: RiskLabels | null };

/** The facts of a policy that has no evidence. One without `risk` gets bounds too, on its scores as they stand. */
export function emptyRisk({ risk }: PolicyRule, is_judge: boolean): RiskFacts {
  return {
    ...(risk ?? { at_most: null, confidence: 0.95, basis: is_judge ? "judged" : "truth" }),
    is_judge,
    strata: [],
    rate: 0,
    is_cut: false,
    whole: { counts: NO_COUNTS },
    recent: [],
    judge_errors: [],
    cost_usd: null,
  };
}

export async function readRisk(db: Transaction, subject: RiskSubject, isJudge: boolean): Promise<RiskReading> {
  const empty = emptyRisk(subject.rule, isJudge);
  const evaluator = await db.evaluator.findUniqueOrThrow({
    where: { id: subject.evaluatorId },
    select: { unit: true },
  });
  const unit = unitSchema.parse(evaluator.unit);
  const sample = await readSample(db, subject, unit);
  const labels = isJudge && empty.basis === "truth" ? await readRiskLabels(db, subject) : null;
  const labelsFrom = (first: number): object | null =>
    labels && { labels: countOwnLabels(labels.own.filter(({ place }) => place >= first)) };
  const firstOf = (runs: StoredRun[]): number => runs.at(-1)?.place ?? Number.POSITIVE_INFINITY;
  const erasedIn = (runs: StoredRun[]): Pick<Stretch, "erased"> => {
    const { flagged, unjudged } = countRuns(runs.filter(({ isErased, isBad }) => isErased && isBad === null));
    // Nobody reviews a rule's flags.
    const erased = { flagged: isJudge ? flagged : 0, unjudged };
    return subject.rule.risk && erased.flagged + unjudged > 0 ? { erased } : {};
  };
  const facts: RiskFacts = {
    ...empty,
    strata: sample.choice.strata,
    rate: sample.choice.rate,
    is_cut: sample.is_cut,
    whole: {
      counts: countWhole(sample.whole, sample.choice, empty.at_most),
      ...labelsFrom(0),
      ...erasedIn(sample.whole),
    },
    recent: sample.recent.map((runs) => ({ counts: countRuns(runs), ...labelsFrom(firstOf(runs)), ...erasedIn(runs) })),
    judge_errors: labels ? countVerdicts(labels.measuring) : [],
    cost_usd: !isJudge ? "0" : subject.rule.risk ? await readMeanCost(db, subject, unit) : null,
  };
  return { facts, sample, labels };
}

/** Of judging one run, with all its steps. */
async function readMeanCost(db: Transaction, subject: RiskSubject, unit: Unit): Promise<string | null> {
  const { evaluatorId, evaluatorVersionId } = subject;
  const searched = unit === "step" ? await countSearched(db, subject) : null;
  const judgments = searched?.found ? searched.found / searched.runs : 1;
  const latest = sql`SELECT * FROM evaluations WHERE evaluator_id = ${evaluatorId}::uuid ORDER BY id DESC LIMIT 500`;
  const { cost } = await queryRow(db, z.object({ cost: z.string().nullable() }))`
    SELECT trim_scale(round(avg(known_cost_usd) * ${judgments}::numeric, 10))::text AS cost FROM (${latest}) e
    WHERE evaluator_version_id = ${evaluatorVersionId}::uuid AND status = 'scored' AND NOT cost_is_unknown`;
  return cost;
}
