import { stepsOf } from "@crivo/core/evaluators/unit";
import { valueOfDigest } from "@crivo/core/sampling/decide-sampling";
import type { SamplingSettings } from "@crivo/core/sampling/settings";
import { z } from "zod";
import { lockSweeps } from "#platform/database/locks";
import { allOf, queryRows, type Sql, sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { IS_TRAFFIC } from "#records/evaluations/traffic";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { hasTags, sampleDigest } from "#records/sampling/sample-executions";
import { type BackfillScope, IS_UNEXPIRED, inScope, isUndecidedBy } from "#records/sampling/undecided-batches";
import { type StepReader, searchRuns } from "#records/subjects/expand-steps";

/** How many runs one round reads in search of steps. The next round goes on from there. */
export const MAX_SEARCHED_RUNS = 20_000;
const SEARCHED_AT_ONCE = { least: 20, most: 500 };

/** `count` runs that can be judged, which for a step evaluator must have `steps` steps among them. */
export type Wanted = { count: number; steps?: number };

const untakenRow = z.object({ id: z.string(), digest: z.string(), is_erased: z.boolean() });
type Untaken = z.output<typeof untakenRow>;

/** The rate that takes runs in hash order until it has those wanted: the sample value of the one after. */
export async function findRate(
  db: Services["db"],
  scope: BackfillScope,
  settings: SamplingSettings,
  wanted: Wanted,
): Promise<{ rate: number; runs: number }> {
  const { org_id: orgId, evaluator_version_id: versionId } = scope;
  const selector = stepsOf(definitionOf(await db.evaluatorVersion.findUniqueOrThrow({ where: { id: versionId } })));
  const isInSample = (id: Sql): Sql => sql`EXISTS (
    SELECT FROM evaluations WHERE execution_id = ${id} AND evaluator_version_id = ${versionId}::uuid AND ${IS_TRAFFIC})`;
  const hasNothingNew = sql`EXISTS (
    SELECT FROM step_searches search WHERE execution_id = x.id AND evaluator_version_id = ${versionId}::uuid
      AND (step_ids = '{}' OR ${isInSample(sql`search.step_ids[1]`)}))`;
  const most = selector ? MAX_SEARCHED_RUNS : wanted.count;
  const next = await listUntaken(db, scope, settings, selector ? hasNothingNew : isInSample(sql`x.id`), most + 1);
  const open = next.filter(({ is_erased }) => !is_erased).slice(0, most);
  const { runs, last } = selector
    ? await searchInOrder(db, { orgId, versionId, selector }, open, wanted)
    : { runs: open.length, last: open.at(-1) };
  const isShort = runs < wanted.count && open.length < most;
  const firstLeft = last && !isShort ? next[next.indexOf(last) + 1] : undefined;
  return { rate: firstLeft ? valueOfDigest(firstLeft.digest) : 1, runs };
}

/** In hash order. Erased runs can't be judged, so they come on top of `limit`. */
function listUntaken(
  db: Services["db"],
  scope: BackfillScope,
  { salt, only_environments, only_metadata }: SamplingSettings,
  isTaken: Sql,
  limit: number,
): Promise<Untaken[]> {
  return queryRows(db, untakenRow)`
    WITH untaken AS (
    SELECT id, ${sampleDigest(salt)} AS digest, erased_at IS NOT NULL AS is_erased FROM executions x
    WHERE ingest_batch_id IN (SELECT id FROM ingest_batches x WHERE ${inScope(scope)} AND ${isUndecidedBy(scope)}) AND ${allOf(
      IS_UNEXPIRED,
      only_environments && sql`environment = ANY(${only_environments}::text[])`,
      hasTags(only_metadata),
    )} AND NOT ${isTaken})
    SELECT id::text, encode(digest, 'hex') AS digest, is_erased FROM untaken x ORDER BY x.digest
    LIMIT ${limit}::int + (SELECT count(*) FROM untaken WHERE is_erased)`;
}

/** How many runs have steps, up to the `last` that had to be read. */
async function searchInOrder(
  db: Services["db"],
  reader: StepReader,
  open: Untaken[],
  wanted: Wanted,
): Promise<{ runs: number; last: Untaken | undefined }> {
  let [read, runs, steps] = [0, 0, 0];
  while (read < open.length) {
    const size = Math.min(SEARCHED_AT_ONCE.most, Math.max(SEARCHED_AT_ONCE.least, wanted.count, read));
    const some = open.slice(read, read + size);
    const ids = some.map(({ id }) => id);
    const found = await db.$transaction(async (tx) => {
      await lockSweeps(tx, reader.orgId);
      return searchRuns(tx, reader, ids);
    });
    for (const run of some) {
      const own = found.get(run.id)?.length ?? 0;
      [read, runs, steps] = [read + 1, runs + Math.sign(own), steps + own];
      if (runs >= wanted.count && steps >= (wanted.steps ?? 0)) return { runs, last: run };
    }
  }
  return { runs, last: open.at(-1) };
}
