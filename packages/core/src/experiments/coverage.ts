// Whether the graders and the cases fit each other.

import { type Case, findConversationIssues, formsOf, isCaseField } from "../datasets/case.ts";
import { expectationsOf, nameExpectation } from "../datasets/expectations.ts";
import { can } from "../evaluators/kinds.ts";
import { decides, hardFailureNameOf } from "../evaluators/passing.ts";
import type { CasePath } from "../rules/case-paths.ts";
import { type Issue, issueAt } from "../values/issues.ts";
import type { Some } from "../wording/experiments.ts";
import { type Phrase, phrase } from "../wording/phrase.ts";
import { FORBIDDEN_ACTION, listsTools } from "./assess-run.ts";
import { checksExpectation, checksTask, type Grader, measuresFor } from "./grader.ts";
import { needsSimulator } from "./simulator.ts";

const MOST_NAMED = 10;

const RULE_TYPES = new Map([
  ["expected_outcome.output", "equals"],
  ["expected_outcome.must_cover", "must_cover"],
  ["expected_outcome.environment_state", "environment_state"],
  ["expected_outcome.arguments", "expected_arguments"],
]);

/** The hard failures that could be found in a run of some case. */
export function findMeasured(cases: readonly Case[], graders: readonly Grader[]): string[] {
  const names = new Set<string>();
  for (const one of cases.flatMap(formsOf)) {
    for (const measure of graders.flatMap((grader) => measuresFor(grader, one))) {
      const name = hardFailureNameOf(measure);
      if (name) names.add(name);
    }
    if (one.forbidden_actions?.length) names.add(FORBIDDEN_ACTION);
  }
  return [...names];
}

/** The hard failures that rest on a part of the case, such as its forbidden actions, which no case has. */
export function findUnmeasured(cases: readonly Case[], graders: readonly Grader[]): string[] {
  const named = graders.flatMap(({ measures }) => measures.flatMap((measure) => hardFailureNameOf(measure) ?? []));
  return [...new Set([...named, FORBIDDEN_ACTION]).difference(new Set(findMeasured(cases, graders)))];
}

const requiredBy = (given: Case, graders: readonly Grader[]): Grader[] =>
  graders.filter((grader) => can(grader, "gradeRun") && (given.graders?.includes(grader.name) ?? true));

/** As `assessRun` has it, for a run without an outside grader's `passed`. */
export function couldPass(given: Case, graders: readonly Grader[]): boolean {
  const required = requiredBy(given, graders);
  if (required.some((grader) => checksTask(grader, given))) return true;
  return Boolean(given.required_tools?.length) && required.every(({ measures }) => measures.some(decides));
}

export function couldFail(given: Case, graders: readonly Grader[]): boolean {
  return listsTools(given) || requiredBy(given, graders).some((grader) => measuresFor(grader, given).some(decides));
}

/** Refuses the cases of which some form is not `isGraded`. */
export function findUngraded(cases: readonly Case[], isGraded: (form: Case) => boolean): Issue[] {
  const ungraded = cases.filter((one) => !formsOf(one).every(isGraded));
  if (!ungraded[0]) return [];
  return [issueAt("evaluators", "plan.ungraded", { cases: ungraded.length, example: ungraded[0].id })];
}

/** By each field that `find` gives, the cases that have it. */
function tally(cases: readonly Case[], find: (form: Case) => string[]): Some[] {
  const found = cases.flatMap((one) => [...new Set(formsOf(one).flatMap(find))].map((field) => ({ field, one })));
  return [...Map.groupBy(found, ({ field }) => field)]
    .slice(0, MOST_NAMED)
    .map(([field, some]) => ({ field, cases: some.length, example: some[0]?.one.id ?? "" }));
}

export function findConversations(cases: readonly Case[]): Issue[] {
  const found = cases.flatMap((one) => findConversationIssues(one).map((issue) => ({ ...issue, example: one.id })));
  return [...Map.groupBy(found, ({ field }) => field).values()].slice(0, MOST_NAMED).flatMap(([first, ...rest]) => {
    if (!first) return [];
    const { field, example, wording } = first;
    return issueAt("dataset", "plan.conversation", { field, example, cases: rest.length + 1, issue: wording.message });
  });
}

export function findUnsimulated(cases: readonly Case[]): Issue[] {
  const found = tally(cases.filter(needsSimulator), () => ["simulator"]);
  return found.map((some) => issueAt("simulator", "plan.no_simulator", some));
}

export function findUnchecked(cases: readonly Case[], graders: readonly Grader[]): Issue[] {
  const uncheckedIn = (form: Case): CasePath[] =>
    expectationsOf(form).filter((path) => !requiredBy(form, graders).some((one) => checksExpectation(one, path)));
  const narrowed = cases.flatMap(formsOf).some((form) => form.graders && uncheckedIn(form).length > 0);
  const read = [...RULE_TYPES.keys(), "required_tools", "allowed_tools", "forbidden_actions"];
  return tally(cases, (form) => uncheckedIn(form).map(nameExpectation)).map((some) =>
    issueAt("evaluators", "plan.unchecked", { ...some, rule: RULE_TYPES.get(some.field) ?? null, read, narrowed }),
  );
}

/** Fields of the user's own. They may be notes, so they refuse no plan. */
export function describeUnread(cases: readonly Case[], graders: readonly Grader[]): Phrase[] {
  const quoted = graders.flatMap(({ quotes = [] }) => quotes);
  const isRead = (key: string): boolean => isCaseField(key) || quoted.some(([first = key]) => first === key);
  const fields = tally(cases, (form) => Object.keys(form).filter((key) => !isRead(key))).map(({ field }) => field);
  return fields.length > 0 ? [phrase("plan.unread", { fields })] : [];
}
