import { type Analysis, analyze } from "../experiments/analyze.ts";
import type { ReleaseGate } from "../experiments/release-gate.ts";
import type { GateFacts } from "../gate/facts.ts";
import { checksSuccess, type ExperimentFacts } from "../gate/release.ts";
import { digestOf } from "../values/digest.ts";
import { countOf } from "../values/text.ts";
import type { BundledExperiment, BundledExperiments } from "./experiments.ts";
import { type Findings, problemsOf } from "./findings.ts";

/** What one version of the rules makes of an experiment. */
type ExperimentRules = {
  fits(gate: ReleaseGate): boolean;
  decide(experiment: BundledExperiment): Pick<Analysis, "verdict" | "criteria">;
};
type Facts = Pick<GateFacts, "release">;
export type ExperimentCheck = (facts: Facts, evidence: { experiments: BundledExperiments }) => Findings;

/** Works out each finished experiment's criteria and verdict again, from its registered plan and its runs' results. */
export function createExperimentCheck(rules: ExperimentRules): ExperimentCheck {
  return (facts, { experiments }) => checkFinished(rules, facts, experiments);
}

export const checkExperiments: ExperimentCheck = createExperimentCheck({
  fits: checksSuccess,
  decide: ({ plan, look_ups, baseline, candidate }) =>
    analyze(
      { results: baseline },
      { results: candidate },
      { gate: plan.release_gate, lookUps: look_ups, preregistered: true },
    ),
});

function checkFinished(rules: ExperimentRules, { release }: Facts, experiments: BundledExperiments): Findings {
  const finished = release?.experiments.filter(({ verdict }) => verdict !== null) ?? [];
  if (finished.length === 0) return { checked: [], trusted: [], problems: [] };
  if (!experiments) {
    const withheld =
      "The experiments' verdicts. Their runs were withheld, since whoever fetched this bundle may not read the holdout.";
    return { checked: [], trusted: [withheld], problems: [] };
  }
  const checked: string[] = [];
  const wrong = finished.flatMap((stated) => {
    const held = experiments.finished.find(({ id }) => id === stated.id);
    if (!held) return [`Experiment ${stated.id} is missing from the evidence.`];
    const runs = countOf(held.baseline.length + held.candidate.length, "run");
    checked.push(`The release gate of experiment ${stated.id}, from ${runs}: ${stated.verdict}.`);
    return findIssues(rules, stated, held).map((issue) => `Experiment ${stated.id}: ${issue}.`);
  });
  const trusted = [
    "Each experiment run's result as its graders gave it, and the look-ups judge_calibrated and rollback_ready.",
    ...(experiments.finished.some(({ look_ups }) => look_ups.judge_errors?.length)
      ? ["The counts of the labels that measure an experiment's judges."]
      : []),
  ];
  return { checked, trusted, problems: problemsOf("experiment", wrong) };
}

function findIssues(rules: ExperimentRules, stated: ExperimentFacts, held: BundledExperiment): string[] {
  const { plan } = held;
  const isAsRegistered =
    digestOf(plan) === stated.digest &&
    plan.baseline === stated.baseline &&
    plan.trials === stated.trials &&
    rules.fits(plan.release_gate) === stated.checks_success_or_safety;
  if (!isAsRegistered) return ["its plan is not the one that was registered"];

  const { verdict, criteria = [] } = rules.decide(held);
  const names = new Set([...stated.criteria, ...criteria].map(({ name }) => name));
  const verdictIn = (some: typeof criteria, name: string): string =>
    some.find((one) => one.name === name)?.verdict ?? "nothing";
  const compared = [
    ...[...names].map((name) => [name, verdictIn(stated.criteria, name), verdictIn(criteria, name)]),
    ["its verdict", stated.verdict, verdict],
  ];
  return compared.flatMap(([what, said, found]) =>
    said === found ? [] : [`for ${what} the decision has ${said}, and the runs give ${found}`],
  );
}
