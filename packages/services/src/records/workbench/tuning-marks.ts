import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import { digestOf } from "@crivo/core/values/digest";
import type { Transaction } from "#platform/database/connect";
import { execute, type Sql, sql } from "#platform/database/sql";
import { readLastNumber } from "#records/evaluators/load-version";

/** For `executions x`: the keys that it shares with its case, its conversation and its shadow, as an episode has them. */
export const SIBLING_KEYS = sql`array_append(x.group_keys, 'execution:' || x.external_id)`;

/** A query for an evaluator's marks on `executions x` or on a sibling, each called `mark`. */
export function marksOn(evaluatorId: Sql): Sql {
  return sql`SELECT FROM tuning_marks mark WHERE mark.evaluator_id = ${evaluatorId} AND mark.sibling_key = ANY(${SIBLING_KEYS})`;
}

const BINDING_MARKS = sql`${marksOn(sql`version.evaluator_id`)} AND mark.after_version < version.number`;

/**
 * Whether a prompt was tuned on `executions x` or a sibling before `version` was made. Nothing can tell how much of a
 * later version came from that tuning, so it binds them all.
 */
export const IS_TUNED = sql`EXISTS (${BINDING_MARKS})`;

/** Whether that was by a blind draw. */
export const IS_TUNED_BLIND = sql`EXISTS (${BINDING_MARKS} AND mark.is_blind)`;

/** Rows of `executions` that a prompt is tried on, and those of them that a blind draw would have given. */
export type Tried = { ids: bigint[]; blindIds: bigint[] };

/** The caller holds the governance lock, so a version is made either before the mark or after it. */
export async function markTuned(
  tx: Transaction,
  evaluatorId: string,
  prompt: string,
  { ids, blindIds }: Tried,
): Promise<void> {
  await execute(tx)`
    INSERT INTO tuning_marks (evaluator_id, sibling_key, prompt_digest, after_version, is_blind, after_label)
    SELECT ${evaluatorId}::uuid, sibling_key, ${digestOfPrompt(prompt)}, ${await readLastNumber(tx, evaluatorId)}::int,
           bool_or(x.id = ANY(${blindIds}::bigint[])), (SELECT coalesce(max(seq), 0) FROM labels WHERE evaluator_id = ${evaluatorId}::uuid)
    FROM executions x, unnest(${SIBLING_KEYS}) sibling_key WHERE x.id = ANY(${ids}::bigint[])
    GROUP BY sibling_key ON CONFLICT DO NOTHING`;
}

/** For a new version: a prompt that was tried for another evaluator brings its marks along. */
export async function inheritMarks(
  tx: Transaction,
  { id, org_id }: { id: string; org_id: string },
  number: number,
  definition: EvaluatorDefinition,
): Promise<void> {
  if (!can(definition, "callModel")) return;
  await execute(tx)`
    INSERT INTO tuning_marks (evaluator_id, sibling_key, prompt_digest, after_version)
    SELECT DISTINCT ${id}::uuid, sibling_key, prompt_digest, ${number - 1}::int FROM tuning_marks
    WHERE prompt_digest = ${digestOfPrompt(definition.prompt)}
      AND evaluator_id IN (SELECT id FROM evaluators WHERE org_id = ${org_id}::uuid)
    ON CONFLICT DO NOTHING`;
}

/** Pasting a prompt into YAML changes its white space. */
const digestOfPrompt = (prompt: string): string => digestOf(prompt.replace(/\s+/g, ""));
