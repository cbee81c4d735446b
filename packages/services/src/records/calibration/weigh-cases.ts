import { type Case, withoutContradicted } from "@crivo/core/calibration/assess-measure";
import { categoriesOf } from "@crivo/core/calibration/categories";
import {
  type FrameCount,
  type Judgment,
  type Origin,
  sampleOf,
  type Weighed,
  weighLabels,
} from "@crivo/core/calibration/weigh-labels";
import { type Measure, readScore } from "@crivo/core/evaluators/measure";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, rowsOf, sql } from "#platform/database/sql";
import { loadReach } from "#records/labels/drawn-items";
import { BY_CHANCE, type FinishedCase, judgmentRow, type LabelCase, type StoredJudgment } from "./load-cases.ts";

/** The latest judgments of one group that are counted, so that the gate's time does not grow with the traffic. */
const MOST_PER_GROUP = 20_000;

export type WeighedCase = FinishedCase & Case;

/** Gives each case its weight. They are weighed together, so leave out first whatever is not to count. */
export async function weighCases(
  db: Transaction,
  measure: Measure,
  cases: readonly FinishedCase[],
): Promise<Weighed<WeighedCase>> {
  const { names, placeOf } = categoriesOf(measure);
  const toJudgment = (stored: StoredJudgment): Judgment => {
    const { entry_path, rate } = stored;
    const score = readScore(measure, stored.score);
    const verdict = (score !== undefined && names[placeOf(score)]) || "no score";
    return { group: groupOf(stored), entry_path, rate, verdict };
  };
  const counts = await countFrames(db, measure.name, cases);
  const frame = counts.map(({ sample, count, ...stored }): FrameCount => ({ sample, count, ...toJudgment(stored) }));
  const reachOf = await loadReach(db, [...new Set(cases.flatMap(({ turn }) => turn?.queue_id ?? []))]);
  const origins = cases.map((one): FinishedCase & Origin => {
    const { seen, turn, place, probability } = one;
    const queueDraw = turn && { queue: turn.queue_id, place, chance: Math.min(probability ?? 1, reachOf(turn)) };
    return { ...one, judgment: seen && toJudgment(seen), queueDraw };
  });
  const { labels, unseen } = weighLabels(origins, frame);
  return { labels: withoutContradicted(measure, labels), unseen };
}

function groupOf({ agent_id, agent_version_id, evaluator_version_id }: StoredJudgment): string {
  return `${agent_id} ${agent_version_id} ${evaluator_version_id}`;
}

const countRow = judgmentRow.extend({ sample: z.string(), count: z.int() });
type Count = z.output<typeof countRow>;

/** What each random sample was drawn from: the judgments of the versions that it has labels on, over the time it spans. */
async function countFrames(db: Transaction, measure: string, cases: readonly LabelCase[]): Promise<Count[]> {
  const random = cases.flatMap(({ seen, ...one }) =>
    seen && one.selection === "random" && !one.gateDraw ? { ...one, seen } : [],
  );
  const groups = [...Map.groupBy(random, sampleOf)].flatMap(([sample, own]) => {
    const times = own.map(({ received_at }) => received_at.toISOString()).sort();
    const distinct = new Map(
      own.map(({ seen, isExperiment }) => [groupOf(seen), { ...seen, is_experiment: isExperiment }]),
    );
    return [...distinct.values()].map((group) => ({ ...group, sample, first: times[0], last: times.at(-1) }));
  });
  if (groups.length === 0) return [];
  const columns = sql`sample text, agent_id uuid, agent_version_id uuid, evaluator_version_id uuid, is_experiment boolean,
                      first timestamptz, last timestamptz`;
  // Apart, since the index does not serve IS NOT DISTINCT FROM.
  const ofVersion = [
    sql`e.agent_version_id = g.agent_version_id`,
    sql`e.agent_version_id IS NULL AND g.agent_version_id IS NULL`,
  ];
  const [named, unnamed] = ofVersion.map(
    (condition) => sql`(
      SELECT e.entry_path, e.rate, e.scores -> ${measure}::text AS score FROM evaluations e
      WHERE e.agent_id = g.agent_id AND e.evaluator_version_id = g.evaluator_version_id AND ${condition}
        AND e.received_at BETWEEN g.first AND g.last AND ${BY_CHANCE} AND (e.entry_path = 'experiment') = g.is_experiment
      ORDER BY e.received_at DESC LIMIT ${MOST_PER_GROUP}
    )`,
  );
  return queryRows(db, countRow)`
    SELECT g.sample, g.agent_id, g.agent_version_id, g.evaluator_version_id, found.*, count(*)::int
    FROM ${rowsOf(groups, sql`g`, columns)}, LATERAL (${named} UNION ALL ${unnamed}) found
    GROUP BY 1, 2, 3, 4, 5, 6, 7`;
}
