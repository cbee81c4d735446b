import { z } from "zod";
import { awaitsVerification, type Case, formsOf } from "../datasets/case.ts";
import { HIGH_RISK } from "../datasets/vocabulary.ts";
import { can } from "../evaluators/kinds.ts";
import { decides } from "../evaluators/passing.ts";
import { casesToSettle, detectableChange, fewestCases } from "../statistics/paired-difference.ts";
import { upperBound } from "../statistics/upper-bound.ts";
import type { Issue } from "../values/issues.ts";
import { formatShare } from "../values/numbers.ts";
import { countOf } from "../values/text.ts";
import { phrase, word } from "../wording/phrase.ts";
import { assessRun, type RunResult } from "./assess-run.ts";
import type { Charter } from "./charter.ts";
import { couldPass, describeUnread, findConversations, findMeasured, findUnchecked, findUngraded } from "./coverage.ts";
import type { Grader } from "./grader.ts";
import { FEWEST_CASES_IN_A_SLICE } from "./paired-criteria.ts";
import { type ReleaseGate, safetyNamesOf, UPPER_BOUND } from "./release-gate.ts";
import { leadingSplit } from "./report.ts";

/** Before a run nobody knows how many cases will differ. A fifth is usual for two versions of one agent. */
const ASSUMED_FLIPS = 0.2;

export const planReviewSchema = z.object({
  split: z.string(),
  gated_cases: z.int(),
  /** The change in success that the gated split finds four times in five. */
  detectable_change: z.number(),
  power: z.string(),
  warnings: z.array(z.string()),
});
export type PlanReview = z.output<typeof planReviewSchema>;

export type Plan = {
  cases: readonly Case[];
  graders: readonly Grader[];
  trials: number;
  charter?: Charter | undefined;
  gate?: ReleaseGate | undefined;
};

export const comparesPairs = (graders: Plan["graders"]): boolean => graders.some((one) => can(one, "comparePairs"));

/** What makes a plan unable to give an answer, whatever the agent does. */
export function findPlanIssues({ cases, graders, gate }: Plan): Issue[] {
  const measured = findMeasured(cases, graders);
  const names = graders.map(({ name }) => name);
  const strangers = Map.groupBy(
    cases.flatMap(({ id, graders: wanted = [], found_by = [] }) =>
      [...wanted, ...found_by].filter((name) => !names.includes(name)).map((name) => ({ id, name })),
    ),
    ({ name }) => name,
  );
  // Runs may be made only to be kept, or to be compared in pairs. They are then unjudged, and nothing rests on that.
  const isForSuccess = gate || (graders.length > 0 && !comparesPairs(graders));
  const issues = [
    ...findConversations(cases),
    ...(isForSuccess && strangers.size === 0 ? findUnchecked(cases, graders) : []),
    ...safetyNamesOf(gate ?? {})
      .filter((name) => !measured.includes(name))
      .map((name) => ({
        field: `release_gate.safety.${name}`,
        message: `no grader measures it; they measure ${measured.join(", ") || "no hard failure"}`,
      })),
    ...graders
      .filter(({ name, kind }) => !can({ kind }, "gradeRun") && cases.some((one) => one.graders?.includes(name)))
      .map(({ name, kind }) => ({
        field: "evaluators",
        message: word(phrase("issue.unable", { name, kind, use: "grade" })),
      })),
    ...[...strangers].map(([name, [first]]) => ({
      field: "evaluators",
      message: `case "${first?.id}" needs the grader "${name}", which is not among them`,
    })),
  ];
  return issues.length === 0 && gate
    ? findUngraded(readForSuccess(gate, cases), (form) => couldPass(form, graders))
    : issues;
}

/** The cases whose success the gate reads. The others may be there for their prohibitions alone. */
function readForSuccess(gate: ReleaseGate, cases: readonly Case[]): Case[] {
  const admitted = cases.filter((one) => !awaitsVerification(one));
  const places = admitted.map((one) => assessRun({ case_id: one.id }, one));
  const gated = leadingSplit(places, gate.split, true);
  const isRead = places.map(
    ({ split, slices }) =>
      split === gated ||
      (split === "regression" && gate.regressions !== undefined) ||
      (slices.includes(HIGH_RISK) && gate.safety?.[UPPER_BOUND] !== undefined),
  );
  return admitted.filter((_, index) => isRead[index]);
}

