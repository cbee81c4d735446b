import { z } from "zod";
import { criterionSchema, releaseVerdictSchema } from "../experiments/criterion.ts";
import { type ReleaseGate, UPPER_BOUND } from "../experiments/release-gate.ts";
import { type Phrase, phrase, phraseOf, sentences } from "../wording/phrase.ts";
import { type GateReason, gateReason } from "./answer.ts";

const experimentFactsSchema = z.object({
  id: z.string(),
  digest: z.string(),
  baseline: z.string(),
  /** By `checksSuccess`. Version 1 of the rules accepted safety criteria alone. */
  checks_success_or_safety: z.boolean(),
  gated_cases: z.int(),
  trials: z.int(),
  /** Planned runs that have not come, or wait for a grader. */
  unfinished_runs: z.int(),
  /** Null while it is unfinished. */
  verdict: releaseVerdictSchema.nullable(),
  criteria: z.array(criterionSchema),
  /** With four eyes: no second person has approved its plan. It can then block a promotion, but not allow one. */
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
 * An agent that does nothing is safe, cheap, fast and fully traced, so those criteria don't check success. Nor does
 * `slices`: it tests a point estimate, which a real drop passes half the time.
 */
export function checksSuccess(gate: ReleaseGate): boolean {
  const { primary, non_inferiority = {}, safety, regressions, reliability } = gate;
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

/** The earliest of the largest experiments decides. If the latest did, any version would pass by chance when tried often enough. */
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

function reason(verdict: "fail" | "inconclusive", message: Phrase, remedy: Phrase, id?: string): GateReason {
  return gateReason("release_gate", verdict, message, remedy, id ? { experiment_id: id } : {});
}

function describeUnmet({ criteria, verdict }: ExperimentFacts): Phrase {
  const unmet = criteria
    .filter((criterion) => criterion.verdict === verdict)
    .map((criterion) => phrase("gate.criterion", { name: criterion.name, finding: phraseOf(criterion, "message") }));
  return sentences(...unmet.slice(0, 3), unmet.length > 3 && phrase("gate.more_criteria", { count: unmet.length - 3 }));
}

function failed(experiment: ExperimentFacts, { version }: Subject): GateReason {
  const message = phrase("gate.experiment_failed", { version, id: experiment.id, unmet: describeUnmet(experiment) });
  return reason("fail", message, phrase("remedy.ship_fixed"), experiment.id);
}

function unfinished({ id, unfinished_runs: runs }: ExperimentFacts): GateReason {
  const message = phrase("gate.experiment_unfinished", { id, runs });
  return reason("inconclusive", message, phrase("remedy.finish_experiment"), id);
}

function unapproved({ id, missing_approval: state = "refused" }: ExperimentFacts): GateReason {
  return reason("inconclusive", phrase(`gate.plan_${state}`, { id }), phrase(`remedy.plan_${state}`), id);
}

function missing({ baseline, experiments }: ReleaseFacts, { version, to }: Subject): GateReason {
  const last = experiments.at(-1);
  const message = !last
    ? phrase("gate.no_experiment", { to, version })
    : last.checks_success_or_safety
      ? phrase("gate.other_baseline", { id: last.id, baseline: last.baseline, to, holder: baseline })
      : phrase("gate.no_success_criterion", { id: last.id });
  return reason("inconclusive", message, phrase("remedy.register_experiment", { version, baseline }), last?.id);
}

function undecided(experiment: ExperimentFacts, repeats: ExperimentFacts[]): GateReason {
  const { id, gated_cases: cases, trials } = experiment;
  const unmet = describeUnmet(experiment);
  const message = phrase("gate.experiment_inconclusive", { id, unmet, repeated: repeats.length > 0 });
  return reason("inconclusive", message, phrase("remedy.larger_experiment", { cases, trials }), id);
}
