// What Crivo and the user's own scorer agree on, whether it is a process that claims work or a command.
import { z } from "zod";
import { type Checked, type Issue, issueAt, refuse } from "../values/issues.ts";
import { canonicalJson, ownValue } from "../values/json.ts";
import { hint } from "../values/word-issue.ts";
import type { EvaluatorDefinition } from "./definition.ts";
import { can } from "./kinds.ts";
import { describeRange, type Measure, rangeOf, readScore, type Scores } from "./measure.ts";

export const MAX_RESULT_CHARS = 100_000;

export const scorerResultSchema = z.strictObject({
  scores: z.record(z.string(), z.unknown()).nullish().describe("A score for every measure. Null abstains."),
  rationale: z.string().max(MAX_RESULT_CHARS).nullish(),
  error: z
    .string()
    .min(1, hint("issue.empty"))
    .max(MAX_RESULT_CHARS)
    .nullish()
    .describe("Instead of scores: why there are none."),
});

export type ScorerResult = { scores: Scores; rationale: string | null } | { error: string };

const MOST_UNKNOWN_NAMED = 20;

/** Nothing is clamped or filled in: a result is whole and on its scales, or it is refused by field. */
export function readScorerResult(
  measures: readonly Measure[],
  { scores: given, rationale = null, error }: z.output<typeof scorerResultSchema>,
): Checked<ScorerResult> {
  if (!given === !error) return refuse(given ? "error" : "scores", "issue.scores_or_error");
  if (error) return { ok: true, value: { error } };
  const known = measures.map(({ name }) => name);
  const issues: Issue[] = Object.keys(given ?? {})
    .filter((name) => !known.includes(name))
    .slice(0, MOST_UNKNOWN_NAMED)
    .map((name) => issueAt(`scores.${name.slice(0, 100)}`, "issue.not_a_measure", { known }));
  const scores: Scores = {};
  for (const measure of measures) {
    const [field, value] = [`scores.${measure.name}`, ownValue(given ?? {}, measure.name)];
    const score = value === null && measure.may_abstain ? null : readScore(measure, value);
    if (score !== undefined) scores[measure.name] = score;
    else if (value === undefined) issues.push(issueAt(field, "issue.required"));
    else if (value === null) issues.push(issueAt(field, "issue.no_abstention", { range: rangeOf(measure) }));
    else issues.push(issueAt(field, "issue.in_range", { range: rangeOf(measure) }));
  }
  return issues.length > 0 ? { ok: false, issues } : { ok: true, value: { scores, rationale } };
}

/** Whether one function can answer for both: they name the same revision, and ask for the same scores. */
export function haveSameScorer(a: EvaluatorDefinition, b: EvaluatorDefinition): boolean {
  if (!can(a, "awaitScorer") || !can(b, "awaitScorer")) return false;
  const askedBy = (measures: Measure[]): string =>
    canonicalJson(
      Object.fromEntries(measures.map((one) => [one.name, [describeRange(one), one.better, one.may_abstain]])),
    );
  return a.revision === b.revision && askedBy(a.measures) === askedBy(b.measures);
}
