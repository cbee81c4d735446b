import type { Rule, RuleResult } from "../evaluators/rule.ts";
import type { Execution } from "../executions/execution.ts";
import { isExactNumber, isJsonObject } from "../values/json.ts";
import { textIn } from "../values/read-value.ts";
import { casePathOf, valueInCase } from "./case-paths.ts";

export const HOLDS: RuleResult = { holds: true, reason: "It holds." };

export const broken = (reason: string): RuleResult => ({ holds: false, reason });
export const unknown = (reason: string): RuleResult => ({ holds: null, reason });

/** Holds when there are no offenders; otherwise names the first few after `lead`. */
export function holdsWithout(offenders: readonly string[], lead: string): RuleResult {
  const distinct = [...new Set(offenders)];
  const shown = distinct.slice(0, 5).map((text) => (text.length > 200 ? `${text.slice(0, 200)}…` : text));
  const more = distinct.length > shown.length ? `, and ${distinct.length - shown.length} more` : "";
  return distinct.length === 0 ? HOLDS : broken(`${lead}: ${shown.join(", ")}${more}.`);
}

/**
 * Tests against what the rule gives, or else against what the execution's case has for it. Where that is nothing, the
 * rule has checked nothing, and so does not hold.
 */
export function withExpectation(
  rule: Rule,
  given: unknown,
  execution: Execution,
  test: (expected: unknown) => RuleResult,
): RuleResult {
  const path = casePathOf(rule);
  if (!path) return test(given);
  if (!isJsonObject(execution.case)) return unknown(`There is no case to take ${path.join(".")} from.`);
  const expected = valueInCase(execution.case, path);
  return expected == null ? unknown(`The case has no ${path.join(".")}.`) : test(expected);
}

/** The same, for a list of texts. A number counts as its spelling, and a phrase alone as a list of one. */
export function withExpectedTexts(
  rule: Rule,
  given: readonly string[] | undefined,
  execution: Execution,
  test: (texts: string[]) => RuleResult,
): RuleResult {
  return withExpectation(rule, given, execution, (expected) => {
    // A text in place of a list of tools may be several names, which as one name would forbid nothing.
    const list = rule.type === "must_cover" ? [expected].flat() : expected;
    const isText = (one: unknown): boolean => typeof one === "string" || typeof one === "number" || isExactNumber(one);
    return Array.isArray(list) && list.every(isText)
      ? test(list.map(textIn))
      : unknown(`The case's ${casePathOf(rule)?.join(".")} is not a list of texts.`);
  });
}
