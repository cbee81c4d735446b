import type { Scores } from "../evaluators/measure.ts";
import type { Rule } from "../evaluators/rule.ts";
import type { Execution } from "../executions/execution.ts";
import { createGrader } from "../rules/grade.ts";

export type Regraded = { scores: Scores | null; rationale: string };

/**
 * For runs that release 0.1 graded, whose rules passed what they had not checked. Rules cost nothing, so they are
 * applied again. One that opens links keeps its score, since that took a request.
 */
export function createRegrader(rules: readonly Rule[]): (execution: Execution, stored: Scores) => Regraded {
  const opensLinks = (rule: Rule): boolean => rule.type === "links" && rule.open;
  const grader = createGrader(rules.filter((rule) => !opensLinks(rule)));
  return (execution, stored) => {
    const verdict = grader.gradeTrial(execution);
    if (verdict.kind === "error") return { scores: null, rationale: verdict.message };
    const kept = rules.filter(opensLinks).map(({ name }) => [name, stored[name] ?? null] as const);
    const dead = kept.filter(([, holds]) => !holds).map(([name]) => `${name}: Not every link was seen to open.`);
    const own = dead.length > 0 && Object.values(verdict.scores).every(Boolean) ? [] : [verdict.rationale];
    return { scores: { ...verdict.scores, ...Object.fromEntries(kept) }, rationale: [...own, ...dead].join("\n") };
  };
}
