import { withoutQuotes } from "@crivo/core/privacy/without-quotes";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { execute, queryRows, rowsOf, sql } from "#platform/database/sql";
import { type AttemptRecord, withoutReply } from "#records/evaluations/attempt-record";
import { searchTextOf } from "#records/evaluations/queue-evaluations";
import type { Copy, Mark } from "#records/privacy/copy";

export const JUDGMENTS: Copy = {
  columns: {
    attempts: ["record"],
    evaluation_prompts: ["content"],
    evaluation_texts: ["rationale", "search_text"],
    evaluations: ["error_message"],
  },
  erase: ({ tx, evaluationIds, mark }) => eraseEvaluations(tx, evaluationIds, mark),
};

/** The mark also keeps a later attempt's prompt and reply from being stored. */
export async function erasePrompts(tx: Transaction, ids: string[], { at, cause }: Mark): Promise<void> {
  await execute(tx)`
    WITH prompts AS (DELETE FROM evaluation_prompts WHERE evaluation_id = ANY(${ids}::uuid[]))
    UPDATE evaluation_texts SET erased_at = ${at}::timestamptz, erasure_cause = ${cause}
    WHERE evaluation_id = ANY(${ids}::uuid[]) AND erased_at IS NULL`;
}

const erasedRow = z.object({
  id: z.string(),
  external_id: z.string(),
  agent: z.string(),
  evaluator: z.string(),
  code: z.string().nullable(),
  message: z.string().nullable(),
});

/** Removes all that was sent to a judge and all that it wrote. Scores, usage and costs stay. */
export async function eraseEvaluations(tx: Transaction, ids: string[], mark: Mark): Promise<void> {
  if (ids.length === 0) return;
  const evaluations = await queryRows(tx, erasedRow)`
    SELECT e.id, e.error_code AS code, e.error_message AS message,
           (SELECT external_id FROM executions WHERE id = e.execution_id),
           (SELECT name FROM agents WHERE id = e.agent_id) AS agent,
           (SELECT name FROM evaluators WHERE id = e.evaluator_id) AS evaluator
    FROM evaluations e WHERE e.id = ANY(${ids}::uuid[]) ORDER BY e.id FOR UPDATE`;
  await erasePrompts(tx, ids, mark);
  const rows = evaluations.map(({ id, code, message, ...names }) => ({
    id,
    search_text: searchTextOf(names, null),
    error_message: message && withoutQuotes({ code: code ?? "", message }),
  }));
  const attempts = await tx.attempt.findMany({
    where: { evaluation_id: { in: ids } },
    select: { id: true, record: true },
  });
  const records = attempts.map(({ id, record }) => ({
    id,
    record: JSON.stringify(withoutReply(JSON.parse(record) as AttemptRecord)),
  }));
  await execute(tx)`
    WITH given AS MATERIALIZED (
      SELECT * FROM ${rowsOf(rows, sql`r`, sql`id uuid, search_text text, error_message text`)}
    ), texts AS (
      UPDATE evaluation_texts SET rationale = NULL, search_text = given.search_text
      FROM given WHERE evaluation_id = given.id AND evaluation_id = ANY(${ids}::uuid[])
    ), errors AS (
      UPDATE evaluations e SET error_message = given.error_message
      FROM given WHERE e.id = given.id AND e.id = ANY(${ids}::uuid[]) AND e.error_message <> given.error_message
    )
    UPDATE attempts a SET record = r.record FROM ${rowsOf(records, sql`r`, sql`id uuid, record text`)}
    WHERE a.id = r.id AND a.evaluation_id = ANY(${ids}::uuid[]) AND a.record <> r.record`;
}
