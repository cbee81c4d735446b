import { readScore } from "@crivo/core/evaluators/measure";
import { makeEpisode } from "@crivo/core/memory/make-episode";
import type { Episode, MemorySettings } from "@crivo/core/memory/memory";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";
import { movedRunIds } from "#records/datasets/hide-holdout";
import { readPayloads } from "#records/executions/read-payloads";
import { GOLD_LABELS, goldLabelRow } from "#records/labels/gold-labels";
import type { JudgeVersion } from "./memory-version.ts";

export type Gold = {
  /** The ids of the labels that a memory may hold. Random ones come last, since calibration needs them most. */
  usable: string[];
  /** The measure of each label that is under a name that the version lacks. */
  strays: string[];
  offScale: number;
};

/** Whoever asks, a holdout's runs stay out: every later judgment could quote them. */
const teachingLabels = (
  orgId: string,
): Sql => sql`${GOLD_LABELS} gold JOIN executions x ON x.id = gold.execution_id AND NOT x.superseded AND NOT x.holdout
  AND x.erased_at IS NULL AND x.id NOT IN (${movedRunIds(orgId)})`;

const PAYLOADS_AT_ONCE = 50;

export async function readGold(db: Transaction, { evaluator, definition }: JudgeVersion): Promise<Gold> {
  const labels = await queryRows(db, goldLabelRow.pick({ id: true, measure: true, value: true }))`
    SELECT gold.id, gold.measure, gold.value FROM ${teachingLabels(evaluator.org_id)}
    WHERE gold.evaluator_id = ${evaluator.id}::uuid ORDER BY gold.selection = 'random', gold.id`;
  const gold: Gold = { usable: [], strays: [], offScale: 0 };
  for (const label of labels) {
    const measure = definition.measures.find(({ name }) => name === label.measure);
    if (!measure) gold.strays.push(label.measure);
    else if (readScore(measure, label.value) === undefined) gold.offScale++;
    else gold.usable.push(label.id);
  }
  return gold;
}

const episodeRow = goldLabelRow.extend({ score: z.unknown(), step: z.string().nullable() });

/** Of those labels that are still gold. A draft has seldom judged anything, so another version's score stands in. */
export async function makeEpisodes(
  db: Transaction,
  { evaluator, version, definition }: JudgeVersion,
  labelIds: readonly string[],
  settings: MemorySettings,
): Promise<Episode[]> {
  const episodes: Episode[] = [];
  for (let start = 0; start < labelIds.length; start += PAYLOADS_AT_ONCE) {
    const rows = await queryRows(db, episodeRow)`
      SELECT gold.*, x.step ->> 'id' AS step, (
        SELECT e.scores -> gold.measure FROM evaluations e
        WHERE e.execution_id = x.id AND e.evaluator_id = gold.evaluator_id AND NOT e.superseded
          AND e.scores ->> gold.measure IS NOT NULL
        ORDER BY e.evaluator_version_id = ${version.id}::uuid DESC, e.id DESC LIMIT 1
      ) AS score
      FROM ${teachingLabels(evaluator.org_id)}
      WHERE gold.id = ANY(${labelIds.slice(start, start + PAYLOADS_AT_ONCE)}::uuid[]) ORDER BY gold.id`;
    const executionIds = rows.map(({ execution_id }) => execution_id);
    const payloads = await readPayloads(db, evaluator.org_id, executionIds);
    for (const { id, rationale, execution_id, score, ...label } of rows) {
      const execution = payloads.get(execution_id);
      const measure = definition.measures.find(({ name }) => name === label.measure);
      const value = measure && readScore(measure, label.value);
      if (!execution || !measure || value === undefined) continue;
      const labelled = { label_id: id, measure, value, rationale, judge_value: readScore(measure, score) ?? null };
      episodes.push(makeEpisode({ ...labelled, execution, step: label.step }, settings));
    }
  }
  return episodes;
}
