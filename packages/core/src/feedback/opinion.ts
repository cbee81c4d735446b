import { isSameScale, type Measure, rangeOf, readScore, type Scores } from "../evaluators/measure.ts";
import { decides, passes, scaleScore, scoredMeasures } from "../evaluators/passing.ts";
import { type Issue, issueAt } from "../values/issues.ts";

/** An evaluator version, as far as feedback depends on it. */
export type Questions = { evaluator: string; measures: readonly Measure[]; isOwed: boolean };

/** The scores as they are stored, and what is wrong with them. Owed feedback is evidence, so it must be whole. */
export function readScores(
  given: Scores,
  { evaluator, measures, isOwed }: Questions,
): { scores: Scores; issues: Issue[] } {
  const known = measures.map(({ name }) => name);
  const issues = Object.keys(given)
    .filter((measure) => !known.includes(measure))
    .map((measure) => issueAt(`scores.${measure}`, "issue.no_measure", { evaluator, measure, known }));
  if (Object.keys(given).length === 0)
    return { scores: {}, issues: [issueAt("scores", "issue.feedback.no_score", { known })] };

  const scores: Scores = {};
  for (const measure of measures) {
    const [field, value] = [`scores.${measure.name}`, given[measure.name]];
    const score = value === null && measure.may_abstain ? null : readScore(measure, value);
    if (score !== undefined) scores[measure.name] = score;
    else if (value !== undefined) issues.push(issueAt(field, "issue.in_range", { range: rangeOf(measure) }));
    else if (isOwed) issues.push(issueAt(field, "issue.feedback.owed"));
  }
  return { scores, issues };
}

/** One record, with the measures of the version that it was checked against. */
export type Statement = { scores: Scores; measures: readonly Measure[] };

/**
 * What the statements about one run, the oldest first, come to: each measure's last score, so that a later rating
 * does not erase a thumbs-down. A score that was given on another scale says nothing. Undefined if none says anything.
 */
export function standingScores(
  statements: readonly Statement[],
  { measures, isOwed }: Omit<Questions, "evaluator">,
): Scores | undefined {
  const known = measures.flatMap((measure) => {
    const last = statements.findLast(({ scores }) => scores[measure.name] !== undefined);
    const then = last?.measures.find(({ name }) => name === measure.name);
    const score = last?.scores[measure.name];
    return then && isSameScale(then, measure) ? [[measure.name, readScore(measure, score) ?? null] as const] : [];
  });
  if (known.length === 0) return undefined;
  const unknown = isOwed ? measures.map(({ name }) => [name, null] as const) : [];
  return Object.fromEntries([...unknown, ...known]);
}

/** Whether some score fails. Where a measure names no passing scores, that is the worse half of its scale. */
export function isBadFeedback(measures: readonly Measure[], scores: Scores | null): boolean {
  return scoredMeasures(measures, scores).some(({ measure, score }) =>
    decides(measure) ? !passes(measure, score) : scaleScore(measure, score) < 0.5,
  );
}
