// Release 0.1's outlines lack what a case expects and what a run used, and take unread messages for "no calls". Its
// rules passed what they had not checked.
// Neither outlines nor scores can be edited, so its experiments are completed from their cases and payloads when read.
import type { Case } from "@crivo/core/datasets/case";
import type { Scores } from "@crivo/core/evaluators/measure";
import type { Rule } from "@crivo/core/evaluators/rule";
import { gapOf } from "@crivo/core/executions/trajectory-gap";
import type { Grader } from "@crivo/core/experiments/grader";
import { createRegrader, type Regraded } from "@crivo/core/experiments/regrade";
import { LRUCache } from "lru-cache";
import type { Transaction } from "#platform/database/connect";
import { loadCases } from "#records/datasets/stored-dataset";
import { parseStoredExecution } from "#records/executions/read-payloads";
import { outlineCase, outlineRun, type RunOutline, SOME_TOKENS } from "#records/releases/outlines";
import { datasetVersionOf, type StoredExperiment } from "#records/releases/stored-experiment";

const PAYLOADS_AT_ONCE = 50;
const ERASED = gapOf("not_recorded", "gap.erased");

/** `scores` are by evaluator, for those that have given some. */
export type StoredRun = { position: number; execution_id: bigint; outline: RunOutline; scores: Map<string, Scores> };
export type CompletedRun = { outline: RunOutline; regraded: Map<string, Regraded> };

// The gate reads a result often, and has five seconds.
const completedCases = new LRUCache<string, Map<string, Case>>({
  maxSize: 100_000,
  sizeCalculation: ({ size }) => size,
});
const completedRuns = new LRUCache<string, CompletedRun>({ max: 100_000 });

export async function completeCases(
  db: Transaction,
  experiment: StoredExperiment,
  stored: Map<string, Case>,
): Promise<Map<string, Case>> {
  if (stored.values().every((one) => "user_goal" in one)) return stored;
  const known = completedCases.get(experiment.id);
  if (known) return known;
  const cases = await loadCases(db, datasetVersionOf(experiment), { splits: experiment.plan.splits, withErased: true });
  const outlines = new Map(cases.map((one) => [one.id, outlineCase(one)]));
  completedCases.set(experiment.id, outlines);
  return outlines;
}

/** By position, and only those that release 0.1 stored. */
export async function completeRuns(
  db: Transaction,
  experimentId: string,
  graders: readonly Grader[],
  runs: readonly StoredRun[],
): Promise<Map<number, CompletedRun>> {
  const keyOf = ({ position, scores }: StoredRun): string => JSON.stringify([experimentId, position, [...scores]]);
  const completed = new Map<number, CompletedRun>();
  const left: StoredRun[] = [];
  for (const run of runs.filter(({ outline }) => outline.usage === undefined)) {
    const known = completedRuns.get(keyOf(run));
    if (known) completed.set(run.position, known);
    else left.push(run);
  }
  if (left.length === 0) return completed;

  const regraders = graders.flatMap(({ name, rules }) =>
    rules ? { name, rules, regrade: createRegrader(rules) } : [],
  );
  for (let from = 0; from < left.length; from += PAYLOADS_AT_ONCE) {
    const batch = left.slice(from, from + PAYLOADS_AT_ONCE);
    const payloads = await db.executionPayload.findMany({
      where: { execution_id: { in: batch.map(({ execution_id }) => execution_id) } },
    });
    for (const run of batch) {
      const payload = payloads.find(({ execution_id }) => execution_id === run.execution_id);
      const execution = payload && parseStoredExecution(payload.content);
      const regraded = regraders.flatMap(({ name, rules, regrade }) => {
        const scores = run.scores.get(name);
        return scores
          ? [[name, execution ? regrade(execution, scores) : doubtScores(rules, run, scores)] as const]
          : [];
      });
      const outline = execution ? outlineRun(execution) : doubtOutline(run.outline);
      const whole = { outline, regraded: new Map(regraded) };
      completed.set(run.position, whole);
      completedRuns.set(keyOf(run), whole);
    }
  }
  return completed;
}

/** Its cost of 0 may have been for tokens, and its "no calls" a form of messages that could not be read. */
function doubtOutline(outline: RunOutline): RunOutline {
  const namesNoCall = outline.tool_calls && !outline.tool_calls.some(({ name }) => name);
  return { ...outline, usage: SOME_TOKENS, ...(namesNoCall && { trajectory_gaps: [ERASED] }) };
}

/** Once a run's content is erased, the passes that may have been wrong can't be told from the right ones. */
function doubtScores(rules: readonly Rule[], { outline }: StoredRun, scores: Scores): Regraded {
  const doubted = rules.filter(
    ({ name, type }) => scores[name] && (type === "must_cover" || (type === "cost_limit" && outline.cost_usd === "0")),
  );
  return {
    scores: { ...scores, ...Object.fromEntries(doubted.map(({ name }) => [name, null])) },
    rationale: "Its content was erased.",
  };
}
