import { z } from "zod";
import { criterionSchema, releaseVerdictSchema } from "../experiments/criterion.ts";
import { type ReleaseGate, UPPER_BOUND } from "../experiments/release-gate.ts";
import { countOf } from "../values/text.ts";
import type { GateReason } from "./answer.ts";

const experimentFactsSchema = z.object({
  id: z.string(),
  digest: z.string(),
  baseline: z.string(),
  /** By `checksSuccess`. Under version 1 of the rules, safety would do. */
  checks_success_or_safety: z.boolean(),
  gated_cases: z.int(),
  trials: z.int(),
  /** Planned runs that have not come, or wait for a grader. */
  unfinished_runs: z.int(),
  /** Null while it is unfinished. */
  verdict: releaseVerdictSchema.nullable(),
  criteria: z.array(criterionSchema),
  /** With four eyes: no second person has approved its plan. It can then shut the gate, but not open it. */
  missing_approval: z.enum(["pending", "refused"]).optional(),
});
export type ExperimentFacts = z.output<typeof experimentFactsSchema>;

export const releaseFactsSchema = z.object({
  /** The version that the candidate would replace, or did. Null if there is none, and then any baseline will do. */
  baseline: z.string().nullable(),
  /** The candidate's experiments that have a release gate and were not cancelled, in the order of registering. */
  experiments: z.array(experimentFactsSchema),
});
export type ReleaseFacts = z.output<typeof releaseFactsSchema>;

/**
 * An agent that does nothing is safe, cheap, fast and fully traced. `slices` does not count either: it passes on an
 * estimate, which a real drop meets half the time.
 */
export function checksSuccess({
  primary,
  non_inferiority = {},
  safety,
  regressions,
  reliability,
}: ReleaseGate): boolean {
  const limits = [primary, safety?.[UPPER_BOUND], regressions, reliability?.critical_case_pass_power_k];
  return [...limits, ...Object.values(non_inferiority)].some((limit) => limit !== undefined);
}

type Subject = { version: string; to: string };

/** No reason means that the deciding experiment passed, and that none has failed or is unfinished. */
export function findReleaseReasons(release: ReleaseFacts, subject: Subject): GateReason[] {
  const standing = release.experiments.flatMap((one) =>
    one.verdict === "fail" ? [failed(one, subject)] : one.verdict === null ? [unfinished(one)] : [],
  );
  if (standing.length > 0) return standing;

  const deciding = findDecidingExperiment(release);
  const ifApproved = findLargest(fittingOf(release));
  if (deciding?.verdict !== "pass" && ifApproved && !counts(ifApproved)) return [unapproved(ifApproved)];
  if (!deciding) return [missing(release, subject)];
  const fitting = fittingOf(release).filter(counts);
  return deciding.verdict === "pass" ? [] : [undecided(deciding, fitting.slice(fitting.indexOf(deciding) + 1))];
}

/** The earliest of the largest. Were it the latest, chance would pass any version that is tried often enough. */
export function findDecidingExperiment(release: ReleaseFacts): ExperimentFacts | undefined {
  return findLargest(fittingOf(release).filter(counts));
}

function counts({ verdict, missing_approval }: ExperimentFacts): boolean {
  return verdict !== "pass" || !missing_approval;
}

function findLargest([first, ...later]: ExperimentFacts[]): ExperimentFacts | undefined {
  return first && later.reduce((largest, one) => (isLarger(one, largest) ? one : largest), first);
}

function fittingOf({ baseline, experiments }: ReleaseFacts): ExperimentFacts[] {
  return experiments.filter((one) => one.checks_success_or_safety && one.baseline === (baseline ?? one.baseline));
}

function isLarger(one: ExperimentFacts, other: ExperimentFacts): boolean {
  return (one.gated_cases - other.gated_cases || one.trials - other.trials) > 0;
}

function reason(
  verdict: "fail" | "inconclusive",
  message: string,
  remedy: string,
  about?: ExperimentFacts,
): GateReason {
  return { code: "release_gate", verdict, message, remedy, ...(about && { experiment_id: about.id }) };
}

function describeUnmet({ criteria, verdict }: ExperimentFacts): string {
  const unmet = criteria.filter((criterion) => criterion.verdict === verdict);
  const shown = unmet.slice(0, 3).map(({ name, message }) => `${name}: ${message}`);
  return [...shown, ...(unmet.length > 3 ? [`And ${unmet.length - 3} more.`] : [])].join(" ");
}

function failed(experiment: ExperimentFacts, { version }: Subject): GateReason {
  return reason(
    "fail",
    `"${version}" failed the release gate of experiment ${experiment.id}. ${describeUnmet(experiment)}`,
    "Ship a fixed version; another experiment on this one does not clear it. If the experiment was a mistake, an admin can override.",
    experiment,
  );
}

function unfinished(experiment: ExperimentFacts): GateReason {
  return reason(
    "inconclusive",
    `Experiment ${experiment.id} is unfinished: ${countOf(experiment.unfinished_runs, "run")} to make or to grade.`,
    "Run it to its end, and check the worker if grading never ends. One that has no runs yet can be cancelled; past that, only an admin's override goes round it.",
    experiment,
  );
}

function unapproved(experiment: ExperimentFacts): GateReason {
  const [state, remedy] =
    experiment.missing_approval === "pending"
      ? ["waits for a second person", "Have another editor approve it, under Approvals or with `crivo approvals`."]
      : ["was not approved", "Register another experiment, and have a second person approve its plan."];
  return reason("inconclusive", `Experiment ${experiment.id} passed, but its plan ${state}.`, remedy, experiment);
}

function missing({ baseline, experiments }: ReleaseFacts, { version, to }: Subject): GateReason {
  const last = experiments.at(-1);
  const message = !last
    ? `${to} requires a release gate, and "${version}" has no experiment with one.`
    : last.checks_success_or_safety
      ? `Experiment ${last.id} has the baseline "${last.baseline}", but the version to replace in ${to} is "${baseline}".`
      : `The release gate of experiment ${last.id} has no criterion that shows success.`;
  const against = baseline === null ? "" : ` against the baseline "${baseline}"`;
  const remedy = `Register an experiment of "${version}"${against}, with a criterion on success such as primary, and run it.`;
  return reason("inconclusive", message, remedy, last);
}

function undecided(experiment: ExperimentFacts, repeats: ExperimentFacts[]): GateReason {
  const { id, gated_cases, trials } = experiment;
  const ignored = repeats.length > 0 ? " Later ones were no larger, so they don't count." : "";
  return reason(
    "inconclusive",
    `The release gate of experiment ${id} is inconclusive. ${describeUnmet(experiment)}${ignored}`,
    `Retry any evaluations of it that failed, or register a larger one: over ${countOf(gated_cases, "gated case")}, or as many with over ${countOf(trials, "trial")}.`,
    experiment,
  );
}
