import type { Rule } from "../evaluators/rule.ts";
import { isJsonObject, ownValue } from "../values/json.ts";

/** The keys that lead to a part of a case, such as `expected_outcome`, then `output`. */
export type CasePath = readonly string[];

/** Where in the case a rule finds what to look for. Undefined for a rule that says so itself. */
export function casePathOf(rule: Rule): CasePath | undefined {
  const unless = (given: unknown, ...path: string[]): CasePath | undefined => (given === undefined ? path : undefined);
  switch (rule.type) {
    case "equals":
      return unless(rule.value, "expected_outcome", "output");
    case "must_cover":
      return unless(rule.topics, "expected_outcome", "must_cover");
    case "environment_state":
      return unless(rule.expected, "expected_outcome", "environment_state");
    case "expected_arguments":
      return unless(rule.arguments, "expected_outcome", "arguments", rule.tool);
    case "required_tools":
    case "allowed_tools":
      return unless(rule.tools, rule.type);
    case "forbidden_tools":
      return unless(rule.tools, "forbidden_actions");
    default:
      return undefined;
  }
}

export function valueInCase(given: unknown, path: CasePath): unknown {
  return path.reduce((value, key) => (isJsonObject(value) ? ownValue(value, key) : undefined), given);
}

/** An empty list or object asks for nothing, unless it is the answer itself, a call's arguments or the tools allowed. */
export function asksFor(given: unknown, path: CasePath): boolean {
  const value = valueInCase(given, path);
  if (value === undefined || value === null) return false;
  const [field, key, tool] = path;
  if (field === "allowed_tools" || key === "output" || tool !== undefined) return true;
  return typeof value === "object" ? Object.keys(value).length > 0 : value !== "";
}

/** Whether the case gives the rule nothing to check. Such a rule neither passes nor fails a run of that case. */
export function isIdle(rule: Rule, given: unknown): boolean {
  const path = casePathOf(rule);
  return path !== undefined && !asksFor(given, path);
}
