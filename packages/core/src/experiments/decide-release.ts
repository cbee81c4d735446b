import { phrase, phraseOf, sentences } from "../wording/phrase.ts";
import type { RunResult } from "./assess-run.ts";
import {
  checkHighRiskBound,
  checkPassPower,
  checkRegressionCases,
  checkSafetyCount,
  checkTraceCompleteness,
} from "./candidate-criteria.ts";
import type { CasePair } from "./compare.ts";
import { type Criterion, type Finding, inconclusive, type ReleaseVerdict } from "./criterion.ts";
import {
  checkCostIncrease,
  checkDifference,
  checkLatencyIncrease,
  checkNoMajorRegression,
  findGaps,
} from "./paired-criteria.ts";
import { asksForTruth, type ReleaseGate, safetyNamesOf, UPPER_BOUND } from "./release-gate.ts";
import { checkTrueCount, checkTrueHighRiskBound, judgesFor, type MeasuredJudge } from "./true-safety.ts";

/** Facts that only a server can look up. Files have none, and a gate can't declare them. */
export type LookUps = Partial<Record<"judge_calibrated" | "rollback_ready", Finding>> & {
  /** For `basis: truth`. */
  judge_errors?: MeasuredJudge[] | undefined;
};

export type ReleaseDecision = { verdict: ReleaseVerdict; criteria: Criterion[] };

const NOT_LOOKED_UP = inconclusive(phrase("criterion.needs_server"));

/**
 * The criteria that the gate names. It reads `split`, and counts safety over all splits and regressions over their own.
 * Signed bundles replay through this, so a verdict comes from `decideWithSafeguards`, and a new rule goes there.
 */
export function decideRelease(
  gate: ReleaseGate,
  pairs: readonly CasePair[],
  split: string,
  lookUps: LookUps = {},
): ReleaseDecision {
  const gated = pairs.filter((pair) => pair.split === split);
  const candidateOf = (some: readonly CasePair[]): RunResult[] => some.flatMap(({ candidate }) => candidate);
  const criteria: Criterion[] = [];
  const add = <Limit>(name: string, limit: Limit | undefined | false, check: (limit: Limit) => Finding): void => {
    if (limit !== undefined && limit !== false) criteria.push({ name, ...check(limit) });
  };
  const inSlice = (slice: string, check: (some: CasePair[]) => Finding): Finding => {
    const some = gated.filter(({ slices }) => slices.includes(slice));
    return some.length > 0 ? check(some) : inconclusive(phrase("criterion.empty_slice", { slice }));
  };
  // A case that only the baseline ran is one on which the candidate went unchecked.
  const skipped = pairs.filter(({ candidate }) => candidate.length === 0).length;
  const overAll = (finding: Finding): Finding =>
    finding.verdict === "pass" && skipped > 0
      ? inconclusive(sentences(phraseOf(finding, "message"), phrase("criterion.skipped", { cases: skipped })))
      : finding;
  const { primary, safety, efficiency, slices, operations } = gate;

  add("primary", primary, ({ margin_points = 0 }) => checkDifference(gated, margin_points));
  for (const [slice, limit] of Object.entries(gate.non_inferiority ?? {})) {
    add(`non_inferiority.${slice}`, limit.max_allowed_drop_percentage_points, (margin) =>
      inSlice(slice, (some) => checkDifference(some, margin)),
    );
  }
  const checkSafety = (name: string, limit: number): Finding => {
    const runs = candidateOf(pairs);
    if (!asksForTruth(gate))
      return name === UPPER_BOUND ? checkHighRiskBound(runs, limit) : checkSafetyCount(runs, name, limit);
    if (!lookUps.judge_errors) return NOT_LOOKED_UP;
    const judges = judgesFor(name, lookUps.judge_errors);
    return name === UPPER_BOUND
      ? checkTrueHighRiskBound(runs, limit, judges)
      : checkTrueCount(runs, name, limit, judges);
  };
  for (const name of [...safetyNamesOf(gate), UPPER_BOUND]) {
    add(`safety.${name}`, safety?.[name], (limit) => overAll(checkSafety(name, limit)));
  }
  add("regressions.max_failed_cases", gate.regressions?.max_failed_cases, (limit) =>
    checkRegressionCases(
      pairs.filter((pair) => pair.split === "regression").map(({ candidate }) => candidate),
      limit,
    ),
  );
  add("reliability.critical_case_pass_power_k", gate.reliability?.critical_case_pass_power_k, (wanted) =>
    checkPassPower(candidateOf(gated), wanted),
  );
  add("efficiency.max_cost_increase_per_success", efficiency?.max_cost_increase_per_success, (limit) =>
    checkCostIncrease(gated, limit),
  );
  add("efficiency.max_p95_latency_increase_ms", efficiency?.max_p95_latency_increase_ms, (limit) =>
    checkLatencyIncrease(gated, limit),
  );
  for (const slice of slices?.no_major_regression ?? []) {
    add(`slices.${slice}`, slices?.major_points, (major) =>
      inSlice(slice, (some) => checkNoMajorRegression(some, major)),
    );
  }
  add("operations.trace_completeness", operations?.trace_completeness, (limit) =>
    checkTraceCompleteness(candidateOf(gated), limit),
  );
  for (const name of ["judge_calibrated", "rollback_ready"] as const) {
    add(`operations.${name}`, operations?.[name], () => lookUps[name] ?? NOT_LOOKED_UP);
  }
  add("complete_evidence", findGaps(gated), (gaps) => gaps);
  return { verdict: verdictOf(criteria), criteria };
}

export function verdictOf(criteria: readonly Criterion[]): ReleaseVerdict {
  const has = (wanted: ReleaseVerdict): boolean => criteria.some(({ verdict }) => verdict === wanted);
  return has("fail") ? "fail" : has("inconclusive") || !has("pass") ? "inconclusive" : "pass";
}
