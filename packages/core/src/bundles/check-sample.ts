import type { GateFacts } from "../gate/facts.ts";
import { decideSampling, type SamplingDecision } from "../sampling/decide-sampling.ts";
import { atRate, widestOf } from "../sampling/widen.ts";
import { countOf } from "../values/text.ts";
import type { Batch, BundledEvaluator, BundledExecution, Evidence, Judgment } from "./evidence.ts";
import { type Findings, problemsOf } from "./findings.ts";

type Decided = SamplingDecision & { revision: number; isForGate: boolean };

/** Samples the population again. The judgments must be of exactly the executions that this takes, by the same paths. */
export function checkSample({ agent }: GateFacts, { population, evaluators, judgments }: Evidence): Findings {
  const executions = population.batches.flatMap((batch) => batch.executions);
  const wrong = repeated(executions.map(({ id }) => id)).map((id) => `Execution "${id}" is listed more than once.`);
  const byVersion = Map.groupBy(judgments, (one) => describeVersion(one.evaluator, one.evaluator_version));

  const checked = evaluators.flatMap((evaluator) =>
    [evaluator, ...evaluator.earlier_versions].flatMap(({ version }) => {
      const name = describeVersion(evaluator.name, version);
      const own = byVersion.get(name) ?? [];
      byVersion.delete(name);
      for (const id of repeated(own.map(({ execution_id }) => execution_id)))
        wrong.push(`Execution "${id}" has more than one judgment by ${name}.`);
      const unmatched = new Map(own.map((judgment) => [judgment.execution_id, judgment]));
      let decided = 0;
      for (const batch of population.batches) {
        const decide = deciderOf(batch, evaluator, version, agent);
        for (const execution of batch.executions) {
          const decisions = decide(execution);
          const issue = findIssue(execution, decisions, unmatched.get(execution.id));
          if (issue) wrong.push(`Execution "${execution.id}" ${issue} (${name}).`);
          unmatched.delete(execution.id);
          decided += Number(decisions.length > 0);
        }
      }
      for (const id of unmatched.keys())
        wrong.push(`Execution "${id}" has a judgment by ${name}, and is not in the population.`);
      if (decided === 0 && version !== evaluator.version) return [];
      const taken = own.filter(isSampled).length;
      return `The sample of ${name}: ${taken} of the ${countOf(decided, "execution")} that it decided, in a population of ${executions.length}.`;
    }),
  );
  for (const name of byVersion.keys())
    wrong.push(`There are judgments by ${name}, which is not an evaluator of the bundle.`);
  return { checked, trusted: [], problems: problemsOf("sample", wrong) };
}

const describeVersion = (evaluator: string, version: number): string => `version ${version} of "${evaluator}"`;

const isSampled = ({ entry_path }: Judgment): boolean => entry_path !== "manual" && entry_path !== "retry";

/** How one version of the evaluator decided the executions of a batch, each time that it did. */
export function deciderOf(
  { sampling, environment }: Batch,
  evaluator: BundledEvaluator,
  version: number,
  agent: string,
): (execution: BundledExecution) => Decided[] {
  const decisions = sampling.find((turn) => turn.evaluator === evaluator.name)?.decisions ?? [];
  const samplings = decisions
    .filter((decision) => decision.version === version)
    .map(({ revision, rate }) => {
      const found = evaluator.sampling_revisions.find(({ number }) => number === revision);
      if (!found) throw new Error(`sampling revision ${revision} of "${evaluator.name}" is missing`);
      return { settings: atRate(found.settings, rate), revision, isForGate: rate !== null };
    });
  return ({ id, outcome, tags = {}, signals }) =>
    samplings.map(({ settings, ...sampling }) => ({
      ...decideSampling(settings, { id, agent, environment, outcome, tags, signals }),
      ...sampling,
    }));
}

function findIssue(
  { erased, expired }: BundledExecution,
  decisions: Decided[],
  judgment?: Judgment,
): string | undefined {
  // No backfill takes a run that has expired by then.
  if (expired && !(judgment && isSampled(judgment))) return undefined;
  const issue = compare(widestOf(decisions), judgment);
  if (!issue || !erased) return issue;
  // In samples stored in format 1, a gate that took more runs passed over those that were erased.
  const usual = decisions.filter(({ isForGate }) => !isForGate);
  const possible = [usual, ...decisions.map((decision) => [...usual, decision])];
  return possible.some((some) => !compare(widestOf(some), judgment)) ? undefined : issue;
}

function compare(decision: Decided | undefined, judgment: Judgment | undefined): string | undefined {
  if (!decision)
    return judgment && isSampled(judgment) ? "has a judgment by a version that never sampled its batch" : undefined;
  const under = `under revision ${decision.revision} of the sampling`;
  if (decision.kind === "filtered" || decision.kind === "not_sampled")
    return judgment && isSampled(judgment) ? `has a judgment, and is not in the sample ${under}` : undefined;
  if (!judgment) return `is in the sample, and its judgment was left out ${under}`;
  if (judgment.entry_path === decision.kind && judgment.rate === decision.rate) {
    const { sample_value = decision.value } = judgment;
    return sample_value === decision.value ? undefined : `has the sample value ${decision.value}, not ${sample_value}`;
  }
  // Judgments stored in format 1 stayed `manual` when a signal chose their run too.
  if (decision.kind === "signal" && judgment.entry_path === "manual") return undefined;
  return `enters by ${decision.kind} at the rate ${decision.rate} ${under}, and its judgment says ${judgment.entry_path} at ${judgment.rate}`;
}

function repeated(ids: string[]): string[] {
  const seen = new Set<string>();
  return ids.filter((id) => seen.has(id) || !seen.add(id));
}
