import { lacksLabels } from "@crivo/core/calibration/lacks-labels";
import { DEFAULT_STANDARD } from "@crivo/core/calibration/standard";
import { entryPathSchema } from "@crivo/core/evaluations/evaluation";
import { gateSettingsSchema } from "@crivo/core/gate/environment";
import { positionInDraw } from "@crivo/core/review/route-evaluation";
import { z } from "zod";
import { routeToQueue } from "#pipeline/judging/route-evaluations";
import { shareGovernance } from "#platform/database/locks";
import { queryRow, queryRows, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { assessVersion } from "#quality/calibration/read-status";
import { BY_CHANCE, IS_OUTDATED } from "#records/calibration/load-cases";
import { isJudge, liveVersionsOf, withLiveVersions } from "#records/evaluators/stored-evaluator";
import { visibleSubjects } from "#records/executions/visible-executions";
import { WAITING_LABELS } from "#records/labels/gold-labels";
import { type StoredQueue, visibleItems } from "#records/labels/stored-queue";

/** How many runs it keeps ahead of the reviewers. */
const AHEAD = 10;
/** It draws from this many of the latest judgments. */
const POOL = 20_000;

/** A condition on `review_items item`: it has been handed to someone. */
const IS_TAKEN = sql`(item.status <> 'open' OR EXISTS (SELECT FROM review_turns WHERE item_id = item.id))`;

const candidateRow = z.object({
  id: z.string(),
  external_id: z.string(),
  entry_path: entryPathSchema,
  rate: z.number().nullable(),
  is_free: z.boolean(),
});

/** While the judge lacks labels, draws the next runs in the queue's random order, which its share alone may not reach. */
export async function topUp(ctx: Context, queue: StoredQueue): Promise<void> {
  const { random_share, top_up_to } = queue.settings;
  if (random_share === 0) return;
  const { taken, waiting } = await queryRow(ctx.db, z.object({ taken: z.int(), waiting: z.int() }))`
    SELECT count(*) FILTER (WHERE ${IS_TAKEN})::int AS taken,
           count(*) FILTER (WHERE NOT ${IS_TAKEN} AND ${await visibleItems(ctx)})::int AS waiting
    FROM review_items item WHERE queue_id = ${queue.id}::uuid AND position IS NOT NULL`;
  // Drawing is too slow to do on every claim, so it runs when nothing waits, and at every tenth item.
  if (taken >= top_up_to || (waiting > 0 && taken % AHEAD !== 0)) return;
  // Once approved, the waiting labels may be enough, so it stops when there are as many as the standard needs.
  const { held } = await queryRow(ctx.db, z.object({ held: z.int() }))`
    SELECT count(DISTINCT execution_id)::int AS held FROM ${WAITING_LABELS} waiting
    WHERE evaluator_id = ${queue.evaluator_id}::uuid AND selection = 'random' AND item_id IS NOT NULL`;
  if (held >= DEFAULT_STANDARD.min_labels) return;
  const versionId = await findVersionInNeed(ctx, queue.evaluator_id);
  if (!versionId) return;

  const pool = await queryRows(ctx.db, candidateRow)`
    SELECT e.id, x.external_id, e.entry_path, e.rate, ${await visibleSubjects(ctx)} AND NOT EXISTS (
      SELECT FROM review_items item WHERE item.queue_id = ${queue.id}::uuid AND item.execution_id = x.id AND ${IS_TAKEN}
    ) AS is_free
    FROM evaluations e JOIN executions x ON x.id = e.execution_id AND x.erased_at IS NULL
    WHERE e.evaluator_id = ${queue.evaluator_id}::uuid AND e.evaluator_version_id = ${versionId}::uuid AND ${BY_CHANCE}
      AND NOT ${IS_OUTDATED}
    ORDER BY e.id DESC LIMIT ${POOL}`;
  const order = pool
    .map((one) => ({ ...one, position: positionInDraw(queue.name, one) ?? 1 }))
    .sort((a, b) => a.position - b.position);
  const end = order.filter(({ is_free }) => is_free)[Math.min(AHEAD, top_up_to - taken)]?.position ?? 1;
  // Those that it holds already are offered again, so that their chance is brought up to date.
  const ids = order.filter(({ position }) => position < end).map(({ id }) => id);
  await ctx.db.$transaction(async (tx) => {
    await shareGovernance(tx, ctx.orgId);
    await routeToQueue(tx, queue, ids, ctx.now(), end);
  });
}

/** The judge's current version, or its only draft, if more labels could have it meet a standard that applies. */
async function findVersionInNeed({ db, orgId }: Context, evaluatorId: string): Promise<string | undefined> {
  const evaluator = await db.evaluator.findUniqueOrThrow({ where: { id: evaluatorId }, include: withLiveVersions });
  const [version] = liveVersionsOf(evaluator);
  if (!version || !isJudge(version)) return undefined;
  const environments = await db.environment.findMany({ where: { org_id: orgId, retired_at: null } });
  const required = environments.flatMap(({ settings }) => {
    const { require_calibrated_judges, calibration_standard } = gateSettingsSchema.parse(settings);
    return (require_calibrated_judges && calibration_standard) || [];
  });
  const measures = await assessVersion(db, version);
  return [DEFAULT_STANDARD, ...required].some((standard) => lacksLabels(measures, standard)) ? version.id : undefined;
}
