import type { Context } from "../context.ts";
import { type Sql, sql } from "../database/sql.ts";
import { mayReadHoldout } from "../datasets/holdout.ts";

/** A condition on `executions x`, or none. */
export async function withoutHoldoutRuns(ctx: Context): Promise<Sql | undefined> {
  return (await mustHide(ctx)) ? sql`NOT x.holdout` : undefined;
}

/** A condition on `evaluations e`, or none. A run can't be hand-picked, so its evaluations have only one path. */
export async function withoutHoldoutEvaluations(ctx: Context): Promise<Sql | undefined> {
  if (!(await mustHide(ctx))) return undefined;
  return sql`(e.entry_path <> 'experiment' OR NOT (SELECT holdout FROM executions WHERE id = e.execution_id))`;
}

/** An organization that never ran a holdout keeps counting by its indexes alone. */
async function mustHide({ db, orgId, actor }: Context): Promise<boolean> {
  return !mayReadHoldout(actor) && (await db.holdoutUse.findFirst({ where: { dataset: { org_id: orgId } } })) !== null;
}
