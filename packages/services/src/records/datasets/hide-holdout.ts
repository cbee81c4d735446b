import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { hasRows, queryColumn, type Sql, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { MOVED_TO_HOLDOUT, mayReadHoldout } from "./holdout.ts";

/** The planned runs, as `run`, of an organization's cases that were once outside the holdout and are in it. */
function runsOfMovedCases(orgId: string): Sql {
  return sql`(
      SELECT DISTINCT c.dataset_id, c.case_id FROM datasets d JOIN dataset_cases c ON c.dataset_id = d.id
      WHERE d.org_id = ${orgId}::uuid AND ${MOVED_TO_HOLDOUT}
    ) moved
    JOIN experiments experiment ON experiment.org_id = ${orgId}::uuid AND experiment.dataset_id = moved.dataset_id
    JOIN experiment_runs run ON run.experiment_id = experiment.id AND run.case_id = moved.case_id`;
}

/** A query for those runs' execution ids, in every revision. `executions.holdout` only says where a case stood in its experiment's plan. */
export function movedRunIds(orgId: string): Sql {
  return sql`SELECT any_revision.id FROM ${runsOfMovedCases(orgId)}
    JOIN executions latest ON latest.id = run.execution_id
    JOIN executions any_revision ON (any_revision.org_id, any_revision.external_id) = (latest.org_id, latest.external_id)`;
}

export function hasMovedCases(db: Transaction, orgId: string, experimentIds: string[]): Promise<boolean> {
  return hasRows(db)`
    SELECT 1 FROM ${runsOfMovedCases(orgId)} WHERE experiment.id = ANY(${experimentIds}::uuid[]) LIMIT 1`;
}

/** A condition on `executions x`, or none. */
export async function withoutHoldoutRuns(ctx: Context): Promise<Sql | undefined> {
  const moved = await findHiddenIds(ctx);
  return moved && sql`(NOT x.holdout AND x.id <> ALL(${moved}::bigint[]))`;
}

/** A condition on `evaluations e`, or none. A run can't be hand-picked, so its evaluations have only one path. */
export async function withoutHoldoutEvaluations(ctx: Context): Promise<Sql | undefined> {
  const moved = await findHiddenIds(ctx);
  if (!moved) return undefined;
  return sql`(e.entry_path <> 'experiment' OR (
    e.execution_id <> ALL(${moved}::bigint[]) AND NOT (SELECT holdout FROM executions WHERE id = e.execution_id)))`;
}

export async function isHiddenRun(
  ctx: Context,
  { id, holdout, experiment_id }: { id: bigint; holdout: boolean; experiment_id: string | null },
): Promise<boolean> {
  if (!experiment_id || mayReadHoldout(ctx.actor)) return false;
  return holdout || ((await findHiddenIds(ctx))?.includes(String(id)) ?? false);
}

/** Those of moved cases' runs. Undefined with nothing at all to hide, so that lists keep counting by their indexes alone. */
async function findHiddenIds({ db, orgId, actor }: Context): Promise<string[] | undefined> {
  if (mayReadHoldout(actor)) return undefined;
  const moved = await queryColumn(db, z.bigint())`${movedRunIds(orgId)}`;
  if (moved.length === 0 && !(await db.holdoutUse.findFirst({ where: { dataset: { org_id: orgId } } })))
    return undefined;
  return moved.map(String);
}
