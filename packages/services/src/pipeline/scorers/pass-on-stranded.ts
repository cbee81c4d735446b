import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { lockSweeps, shareGovernance } from "#platform/database/locks";
import { hasRows, queryColumn, queryRows, type Sql, sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { requeueEvaluations } from "#records/evaluations/queue-evaluations";
import { PICKED_COLUMNS, pickedRow, queuePicked } from "#records/evaluations/queue-picked";
import { IS_CHOSEN } from "#records/evaluations/traffic";
import { IS_BY_REPLACED_VERSION } from "#records/evaluators/approved-versions";
import { isForScorer, loadScoredVersions, queuedFor, servedWith } from "#records/scorers/scorer-queue";

const REPLACED = {
  code: "revision_replaced",
  message: "Its version was replaced before a scorer answered, so the run went to the current version.",
} as const;

/** Bounds a step's memory, and how long it holds its locks. */
const STEP = 5000;

/** For every evaluator of an organization that has such work. */
export async function passOnAllStranded(services: Services, orgId: string): Promise<void> {
  const evaluatorIds = await queryColumn(services.db, z.string())`
    SELECT DISTINCT e.evaluator_id FROM evaluations e
    WHERE e.status = 'queued' AND e.provider_id IS NULL AND ${isForScorer(orgId)} AND ${IS_BY_REPLACED_VERSION}`;
  for (const id of evaluatorIds) while (await passOnStranded(services, orgId, id));
}

/**
 * The code of a replaced revision is gone, so its queued work would hold the gate for ever. One step of ending that
 * work, and queueing its runs for the current version. False if there was none.
 */
export async function passOnStranded({ db, now }: Services, orgId: string, evaluatorId: string): Promise<boolean> {
  // It looks first, since the lock would hold up every sweep of the organization.
  const seen = await findStranded(db, evaluatorId);
  if (!seen || !(await hasRows(db)`SELECT id FROM evaluations e WHERE ${seen} LIMIT 1`)) return false;
  return db.$transaction(async (tx) => {
    await lockSweeps(tx, orgId);
    await shareGovernance(tx, orgId);
    const isStranded = await findStranded(tx, evaluatorId);
    const where = { id: evaluatorId };
    const { current_version: version, ...evaluator } = await tx.evaluator.findUniqueOrThrow({
      where,
      include: { current_version: true },
    });
    if (!isStranded || !version) return false;
    const ended = await queryRows(tx, pickedRow.extend({ is_chosen: z.boolean(), is_superseded: z.boolean() }))`
      WITH ended AS (
        UPDATE evaluations e SET status = 'error', has_unknowns = true, not_before = NULL, finished_at = ${now()}::timestamptz,
                                 error_code = ${REPLACED.code}, error_message = ${REPLACED.message}
        WHERE e.id = ANY(ARRAY(SELECT id FROM evaluations e WHERE ${isStranded} ORDER BY id LIMIT ${STEP} FOR UPDATE))
        RETURNING execution_id AS run, ${IS_CHOSEN} AS is_chosen, superseded AS is_superseded
      )
      SELECT DISTINCT ON (x.id) ${PICKED_COLUMNS}, is_chosen, is_superseded
      FROM ended JOIN executions x ON x.id = ended.run ORDER BY x.id, is_chosen DESC`;
    const runs = ended
      .filter(({ is_superseded }) => !is_superseded)
      .map(({ is_chosen, is_superseded: _, ...run }) => (is_chosen ? { ...run, entry_path: "retry" as const } : run));
    await queuePicked(tx, { evaluator, version }, runs, now());
    // After a return to an earlier version, that version has these runs already, and gave them up in this same way.
    const ids = runs.map(({ execution_id }) => execution_id);
    await requeueEvaluations(
      tx,
      sql`e.evaluator_version_id = ${version.id}::uuid AND e.execution_id = ANY(${ids}::bigint[]) AND e.error_code = ${REPLACED.code}`,
    );
    return ended.length > 0;
  });
}

/**
 * A condition on `evaluations e`, or none. An experiment's work stays with the version that it froze, and so does what
 * someone asked of a version after it was replaced.
 */
async function findStranded(db: Transaction, evaluatorId: string): Promise<Sql | undefined> {
  const versions = await loadScoredVersions(db, evaluatorId);
  const current = await db.evaluatorVersion.findFirst({ where: { current_of: { id: evaluatorId } } });
  if (!current) return undefined;
  const served = servedWith(current, versions);
  const others = versions.map(({ id }) => id).filter((id) => !served.includes(id));
  if (others.length === 0) return undefined;
  const replacedAt = sql`(
    SELECT min(later.created_at) FROM evaluator_approvals later JOIN evaluator_versions version ON version.id = later.version_id
    WHERE version.evaluator_id = ${evaluatorId}::uuid
      AND later.created_at > (SELECT max(created_at) FROM evaluator_approvals WHERE version_id = e.evaluator_version_id))`;
  return sql`${queuedFor(others)} AND ${IS_BY_REPLACED_VERSION} AND e.entry_path <> 'experiment'
    AND (e.entry_path <> 'manual' OR e.created_at <= ${replacedAt})`;
}
