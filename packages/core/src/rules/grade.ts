import type { Scores } from "../evaluators/measure.ts";
import { outcomeRuleSchemas, type Rule } from "../evaluators/rule.ts";
import { describeEnding, endedWithoutOutput } from "../executions/crash.ts";
import type { Execution } from "../executions/execution.ts";
import { type Issue, issueAt } from "../values/issues.ts";
import { valueAt } from "../values/read-value.ts";
import { isIdle } from "./case-paths.ts";
import { findLinks } from "./citations.ts";
import { type Check, compileOutcomeRule, type OpenedLinks, type OutcomeRule } from "./outcome-rules.ts";
import { overTurns } from "./over-turns.ts";
import { broken } from "./result.ts";
import { RuleTimeout, withinTimeLimit } from "./safe-matching.ts";
import { compileTrajectoryRule } from "./trajectory-rules.ts";

export type RuleVerdict =
  | { kind: "graded"; scores: Scores; rationale: string }
  /** The grader failed, so there is no score for or against the agent. */
  | { kind: "error"; code: "rule_timeout"; message: string };

export type Grader = {
  /** The links that the caller should open first. Opening them is I/O, which is not done here. */
  linksToOpen(execution: Execution): string[];
  grade(execution: Execution, links?: OpenedLinks): RuleVerdict;
  /** For a run of an experiment, whose cases differ in what they expect: a rule with nothing to check gives no score. */
  gradeTrial(execution: Execution, links?: OpenedLinks): RuleVerdict;
};

const MAX_LINKS_OPENED = 50;
const OUTCOME_TYPES = new Set<string>(outcomeRuleSchemas.map(({ shape }) => shape.type.value));

function isOutcomeRule(rule: Rule): rule is OutcomeRule {
  return OUTCOME_TYPES.has(rule.type);
}

/** A crashed run's output is known to be empty. So a rule that requires something fails, and one that forbids something holds. */
function orNoAnswer(rule: OutcomeRule, check: Check): Check {
  if (!("field" in rule) || rule.field.split(".")[0] !== "output") return check;
  return (execution, links) => {
    if (!endedWithoutOutput(execution)) return check(execution, links);
    const result = check({ ...execution, output: null }, links);
    // A schema that names no type is satisfied by null.
    return result.holds === false || rule.type === "json_schema" ? broken(describeEnding(execution)) : result;
  };
}

function compileRule(rule: Rule): Check {
  const check = isOutcomeRule(rule) ? orNoAnswer(rule, compileOutcomeRule(rule)) : compileTrajectoryRule(rule);
  return "schema" in rule || "pattern" in rule ? (...given) => withinTimeLimit(() => check(...given)) : check;
}

/** Give it rules in which `findRuleIssues` found nothing. */
export function createGrader(rules: readonly Rule[]): Grader {
  const checks = rules.map((rule) => [rule, overTurns(rule, compileRule(rule))] as const);
  return {
    linksToOpen(execution) {
      const links = rules.flatMap((rule) =>
        rule.type === "links" && rule.open ? findLinks(valueAt(execution, rule.field)) : [],
      );
      return [...new Set(links)].filter((link) => URL.canParse(link)).slice(0, MAX_LINKS_OPENED);
    },
    grade: (execution, links) => apply(checks, execution, links),
    gradeTrial: (execution, links) =>
      apply(
        checks.filter(([rule]) => !isIdle(rule, execution.case)),
        execution,
        links,
      ),
  };
}

function apply(
  checks: readonly (readonly [Rule, Check])[],
  execution: Execution,
  links: OpenedLinks = new Map(),
): RuleVerdict {
  const scores: Scores = {};
  const notes: string[] = [];
  for (const [{ name }, check] of checks) {
    try {
      const { holds, reason } = check(execution, links);
      scores[name] = holds;
      if (!holds) notes.push(`${name}: ${reason}`);
    } catch (error) {
      if (!(error instanceof RuleTimeout)) throw error;
      return { kind: "error", code: "rule_timeout", message: `Rule "${name}" was stopped: ${error.message}.` };
    }
  }
  const otherwise = checks.length > 0 ? "Every rule holds." : "The case gives these rules nothing to check.";
  return { kind: "graded", scores, rationale: notes.join("\n") || otherwise };
}

/** Patterns and schemas that can't be used: malformed ones, and those that never finish on even the smallest value. */
export function findRuleIssues(rules: readonly Rule[]): Issue[] {
  for (const [index, rule] of rules.entries()) {
    if (!("schema" in rule || "pattern" in rule)) continue;
    try {
      const check = withinTimeLimit(() => compileRule(rule));
      const [root = "", name] = "tool" in rule ? ["output", rule.tool] : [rule.field.split(".")[0], "tool"];
      for (const value of ["", {}, []]) {
        check({ id: "", agent: "", [root]: value, tool_calls: [{ name, arguments: value }] }, new Map());
      }
    } catch (error) {
      const cause = (error as Error).message.slice(0, 300);
      const needs_re2 = /perl syntax|escape sequence|named capture/i.test(cause);
      const field = `rules[${index}].${"schema" in rule ? "schema" : "pattern"}`;
      return [issueAt(field, "definition.unusable_rule", { cause, needs_re2 })];
    }
  }
  return [];
}
