import { unitOf } from "@crivo/core/evaluators/unit";
import { type Checked, refuse } from "@crivo/core/values/issues";
import type { Transaction } from "#platform/database/connect";
import { lockSweepsOfAgent, shareGovernance } from "#platform/database/locks";
import type { Condition } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { findRevisions } from "./find-revisions.ts";
import { findRuns, type Run, type RunName } from "./find-runs.ts";
import { findStepRows } from "./find-step-rows.ts";
import type { Scorer, Subject } from "./subject.ts";

export type SubjectName = RunName & { step?: string; turns?: number };
export type Wanted = SubjectName & { scorer: Scorer };

const unitOfScorer = ({ versions }: Scorer): string => unitOf(versions[0]?.definition);

/**
 * What each evaluator scores of what a caller has named: a run, its conversation's current revision, or its steps (the
 * one that is named, else all that the evaluator takes). Rows that no sweep has made yet are made here. Call it first in
 * the transaction that uses them, as it holds off the sweeps that could supersede them. `visible` is `executionsOf`.
 */
export async function findSubjects(
  tx: Transaction,
  ctx: Context,
  visible: Condition,
  wanted: readonly Wanted[],
): Promise<Checked<Subject[]>[]> {
  const isOfParts = ({ scorer }: Wanted): boolean => unitOfScorer(scorer) !== "execution";
  const ofParts = wanted.filter(isOfParts);
  if (ofParts.length > 0) {
    const find = await findRuns(tx, visible, ofParts);
    const agentIds = ofParts.map(find).flatMap((run) => (run.ok ? run.value.agent_id : []));
    for (const id of [...new Set(agentIds)].sort()) await lockSweepsOfAgent(tx, ctx.orgId, id);
    await shareGovernance(tx, ctx.orgId);
  }
  // Under the locks, since a run may have been superseded while they were awaited.
  const find = await findRuns(tx, visible, wanted);
  const runs = wanted.map((one) => findMisnaming(one) ?? find(one));
  const liveOf = (unit: string): { run: Run; scorer: Scorer }[] =>
    wanted.flatMap(({ scorer }, at) => {
      const run = runs[at];
      return run?.ok && !run.value.experiment_id && unitOfScorer(scorer) === unit ? { run: run.value, scorer } : [];
    });
  const revisionOf = await findRevisions(tx, ctx, liveOf("conversation"));
  const stepsOf = await findStepRows(tx, ctx.orgId, liveOf("step"));

  return wanted.map(({ scorer, step, turns }, at): Checked<Subject[]> => {
    const found = runs[at] as Checked<Run>;
    if (!found.ok) return found;
    const [run, unit] = [found.value, unitOfScorer(scorer)];
    if (unit === "step") {
      return run.experiment_id ? refuse("execution_id", "issue.steps_of_experiment") : stepsOf(run, scorer, step);
    }
    // In an experiment, one run holds the whole conversation.
    return unit === "conversation" && !run.experiment_id ? revisionOf(run, turns) : { ok: true, value: [run] };
  });
}

function findMisnaming({ scorer, execution_id, step }: Wanted): Checked<Run> | undefined {
  const [name, unit] = [scorer.name, unitOfScorer(scorer)];
  if (step !== undefined && unit !== "step") return refuse("step", "issue.scores_unit", { name, unit });
  if (!execution_id && unit !== "conversation") return refuse("execution_id", "issue.needs_run", { name, unit });
  return undefined;
}
