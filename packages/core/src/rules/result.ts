import type { Execution } from "../executions/execution.ts";
import { isJsonObject } from "../values/json.ts";
import type { RuleResult } from "./rule.ts";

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
 * Tests against what the rule gives, or else against what the execution's case has at `path`. A case that says nothing
 * there asks for nothing; without a case, nobody can tell.
 */
export function withExpectation(
  given: unknown,
  execution: Execution,
  path: readonly string[],
  test: (expected: unknown) => RuleResult,
): RuleResult {
  if (given !== undefined) return test(given);
  if (!isJsonObject(execution.case)) return unknown(`There is no case to take ${path.join(".")} from.`);
  const expected = path.reduce<unknown>(
    (value, key) => (isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined),
    execution.case,
  );
  return expected == null ? { holds: true, reason: `The case has no ${path.join(".")}.` } : test(expected);
}

/** The same, for a list of texts. */
export function withExpectedTexts(
  given: readonly string[] | undefined,
  execution: Execution,
  path: readonly string[],
  test: (texts: string[]) => RuleResult,
): RuleResult {
  return withExpectation(given, execution, path, (texts) =>
    Array.isArray(texts) && texts.every((text) => typeof text === "string")
      ? test(texts)
      : unknown(`The case's ${path.join(".")} is not a list of texts.`),
  );
}