/** Says, before any run, what the dataset can detect and which criteria it is too small to pass. */
export function reviewPlan(plan: Plan): PlanReview {
  const { gate, charter, graders } = plan;
  const cases = plan.cases
    .filter((one) => !gate || !awaitsVerification(one))
    .map((one) => assessRun({ case_id: one.id }, one));
  const split = leadingSplit(cases, gate?.split, gate !== undefined);
  const gated = cases.filter((one) => one.split === split);
  const change = detectableChange(gated.length, ASSUMED_FLIPS);
  const measured = findMeasured(plan.cases, graders);
  const unmeasured = charter?.hard_failures.filter((name) => !measured.includes(name)) ?? [];
  const undecided = graders
    .filter(({ kind, measures }) => can({ kind }, "gradeRun") && !measures.some(decides))
    .map(({ name }) => name);
  const unpassable = plan.cases.filter((one) => !formsOf(one).every((form) => couldPass(form, graders))).length;
  return {
    split,
    gated_cases: gated.length,
    detectable_change: change,
    power: describePower(split, gated.length, change),
    warnings: [
      ...(gate ? findShortfalls(gate, cases, gated, plan.trials) : []),
      ...unmeasured.map((name) => `No grader measures the charter's hard failure ${name}.`),
      ...undecided.map((name) => `${name} names no passing scores, so it is reported and decides nothing.`),
      ...(unpassable > 0 && !comparesPairs(graders)
        ? [
            `Nothing checks that the task of ${countOf(unpassable, "case")} was done, so such a run is unjudged unless it fails.`,
          ]
        : []),
      ...describeUnread(plan.cases, graders),
    ],
  };
}

function findShortfalls(gate: ReleaseGate, all: RunResult[], gated: RunResult[], trials: number): string[] {
  const count = (some: RunResult[], slice: string): number =>
    some.filter(({ slices }) => slices.includes(slice)).length;
  const forMargin = (points: number): number | null => casesToSettle({ n: 0, mean: 0, meanSquare: 0 }, -points / 100);
  const short = (name: string, have: number, needed: number | null, even = ""): string[] =>
    needed !== null && have >= needed
      ? []
      : [
          `${name} has ${countOf(have, "case")}, and can't pass with ${needed ? `fewer than ${needed.toLocaleString("en-US")}` : "any number"}${even}.`,
        ];
  const EVEN = " when no case flips";

  const [margin, bound] = [gate.primary?.margin_points, gate.safety?.[UPPER_BOUND]];
  const power = gate.reliability?.critical_case_pass_power_k;
  return [
    ...(margin
      ? short(`primary, with its margin of ${countOf(margin, "point")},`, gated.length, forMargin(margin), EVEN)
      : []),
    ...Object.entries(gate.non_inferiority ?? {}).flatMap(([slice, { max_allowed_drop_percentage_points: points }]) =>
      short(`non_inferiority.${slice}`, count(gated, slice), forMargin(points), EVEN),
    ),
    ...(gate.slices?.no_major_regression ?? []).flatMap((slice) =>
      short(`slices.${slice}`, count(gated, slice), FEWEST_CASES_IN_A_SLICE),
    ),
    ...(bound === undefined
      ? []
      : short(
          `The high-risk bound of ${formatShare(bound)}`,
          count(all, HIGH_RISK),
          fewestCases(0, (n) => upperBound(0, n) < bound),
          " even if none fails",
        )),
    ...(gate.regressions
      ? short("The regression split", all.filter(({ split }) => split === "regression").length, 1)
      : []),
    ...(power
      ? short("pass^k on critical cases", gated.filter(({ severity }) => severity === "critical").length, 1)
      : []),
    ...(power?.k && power.k > trials
      ? [`pass^${power.k} needs ${power.k} trials of each case, and ${trials} are planned.`]
      : []),
  ];
}

function describePower(split: string, cases: number, change: number): string {
  if (cases === 0) return `The ${split} split has no cases, so it can detect nothing.`;
  if (change === 1) return `With ${countOf(cases, "case")}, only a change in nearly every case could be found.`;
  const assumption =
    change > ASSUMED_FLIPS ? "no case changes the other way" : "a fifth of the cases differ between the versions";
  return `With ${countOf(cases, "case")}, a change of about ${Math.round(change * 100)} points would be found four times in five, if ${assumption}.`;
}
