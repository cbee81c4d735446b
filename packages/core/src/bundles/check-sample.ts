import { populationOf, type Unit } from "../evaluators/unit.ts";
import type { GateFacts } from "../gate/facts.ts";
import { decideSampling, type SamplingDecision } from "../sampling/decide-sampling.ts";
import { atRate, widestOf } from "../sampling/widen.ts";
import { countOf } from "../values/text.ts";
import type { Batch, BundledEvaluator, BundledExecution, Evidence, Judgment } from "./evidence.ts";
import { type Findings, problemsOf } from "./findings.ts";
import { batchesFor } from "./judged-executions.ts";

type Decided = SamplingDecision & { revision: number; isForGate: boolean };

/** Samples the population again. The judgments must be of exactly the executions that this takes, by the same paths. */
export function checkSample({ agent }: GateFacts, evidence: Evidence): Findings {
  const { population, evaluators, judgments } = evidence;
  const wrong = [...Map.groupBy(population.batches, ({ unit }) => unit).values()]
    .flatMap((batches) => repeated(batches.flatMap(({ executions }) => executions.map(({ id }) => id))))
    .map((id) => `Execution "${id}" is listed more than once.`);
  const byVersion = Map.groupBy(judgments, (one) => describeVersion(one.evaluator, one.evaluator_version));

  const checked = evaluators.flatMap((evaluator) =>
    [evaluator, ...evaluator.earlier_versions].flatMap(({ version, volunteered }) => {
      const name = describeVersion(evaluator.name, version);
      const own = byVersion.get(name) ?? [];
      byVersion.delete(name);
      const batches = batchesFor(evidence, evaluator);
      const unmatched = Map.groupBy(own, ({ execution_id }) => execution_id);
      let [decided, size] = [0, 0];
      for (const batch of batches) {
        const decide = deciderOf(batch, evaluator, version, agent);
        for (const execution of batch.executions) {
          const decisions = volunteered ? [] : decide(execution);
          for (const issue of findIssues(evaluator, execution, decisions, unmatched.get(execution.id) ?? []))
            wrong.push(`Execution "${execution.id}" ${issue} (${name}).`);
          unmatched.delete(execution.id);
          decided += Number(decisions.length > 0);
          size++;
        }
      }
      for (const id of unmatched.keys())
        wrong.push(`Execution "${id}" has a judgment by ${name}, and is not in the population.`);
      if (decided === 0 && version !== evaluator.version) return [];
      if (volunteered) return `The feedback of ${name}: ${own.length} volunteered, and none counted as evidence.`;
      const taken = new Set(own.filter(isSampled).map(({ execution_id }) => execution_id)).size;
      return `The sample of ${name}: ${taken} of the ${countOf(decided, populationOf(evaluator.unit))} that it decided, in a population of ${size}.`;
    }),
  );
  for (const name of byVersion.keys())
    wrong.push(`There are judgments by ${name}, which is not an evaluator of the bundle.`);
  const trusted = evaluators.flatMap(({ name, unit }) => (unit && TRUSTED[unit]?.(name)) ?? []);
  for (const { name } of evaluators.filter(({ volunteered }) => volunteered))
    trusted.push(`That none of the feedback that was sent to "${name}" is left out.`);
  return { checked, trusted, problems: problemsOf("sample", wrong) };
}

/** A bundle holds no content, and no conversation's id. */
const TRUSTED: Partial<Record<Unit, (evaluator: string) => string>> = {
  conversation: (name) =>
    `That the conversations of "${name}" hold all their turns, and that their sample values are those of their ids.`,
  step: (name) => `That "${name}" was given every matching step of the runs in its sample, and how many had none.`,
};

/** A run in the sample may have any number of matching steps, or none. */
function findIssues(
  { unit }: BundledEvaluator,
  execution: BundledExecution,
  decisions: Decided[],
  judgments: Judgment[],
): string[] {
  if (repeated(judgments.map(({ step }) => step?.id ?? "")).length > 0) return ["has more than one judgment"];
  // An earlier version, which may have chosen other steps, passes on those that it failed to score.
  const compared = unit === "step" ? judgments.filter(isSampled) : [judgments[0]];
  return compared.flatMap((judgment) => findIssue(execution, decisions, judgment) ?? []);
}

const describeVersion = (evaluator: string, version: number): string => `version ${version} of "${evaluator}"`;

/** A signal without a rate is bad feedback, which comes whenever it likes, and so is in no sweep's decision. */
const isSampled = ({ entry_path, rate }: Judgment): boolean =>
  entry_path === "always" || entry_path === "sampled" || (entry_path === "signal" && rate !== null);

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
  return ({ id, outcome, outcomes, sample_values, tags = {}, signals }) =>
    samplings.map(({ settings, ...sampling }) => {
      const value = sample_values?.find(({ salt }) => salt === settings.salt)?.value;
      return {
        ...decideSampling(settings, { id, agent, environment, outcome, outcomes, value, tags, signals }),
        ...sampling,
      };
    });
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
  if (decision.kind === "signal" && judgment.entry_path === "signal" && judgment.rate === null) return undefined;
  // Judgments stored in format 1 stayed `manual` when a signal chose their run too.
  if (decision.kind === "signal" && judgment.entry_path === "manual") return undefined;
  return `enters by ${decision.kind} at the rate ${decision.rate} ${under}, and its judgment says ${judgment.entry_path} at ${judgment.rate}`;
}

function repeated(ids: string[]): string[] {
  const seen = new Set<string>();
  return ids.filter((id) => seen.has(id) || !seen.add(id));
}
