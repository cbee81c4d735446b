import { stepsOf } from "@crivo/core/evaluators/unit";
import { stepSchema, UNKNOWN_STEPS } from "@crivo/core/executions/step";
import { type Checked, refuse } from "@crivo/core/values/issues";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";
import { expandSteps } from "#records/subjects/expand-steps";
import type { Run } from "./find-runs.ts";
import type { Scorer, Subject } from "./subject.ts";

const stepRow = z.object({ id: z.bigint(), run_id: z.bigint(), step: stepSchema, is_taken: z.boolean() });
type Step = z.output<typeof stepRow>;

/** How many a refusal lists. */
const MOST_NAMED = 20;

/** Gives the steps of each run that its evaluator takes, sampled or not, and those that an earlier version has judged. */
export async function findStepRows(
  tx: Transaction,
  orgId: string,
  wanted: { run: Run; scorer: Scorer }[],
): Promise<(run: Run, scorer: Scorer, step?: string) => Checked<Subject[]>> {
  const byEvaluator = new Map<string, Map<bigint, Step[]>>();
  for (const [evaluatorId, own] of Map.groupBy(wanted, ({ scorer }) => scorer.id)) {
    const runs = [...new Map(own.map(({ run }) => [run.id, run])).values()];
    // Nothing can be found in an erased run any more.
    const readable = runs.filter(({ is_erased }) => !is_erased).map(({ id }) => ({ execution_id: String(id) }));
    const taken = [];
    for (const { id: versionId, definition } of own[0]?.scorer.versions ?? []) {
      const selector = stepsOf(definition);
      if (selector) taken.push(await expandSteps(tx, { orgId, versionId, selector }, readable));
    }
    const takenIds = taken.flat().map(({ execution_id }) => execution_id);
    const steps = await queryRows(tx, stepRow)`
      SELECT x.id, run.id AS run_id, x.step, taken.id IS NOT NULL AS is_taken FROM executions run
      JOIN executions x ON (x.org_id, x.external_id, x.revision) = (run.org_id, run.external_id, run.revision) AND x.unit = 'step'
      LEFT JOIN (SELECT DISTINCT unnest(${takenIds}::bigint[]) AS id) taken ON taken.id = x.id
      WHERE run.id = ANY(${runs.map(({ id }) => id)}::bigint[]) AND (taken.id IS NOT NULL
        OR EXISTS (SELECT FROM evaluations WHERE execution_id = x.id AND evaluator_id IS NOT DISTINCT FROM ${evaluatorId}::uuid))
      ORDER BY x.id`;
    byEvaluator.set(
      evaluatorId,
      Map.groupBy(steps, ({ run_id }) => run_id),
    );
  }

  return (run, { id, name }, named) => {
    const all = byEvaluator.get(id)?.get(run.id) ?? [];
    const isMeant = ({ step, is_taken }: Step): boolean =>
      named === undefined ? (is_taken || run.is_erased) && step.id !== UNKNOWN_STEPS.step.id : step.id === named;
    const found = all.filter(isMeant);
    if (found.length > 0) return { ok: true, value: found.map((step) => ({ ...run, id: step.id })) };
    const known = all.slice(0, MOST_NAMED).map(({ step }) => step.id);
    return known.length > 0
      ? refuse("step", "issue.which_step", { name, id: run.external_id, known })
      : refuse("execution_id", "issue.no_steps", { name, id: run.external_id });
  };
}
