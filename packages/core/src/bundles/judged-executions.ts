import { isSameScale, type Measure, type Score } from "../evaluators/measure.ts";
import { populationOf } from "../evaluators/unit.ts";
import type { GateFacts, PolicyFacts } from "../gate/facts.ts";
import { DAY_MS } from "../time/durations.ts";
import type { Batch, BundledEvaluator, BundledExecution, Evidence, Judgment } from "./evidence.ts";

/** An execution, a conversation or a step, with its judgments by one evaluator's versions. */
export type Judged = { batch: Batch; run: BundledExecution; judgments: Judgment[] };

/** Those that hold what the evaluator samples. */
export function batchesFor({ population }: Evidence, evaluator: BundledEvaluator | undefined): Batch[] {
  return population.batches.filter(({ unit }) => populationOf(unit) === populationOf(evaluator?.unit));
}

/** Oldest first. A judgment without an execution is reported by the sample check. */
export function joinJudgments(evidence: Evidence, evaluator: string): Judged[] {
  const byExecution = Map.groupBy(
    evidence.judgments.filter((judgment) => judgment.evaluator === evaluator),
    ({ execution_id }) => execution_id,
  );
  return batchesFor(
    evidence,
    evidence.evaluators.find(({ name }) => name === evaluator),
  )
    .flatMap((batch) =>
      batch.executions.flatMap((run) =>
        [...Map.groupBy(byExecution.get(run.id) ?? [], ({ step }) => step?.id).values()].map((judgments) => {
          const step = judgments[0]?.step;
          return { batch, position: step?.position ?? run.position, run, judgments };
        }),
      ),
    )
    .sort((a, b) => a.position - b.position);
}

/** What policies test: the gold label or, where there is none, the judge's score. */
export function testedScore({ scores, label_scores }: Judgment, measure: string): Score | null {
  return label_scores?.[measure] ?? scores?.[measure] ?? null;
}

/** The versions that score a measure on this scale, the latest first. */
export function versionsAlike(evaluator: BundledEvaluator, measure: Measure): number[] {
  return [evaluator, ...evaluator.earlier_versions]
    .filter(({ measures }) => measures.some((one) => one.name === measure.name && isSameScale(one, measure)))
    .map(({ version }) => version);
}

/** Gives an execution's deciding judgment: that of the latest version to have scored it on this scale. */
export function findSpeaker(evaluator: BundledEvaluator, measure: Measure): (judged: Judged) => Judgment | undefined {
  const versions = versionsAlike(evaluator, measure);
  return ({ judgments }) =>
    versions
      .map((version) => judgments.find((one) => one.evaluator_version === version))
      .find((judgment) => judgment && testedScore(judgment, measure.name) !== null);
}

export function evidenceSince({ checked_at, settings }: GateFacts): string {
  return new Date(Date.parse(checked_at) - settings.max_evidence_days * DAY_MS).toISOString();
}

export function isFrom({ environment }: Batch, environments: readonly string[] | null | undefined): boolean {
  return !environments || (environment !== null && environments.includes(environment));
}

/** Gives whether a batch is this policy's evidence, by its age and its environment. */
export function countsFor(policy: PolicyFacts, facts: GateFacts): (batch: Batch) => boolean {
  const since = evidenceSince(facts);
  return (batch) => batch.received_at >= since && isFrom(batch, policy.evidence_from);
}
