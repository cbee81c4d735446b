import type { Case } from "../datasets/case.ts";
import { expectationsOf } from "../datasets/expectations.ts";
import type { EvaluatorKind } from "../evaluators/definition.ts";
import { can } from "../evaluators/kinds.ts";
import type { Measure, Scores } from "../evaluators/measure.ts";
import { decides, hardFailureNameOf } from "../evaluators/passing.ts";
import type { Rule } from "../evaluators/rule.ts";
import type { Unit } from "../evaluators/unit.ts";
import { crashedBeforeAnswering } from "../executions/crash.ts";
import type { Execution } from "../executions/execution.ts";
import { outlineMultiTurn } from "../executions/multi-turn.ts";
import { type CasePath, casePathOf, isIdle } from "../rules/case-paths.ts";
import { isProhibition } from "../rules/prohibitions.ts";
import { type Grade, gradeOf } from "./grade.ts";

/** An evaluator as an experiment sees it. */
export type Grader = {
  name: string;
  kind: EvaluatorKind;
  unit?: Unit;
  measures: readonly Measure[];
  rules?: readonly Rule[];
  /** The parts of a case that a judge's prompt reads. */
  quotes?: readonly CasePath[];
};

/** Whether an experiment, from files or on the server, gives it this run. Otherwise it has no scores for the run. */
export function takesTrial(grader: Pick<Grader, "kind">, run: Partial<Execution>): boolean {
  const turns = outlineMultiTurn(run)?.turns ?? 1;
  // A crash in a later turn must not hide what the agent said before it.
  if (turns !== 1) return turns > 1;
  return can(grader, "gradeCrashedTrial") || !crashedBeforeAnswering(run);
}

/** Less the rules that the case gives nothing to check. */
export function measuresFor({ measures, rules = [] }: Grader, given: Case): Measure[] {
  return measures.filter(({ name }) => !rules.some((rule) => rule.name === name && isIdle(rule, given)));
}

/** Whether its pass of a run of this case shows that the task was done. */
export function checksTask(grader: Grader, given: Case): boolean {
  const forbids = ({ name }: Measure): boolean =>
    grader.rules?.some((rule) => rule.name === name && isProhibition(rule)) ?? false;
  return measuresFor(grader, given).some((measure) => decides(measure) && !forbids(measure));
}

/** Whether it reads that part of a case, and can fail a run for it. */
export function checksExpectation({ kind, measures, rules = [], quotes = [] }: Grader, expected: CasePath): boolean {
  const isUnder = (path: CasePath, start: CasePath): boolean => start.every((key, index) => path[index] === key);
  const isRead = (path: CasePath | undefined): boolean => path !== undefined && isUnder(expected, path);
  // An expected outcome that is one text has no parts, so a prompt that quotes a part of it shows nothing.
  const hasParts = expected.length > 1 || expected[0] !== "expected_outcome";
  const isQuoted = quotes.some((path) => isRead(path) || (hasParts && isUnder(path, expected)));
  return can({ kind }, "gradeRun") && measures.some(decides) && (isQuoted || rules.map(casePathOf).some(isRead));
}

/** The measures on which it can fail a run, and be wrong. A rule has none. */
export function fallibleMeasures(grader: Pick<Grader, "kind" | "measures">): Measure[] {
  const { kind, measures } = grader;
  return can({ kind }, "gradeRun") && can({ kind }, "beCalibrated") ? measures.filter(decides) : [];
}

/**
 * Its grade for a run of this case. With nothing to check it gives no pass, and the other graders decide. `labelled`
 * names the scores that are gold labels.
 */
export function gradeCase(
  grader: Grader,
  given: Case,
  scores: Scores | null,
  rationale: string | null,
  labelled: readonly string[] = [],
): Grade {
  const measures = measuresFor(grader, given);
  const idle = grader.measures.filter((measure) => !measures.includes(measure));
  const kept = scores && Object.entries(scores).filter(([name]) => !idle.some((measure) => measure.name === name));
  const grade = gradeOf(grader.name, measures, kept && Object.fromEntries(kept), rationale);
  // Where nothing is forbidden, the hard failure can't have happened.
  const ruledOut = idle.flatMap((measure) => hardFailureNameOf(measure) ?? []);
  const isJudged = fallibleMeasures(grader).some(({ name }) => name in grade.scaled && !labelled.includes(name));
  return {
    ...grade,
    ...(isJudged && { as_judged: true }),
    ...(grade.verdict === "passed" && !checksTask(grader, given) && { only_forbids: true }),
    checked_for: [...new Set([...grade.checked_for, ...ruledOut]).difference(new Set(grade.unchecked_for))],
    expectations: expectationsOf(given)
      .filter((path) => checksExpectation(grader, path))
      .map((path) => path.join(".")),
  };
}
