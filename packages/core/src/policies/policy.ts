import { z } from "zod";
import { type Measure, positionOf, rangeOf, readScore, type Score, scoreSchema } from "../evaluators/measure.ts";
import { type RiskLimit, riskLimitSchema } from "../risk/limit.ts";
import { addIssue, type Issue, issueAt } from "../values/issues.ts";
import { shareSchema } from "../values/numbers.ts";
import { nameSchema } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";
import { type Phrase, phrase, word } from "../wording/phrase.ts";

/** In rising severity. */
export const ACTIONS = ["log", "alert", "block"] as const;
export const actionSchema = z.enum(ACTIONS);
export type Action = z.output<typeof actionSchema>;

export const COMPARISONS = ["below", "at_most", "above", "at_least", "equals", "not_equals"] as const;

/** Each commit of judgments reads a window's length of scores on either side. */
const MAX_WINDOW = 5000;
const WINDOW_HINT = `must be a whole number from 1 to ${MAX_WINDOW}`;

export const windowSchema = z.strictObject({
  evaluations: z.int(WINDOW_HINT).min(1, WINDOW_HINT).max(MAX_WINDOW, WINDOW_HINT),
  share: shareSchema.refine((share) => share !== 1, hint("issue.whole_share")),
});
export type Window = z.output<typeof windowSchema>;

/** Everything that a policy revision freezes. */
export const policyRuleSchema = z
  .strictObject({
    evaluator: nameSchema,
    measure: nameSchema,
    when: z.enum(COMPARISONS),
    threshold: scoreSchema,
    /** Without one of these two, each evaluation is tested by itself. */
    over: windowSchema.optional(),
    risk: riskLimitSchema.optional(),
    action: actionSchema,
    /** Left out, the policy holds for the whole organization. */
    agent: nameSchema.optional(),
    /** Left out, it tests executions from any environment, or none. */
    environments: z.array(nameSchema).min(1).optional(),
    enabled: z.boolean().default(true),
  })
  .superRefine(({ risk, over, action }, context) => {
    if (risk && over) addIssue(context, ["risk"], phrase("issue.risk.over"));
    if (risk && action === "log") addIssue(context, ["risk"], phrase("issue.risk.log"));
  });
export type PolicyRule = z.output<typeof policyRuleSchema>;

type Condition = Pick<PolicyRule, "measure" | "when" | "threshold" | "over" | "risk">;

export function conditionPhrase({ measure, when, threshold, over, risk }: Condition): Phrase {
  const share = over ? phrase("policy.window", over) : risk && phrase("policy.risk", { at_most: risk.at_most });
  return phrase("policy.condition", { measure, when, threshold, over: share ?? null });
}

/** Whether it goes by a share of the runs, so that one bad score sets nothing off. */
export const testsShare = ({ over, risk }: Pick<Condition, "over" | "risk">): boolean => Boolean(over ?? risk);

/** The same rule, as a test of each score by itself. */
export const forEachScore = <Rule extends Condition>(rule: Rule): Rule => ({
  ...rule,
  over: undefined,
  risk: undefined,
});

export const describeCondition = (rule: Condition): string => word(conditionPhrase(rule));
export const describeWindow = (over: Window): string => word(phrase("policy.window", over));
export const describeRisk = (risk: RiskLimit): string => word(phrase("policy.risk_in_full", risk));

export function isInScope(rule: PolicyRule, agent: string, environment: string | null): boolean {
  if (rule.agent !== undefined && rule.agent !== agent) return false;
  return !rule.environments || (environment !== null && rule.environments.includes(environment));
}

/** Why this rule can't be tested on these measures, or undefined if it can. */
export function findMisfit(rule: PolicyRule, measures: readonly Measure[]): Issue | undefined {
  const measure = measures.find(({ name }) => name === rule.measure);
  if (!measure) {
    const known = measures.map(({ name }) => name);
    return issueAt("measure", "issue.no_measure", { evaluator: rule.evaluator, measure: rule.measure, known });
  }
  const isOrdering = rule.when !== "equals" && rule.when !== "not_equals";
  if (measure.type === "boolean" && isOrdering) {
    return issueAt("when", "issue.not_boolean_test", { name: measure.name });
  }
  // "Below 2.5" is a fair thing to ask of whole numbers.
  const scale: Measure = measure.type === "integer" && isOrdering ? { ...measure, type: "number" } : measure;
  if (readScore(scale, rule.threshold) === undefined) {
    return issueAt("threshold", "issue.in_range", { range: rangeOf(scale) });
  }
  return undefined;
}

export function isBreach(rule: PolicyRule, measure: Measure, score: Score): boolean {
  const [value, threshold] = [positionOf(measure, score), positionOf(measure, rule.threshold)];
  switch (rule.when) {
    case "below":
      return value < threshold;
    case "at_most":
      return value <= threshold;
    case "above":
      return value > threshold;
    case "at_least":
      return value >= threshold;
    case "equals":
      return value === threshold;
    case "not_equals":
      return value !== threshold;
  }
}

/** Gives whether a score or a label is a breach, or null where there is none. */
export function breachTestOf({
  rule,
  measure,
}: {
  rule: PolicyRule;
  measure: Measure;
}): (score: Score | null | undefined) => boolean | null {
  return (score) => (score === null || score === undefined ? null : isBreach(rule, measure, score));
}
