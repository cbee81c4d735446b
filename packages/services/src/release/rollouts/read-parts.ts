import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";
import type { StoredRollout } from "#records/releases/stored-rollout";
import type { Source } from "#release/promotions/load-metrics";
import { isInStepSample, randomSample } from "./random-sample.ts";
import { type Observed, readObservations } from "./read-observations.ts";
import type { Moment } from "./read-traffic-facts.ts";

/** What one judge gave in a step, which has an interval of its own. `models` are its version's, up to its own. */
export type Part = Observed & { source: Source; models: string[] };

const startRow = z.object({ id: z.string(), model: z.string().nullable(), first_id: z.bigint(), began_at: z.date() });

/**
 * The current step's sample in the order in which its parts began. One begins with each evaluator version, and where a
 * model first answers in another's place, so models that take turns behind a router begin one more.
 */
export async function readParts(
  db: Transaction,
  rollout: StoredRollout,
  sources: Source[],
  moment: Moment,
): Promise<Part[]> {
  const ids = sources.map(({ id }) => id);
  const starts = await queryRows(db, startRow)`
    SELECT evaluator_version_id AS id, answering_model AS model, min(execution_id) AS first_id, min(created_at) AS began_at
    FROM evaluations WHERE ${isInStepSample(rollout, ids)} GROUP BY 1, 2 ORDER BY first_id`;

  const parts: (Part & { beganAt: number })[] = [];
  for (const source of sources) {
    const own = starts.filter(({ id }) => id === source.id);
    if (own.length === 0) continue;
    const answered = own.filter(({ model }) => model !== null);
    const restartIds = answered.slice(1).map(({ first_id }) => first_id);
    const sample = randomSample(rollout, source, sources, moment.now);
    const observed = await readObservations(db, rollout, { sample, measure: source.measure, restartIds }, moment);
    let beganAt = Math.min(...own.map(({ began_at }) => began_at.getTime()));
    for (const [index, found] of observed.entries()) {
      if (index > 0) beganAt = Math.max(beganAt, answered[index]?.began_at.getTime() ?? 0);
      const models = answered.slice(0, index + 1).flatMap(({ model }) => model ?? []);
      parts.push({ ...found, source, models, beganAt });
    }
  }
  return parts.sort((a, b) => a.beganAt - b.beganAt);
}
