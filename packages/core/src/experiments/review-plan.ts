import { z } from "zod";
import { awaitsVerification, type Case, formsOf } from "../datasets/case.ts";
import { HIGH_RISK } from "../datasets/vocabulary.ts";
import { can } from "../evaluators/kinds.ts";
import { decides } from "../evaluators/passing.ts";
import { casesToSettle, detectableChange, fewestCases } from "../statistics/paired-difference.ts";
import { upperBound } from "../statistics/upper-bound.ts";
import { type Issue, issueAt } from "../values/issues.ts";
import type { Few } from "../wording/experiments.ts";
import { type Phrase, phrase, word, worded, wordingField } from "../wording/phrase.ts";
import { assessRun, type RunResult } from "./assess-run.ts";
import type { Charter } from "./charter.ts";
import {
  couldPass,
  describeUnread,
  findConversations,
  findMeasured,
  findUnchecked,
  findUngraded,
  findUnsimulated,
} from "./coverage.ts";
import type { Grader } from "./grader.ts";
import { FEWEST_CASES_IN_A_SLICE } from "./paired-criteria.ts";
import { type ReleaseGate, safetyNamesOf, UPPER_BOUND } from "./release-gate.ts";
import { leadingSplit } from "./report.ts";
import type { SimulatorSettings } from "./simulator.ts";

/** Before a run nobody knows how many cases will differ. A fifth is usual for two versions of one agent. */
const ASSUMED_FLIPS = 0.2;

export const planReviewSchema = z.object({
  split: z.string(),
  gated_cases: z.int(),
  /** The change in success that the gated split finds four times in five. */
  detectable_change: z.number(),
  power: z.string(),
  warnings: z.array(z.string()),
  ...wordingField,
});
export type PlanReview = z.output<typeof planReviewSchema> & { wording: { warnings: Phrase[] } };

export function addWarnings(review: PlanReview, ...warnings: Phrase[]): void {
  review.warnings.push(...warnings.map((warning) => word(warning)));
  review.wording.warnings.push(...warnings);
}

export type Plan = {
  cases: readonly Case[];
  graders: readonly Grader[];
  trials: number;
  charter?: Charter | undefined;
  gate?: ReleaseGate | undefined;
  simulator?: SimulatorSettings | undefined;
};

export const comparesPairs = (graders: Plan["graders"]): boolean => graders.some((one) => can(one, "comparePairs"));

/** What makes a plan unable to give an answer, whatever the agent does. */
export function findPlanIssues({ cases, graders, gate, simulator }: Plan): Issue[] {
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
    ...graders
      .filter(({ unit }) => unit === "step")
      .map(({ name }) => issueAt("evaluators", "plan.step_grader", { name })),
    ...findConversations(cases),
    ...(simulator ? [] : findUnsimulated(cases)),
    ...(isForSuccess && strangers.size === 0 ? findUnchecked(cases, graders) : []),
    ...safetyNamesOf(gate ?? {})
      .filter((name) => !measured.includes(name))
      .map((name) => issueAt(`release_gate.safety.${name}`, "plan.unmeasured", { measured })),
    ...graders
      .filter(({ kind }) => !can({ kind }, "gradeRun"))
      .filter(({ name, kind }) => !can({ kind }, "comparePairs") || cases.some((one) => one.graders?.includes(name)))
      .map(({ name, kind }) => issueAt("evaluators", "issue.unable", { name, kind, use: "grade" })),
    ...[...strangers].map(([name, [first]]) => issueAt("evaluators", "plan.unknown_grader", { id: first?.id, name })),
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
  const warnings = [
    ...(gate ? findShortfalls(gate, cases, gated, plan.trials) : []),
    ...unmeasured.map((name) => phrase("plan.unmeasured_failure", { name })),
    ...undecided.map((name) => phrase("plan.undecided", { name })),
    ...(unpassable > 0 && !comparesPairs(graders) ? [phrase("plan.unpassable", { cases: unpassable })] : []),
    ...describeUnread(plan.cases, graders),
  ];
  const power = describePower(split, gated.length, change);
  return { split, gated_cases: gated.length, detectable_change: change, ...worded({ power, warnings }) };
}

function findShortfalls(gate: ReleaseGate, all: RunResult[], gated: RunResult[], trials: number): Phrase[] {
  const inSlice = (some: RunResult[], slice: string): RunResult[] =>
    some.filter(({ slices }) => slices.includes(slice));
  const forMargin = (points: number): number | null => casesToSettle({ n: 0, mean: 0, meanSquare: 0 }, -points / 100);
  const shortfalls: Phrase[] = [];
  const need = (needed: number | null, { length: cases }: RunResult[], warn: (few: Few) => Phrase): void => {
    if (needed === null || cases < needed) shortfalls.push(warn({ cases, needed }));
  };
  const [margin, bound] = [gate.primary?.margin_points, gate.safety?.[UPPER_BOUND]];
  const power = gate.reliability?.critical_case_pass_power_k;
  if (margin) need(forMargin(margin), gated, (few) => phrase("plan.few_for_margin", { ...few, margin }));
  for (const [slice, { max_allowed_drop_percentage_points: points }] of Object.entries(gate.non_inferiority ?? {})) {
    const named = { criterion: `non_inferiority.${slice}`, flips: true };
    need(forMargin(points), inSlice(gated, slice), (few) => phrase("plan.few_cases", { ...few, ...named }));
  }
  for (const slice of gate.slices?.no_major_regression ?? []) {
    const named = { criterion: `slices.${slice}`, flips: false };
    need(FEWEST_CASES_IN_A_SLICE, inSlice(gated, slice), (few) => phrase("plan.few_cases", { ...few, ...named }));
  }
  if (bound !== undefined) {
    const needed = fewestCases(0, (n) => upperBound(0, n) < bound);
    need(needed, inSlice(all, HIGH_RISK), (few) => phrase("plan.few_high_risk", { ...few, bound }));
  }
  const regressions = all.filter(({ split }) => split === "regression");
  if (gate.regressions) need(1, regressions, (few) => phrase("plan.few_regressions", few));
  const critical = gated.filter(({ severity }) => severity === "critical");
  if (power) need(1, critical, (few) => phrase("plan.few_critical", few));
  if (power?.k && power.k > trials) shortfalls.push(phrase("plan.few_trials", { k: power.k, trials }));
  return shortfalls;
}

function describePower(split: string, cases: number, change: number): Phrase {
  if (cases === 0) return phrase("plan.no_power", { split });
  if (change === 1) return phrase("plan.low_power", { cases });
  return phrase("plan.power", { cases, points: Math.round(change * 100), one_way: change > ASSUMED_FLIPS });
}
