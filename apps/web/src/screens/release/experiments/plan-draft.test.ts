import { charterSchema } from "@crivo/core/experiments/charter";
import { releaseGateSchema } from "@crivo/core/experiments/release-gate";
import { expect, test } from "vitest";
import { readPlanDraft, toPlanDraft } from "./plan-draft.ts";

const charter = charterSchema.parse({
  decision: "Replace v1?",
  system_under_test: { model: "small" },
  unit_of_evaluation: "A ticket",
  hard_failures: ["leak"],
  constraints: { max_cost_usd: "0.25", max_latency_seconds: 30 },
  failure_modes: ["tone"],
});
const release_gate = releaseGateSchema.parse({
  split: "regression",
  count_baseline_crashes: true,
  primary: { test: "non_inferior", margin_points: 2.5, requirement: "No worse" },
  non_inferiority: { "pt.br": { max_allowed_drop_percentage_points: 0.5 } },
  safety: { leak: 0, high_risk_failure_upper_bound: "7%" },
  regressions: { max_failed_cases: 0 },
  reliability: { critical_case_pass_power_k: { k: 3, at_least: "80%" } },
  efficiency: { max_cost_increase_per_success: "-5%", max_p95_latency_increase_ms: 0 },
  slices: { no_major_regression: ["long", "short"], major_points: 8 },
  operations: { trace_completeness: "99.5%", judge_calibrated: true, rollback_ready: true },
});

test("starting from an earlier experiment keeps its charter and every criterion of its gate", () => {
  const { request, issues } = readPlanDraft(toPlanDraft({ charter, release_gate, trials: 5 }, true));
  expect([issues, request.trials]).toEqual([[], 5]);
  expect(releaseGateSchema.parse(request.release_gate)).toEqual(release_gate);
  expect(charterSchema.parse(request.charter)).toEqual(charter);
});

test("a limit that is no number is an issue, never zero or left out", () => {
  const draft = toPlanDraft({}, false);
  draft.fields["release_gate.operations.trace_completeness"] = "9,5";
  const { issues } = readPlanDraft({ ...draft, safety: [{ key: "leak", value: "" }] });
  expect(issues.map(({ field }) => field)).toEqual([
    "release_gate.safety.leak",
    "release_gate.operations.trace_completeness",
  ]);
});

test.each([
  "release_gate.safety.high_risk_failure_upper_bound",
  "release_gate.reliability.critical_case_pass_power_k.at_least",
  "release_gate.operations.trace_completeness",
])("%s is asked for in percent, and never as a fraction", (field) => {
  const draft = toPlanDraft({}, false);
  const read = (text) => readPlanDraft({ ...draft, fields: { ...draft.fields, [field]: text } });
  for (const text of ["150", "-5", "100.1%"]) {
    expect(read(text).issues).toEqual([{ field, message: "must be from 0 to 100, such as 2.5" }]);
  }
  for (const text of ["0", "100 %", ".5", "0.0000001"]) {
    const { request, issues } = read(text);
    expect([issues, releaseGateSchema.safeParse(request.release_gate).error]).toEqual([[], undefined]);
  }
});

test.each([{ leak: 2, basis: "truth" }, { basis: 2 }])("a copied plan keeps the safety %j", (safety) => {
  const { request } = readPlanDraft(toPlanDraft({ release_gate: { safety } }, true));
  expect(request.release_gate).toEqual({ safety });
});
