import type { BundledExperiment } from "@crivo/core/bundles/experiments";
import { planReviewSchema } from "@crivo/core/experiments/review-plan";
import { checksSuccess, type ExperimentFacts, findReleaseReasons, type ReleaseFacts } from "@crivo/core/gate/release";
import { type Phrase, phrase, phraseOf } from "@crivo/core/wording/phrase";
import type { AgentVersion } from "#generated/client";
import { findMissingApproval } from "#governance/changes/plans";
import type { Transaction } from "#platform/database/connect";
import { invalidField } from "#platform/errors";
import { loadEnvironments } from "#records/environments/read-environments";
import { loadExperiments, type StoredExperiment } from "#records/releases/stored-experiment";
import { readResult } from "./read-result.ts";

/** The promotion gate assesses every one of them afresh, and has five seconds. */
const MAX_GATED_RUNS = 40_000;

type Candidate = Pick<AgentVersion, "id" | "agent_id">;

/** Call it with the agent locked, so that no experiment is registered meanwhile. The facts name no holdout case. */
export async function readReleaseFacts(
  tx: Transaction,
  candidate: Candidate,
  environmentId: string,
): Promise<{ release: ReleaseFacts; finished: BundledExperiment[] }> {
  const baseline = await readReplaced(tx, candidate, environmentId);
  const { experiments, finished } = await readExperiments(tx, candidate);
  return { release: { baseline, experiments }, finished };
}

/** The version in the environment. If that is the candidate, the one before it, so a repeated promotion is judged as the first was. */
async function readReplaced(
  tx: Transaction,
  { id, agent_id }: Candidate,
  environment_id: string,
): Promise<string | null> {
  const move = await tx.promotion.findFirst({
    where: { agent_id, environment_id, agent_version_id: { not: id } },
    include: { agent_version: true },
    orderBy: { id: "desc" },
  });
  return move?.agent_version.name ?? null;
}

async function loadGated(tx: Transaction, { id }: Candidate): Promise<StoredExperiment[]> {
  const experiments = await loadExperiments(tx, { where: { candidate_version_id: id }, orderBy: { id: "asc" } });
  return experiments.filter(({ plan, cancellation }) => plan.release_gate && !cancellation);
}

/** Call it once a new experiment's runs are planned. */
export async function refuseTooManyRuns(tx: Transaction, candidate: Candidate): Promise<void> {
  const ids = (await loadGated(tx, candidate)).map(({ id }) => id);
  const runs = await tx.experimentRun.count({ where: { experiment_id: { in: ids } } });
  if (runs <= MAX_GATED_RUNS) return;
  throw invalidField("candidate", "issue.many_gated_runs", { runs, most: MAX_GATED_RUNS });
}

async function readExperiments(
  tx: Transaction,
  candidate: Candidate,
): Promise<{ experiments: ExperimentFacts[]; finished: BundledExperiment[] }> {
  const experiments: ExperimentFacts[] = [];
  const finished: BundledExperiment[] = [];
  for (const experiment of await loadGated(tx, candidate)) {
    const { status, progress, verdict, analysis, grounds } = await readResult(tx, experiment, false);
    if (status === "done")
      finished.push({ id: experiment.id, plan: experiment.plan as BundledExperiment["plan"], ...grounds });
    const { id, org_id, plan } = experiment;
    const missing_approval = await findMissingApproval(tx, org_id, { kind: "experiment", agent: plan.agent, id });
    experiments.push({
      ...(missing_approval && { missing_approval }),
      ...describePlan(experiment),
      unfinished_runs: progress.planned - progress.graded,
      ...(status === "done" ? { verdict, criteria: analysis.criteria ?? [] } : { verdict: null, criteria: [] }),
    });
  }
  return { experiments, finished };
}

type Planned = Pick<StoredExperiment, "id" | "digest" | "plan" | "review">;

type PlanFacts = Omit<ExperimentFacts, "unfinished_runs" | "verdict" | "criteria">;

function describePlan({ id, digest, plan, review }: Planned): PlanFacts {
  return {
    id,
    digest,
    baseline: plan.baseline,
    checks_success_or_safety: plan.release_gate !== null && checksSuccess(plan.release_gate),
    gated_cases: planReviewSchema.parse(review).gated_cases,
    trials: plan.trials,
  };
}

/** Asks each environment that requires a release gate what it would say if the planned experiment passed. */
export async function warnOfShutGates(
  tx: Transaction,
  orgId: string,
  candidate: Candidate,
  planned: Planned,
): Promise<Phrase[]> {
  const requiring = (await loadEnvironments(tx, orgId)).filter(({ settings }) => settings.require_release_gate);
  if (requiring.length === 0 || !planned.plan.release_gate) return [];
  const passed: ExperimentFacts = { ...describePlan(planned), unfinished_runs: 0, verdict: "pass", criteria: [] };
  const experiments = [...(await readExperiments(tx, candidate)).experiments, passed];
  const warnings: Phrase[] = [];
  for (const { id, name } of requiring) {
    const release = { baseline: await readReplaced(tx, candidate, id), experiments };
    const [reason] = findReleaseReasons(release, { version: planned.plan.candidate, to: name });
    if (reason) warnings.push(phrase("plan.shut_gate", { environment: name, why: phraseOf(reason, "message") }));
  }
  return warnings;
}
