import { setImmediate } from "node:timers/promises";
import { entryPathSchema } from "@crivo/core/evaluations/evaluation";
import { unitSchema } from "@crivo/core/evaluators/unit";
import { orderWinnersSchema } from "@crivo/core/pairwise/orders";
import { voteSchema } from "@crivo/core/panels/vote";
import type { Masker } from "@crivo/core/privacy/create-masker";
import { maskExecution } from "@crivo/core/privacy/mask-execution";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryColumn, queryRow, queryRows, rowsOf, type Sql, sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { maskRecord } from "#records/evaluations/attempt-record";
import { finishedRow } from "#records/evaluations/finished-evaluation";
import { versionsThatCan } from "#records/evaluators/able-versions";
import { parseStoredExecution } from "#records/executions/read-payloads";
import { memoryEpochOf } from "#records/memories/open-index";
import { IS_OLDER_THAN_MASKING, loadMasker } from "#records/privacy/masking-rules";

/** What committing a judgment needs to know of its evaluation. */
export const judgedRow = finishedRow.extend({
  evaluator: z.string(),
  entry_path: entryPathSchema,
  external_id: z.string(),
  unit: unitSchema,
  is_erased: z.boolean(),
  transient_failures: z.int(),
  invalid_replies: z.int(),
  /** See `memoryEpochOf`. */
  memory_epoch: z.int(),
});

const waitingRow = judgedRow.extend({
  /** The prompt of an earlier attempt, or else the execution to render one from. Both are JSON text. */
  stored_prompt: z.string().nullable(),
  payload: z.string().nullable(),
  /** Null unless the evaluator is pairwise. */
  pair: z
    .object({
      baseline_payload: z.string().nullable(),
      winners: orderWinnersSchema.nullable(),
      /** The records of the attempts so far, as JSON text, once an order has been answered. */
      attempts: z.array(z.string()),
    })
    .nullable(),
  /** Null until a panel has been asked. The attempts' records are JSON text. */
  voting: z.object({ votes: z.array(voteSchema), attempts: z.array(z.string()) }).nullable(),
  /** The organization, if its masking rules are newer than the content. */
  masked_in: z.string().nullable(),
});

/** A queued evaluation with all that judging it takes. */
export type WaitingEvaluation = Omit<z.output<typeof waitingRow>, "masked_in">;

/** Pausing or retiring an evaluator stops its spending within seconds; its work stays queued. */
export function providerQueue(providerId: string): Sql {
  return sql`
    e.status = 'queued' AND e.provider_id = ${providerId}::uuid AND e.evaluator_id <> ALL(ARRAY(
      SELECT evaluator.id FROM evaluators evaluator JOIN providers provider USING (org_id)
      WHERE provider.id = ${providerId}::uuid AND (evaluator.paused_at IS NOT NULL OR evaluator.retired_at IS NOT NULL)
    ))`;
}

/** The queue of an organization's rule evaluators. */
export function rulesOf(orgId: string): Sql {
  return sql`
    e.status = 'queued' AND e.provider_id IS NULL AND e.evaluator_id = ANY(ARRAY(
      SELECT id FROM evaluators WHERE org_id = ${orgId}::uuid AND paused_at IS NULL AND retired_at IS NULL
    )) AND e.evaluator_version_id = ANY(${versionsThatCan("applyRules", orgId)})`;
}

/** The front of the queue, `always` work first. */
export async function loadWaitingEvaluations(
  { db, now }: Pick<Services, "now"> & { db: Transaction },
  queue: Sql,
  except: string[],
  limit: number,
): Promise<WaitingEvaluation[]> {
  const rows = await queryRows(db, waitingRow)`
    SELECT CASE WHEN ${IS_OLDER_THAN_MASKING} THEN e.org_id END AS masked_in, e.id, e.agent_id, agent.name AS agent, e.agent_version_id, e.environment, e.evaluator_id, evaluator.name AS evaluator,
           e.evaluator_version_id, e.entry_path, e.transient_failures, e.invalid_replies, prompt.content AS stored_prompt,
           x.external_id, x.unit, x.erased_at IS NOT NULL AS is_erased, ${memoryEpochOf(sql`e.org_id`)} AS memory_epoch,
           (SELECT content FROM execution_payloads WHERE execution_id = e.execution_id AND prompt.content IS NULL) AS payload,
           CASE WHEN e.baseline_execution_id IS NOT NULL THEN json_build_object(
             'baseline_payload', (SELECT content FROM execution_payloads WHERE execution_id = e.baseline_execution_id AND prompt.content IS NULL),
             'winners', e.order_winners,
             'attempts', ARRAY(SELECT record FROM attempts WHERE evaluation_id = e.id AND e.order_winners IS NOT NULL ORDER BY id)
           ) END AS pair,
           CASE WHEN e.votes IS NOT NULL THEN json_build_object(
             'votes', e.votes, 'attempts', ARRAY(SELECT record FROM attempts WHERE evaluation_id = e.id ORDER BY id)
           ) END AS voting
    FROM (
      SELECT * FROM evaluations e
      WHERE ${queue} AND (e.not_before IS NULL OR e.not_before <= ${now()}::timestamptz) AND e.id <> ALL(${except}::uuid[])
      ORDER BY e.entry_path <> 'always', e.id LIMIT ${limit}
    ) e
    CROSS JOIN LATERAL (SELECT external_id, unit, erased_at FROM executions WHERE id = e.execution_id LIMIT 1) x
    JOIN agents agent ON agent.id = e.agent_id
    JOIN evaluators evaluator ON evaluator.id = e.evaluator_id
    LEFT JOIN LATERAL (SELECT content FROM evaluation_prompts WHERE evaluation_id = e.id LIMIT 1) prompt ON true
    ORDER BY e.entry_path <> 'always', e.id`;
  const orgId = rows.find(({ masked_in }) => masked_in)?.masked_in;
  const mask = orgId ? await loadMasker(db, orgId) : null;
  return rows.map(({ masked_in, ...waiting }) => (masked_in && mask ? maskWaiting(mask, waiting) : waiting));
}

/** What arrived before a masking rule is stored as it came, and the judge gets it masked all the same. */
function maskWaiting(
  mask: Masker,
  { payload, stored_prompt, pair, ...evaluation }: WaitingEvaluation,
): WaitingEvaluation {
  const maskPayload = (text: string | null): string | null =>
    text && JSON.stringify(maskExecution(mask, parseStoredExecution(text)));
  return {
    ...evaluation,
    payload: maskPayload(payload),
    stored_prompt: stored_prompt && maskRecord((text) => mask("", text) as string, stored_prompt),
    pair: pair && { ...pair, baseline_payload: maskPayload(pair.baseline_payload) },
  };
}

/**
 * Gives a check of whether an erasure has taken any content that was loaded with an evaluation, or changed a memory.
 * One that was cancelled meanwhile counts as erased, so that no call is made for it.
 * The checks of one turn of the event loop share a query.
 */
export function createErasureCheck(services: Services): (loaded: WaitingEvaluation) => Promise<boolean> {
  let asked: WaitingEvaluation[] = [];
  let intact: Promise<string[]> | undefined;
  return async (loaded) => {
    asked.push(loaded);
    intact ??= setImmediate().then(() => {
      const batch = asked;
      [asked, intact] = [[], undefined];
      return findIntact(services, batch);
    });
    return !(await intact).includes(loaded.id);
  };
}

function findIntact({ db }: Services, loaded: WaitingEvaluation[]): Promise<string[]> {
  const rows = loaded.map(({ id, memory_epoch, stored_prompt }) => ({
    id,
    memory_epoch,
    has_prompt: stored_prompt !== null,
  }));
  // Scalar subqueries, which the planner can't turn into scans of these large tables.
  const hasPayload = (id: Sql): Sql =>
    sql`(SELECT content IS NOT NULL FROM execution_payloads WHERE execution_id = ${id})`;
  return queryColumn(db, z.string())`
    SELECT e.id FROM ${rowsOf(rows, sql`loaded`, sql`id uuid, memory_epoch int, has_prompt boolean`)},
      LATERAL (SELECT id, org_id, execution_id, baseline_execution_id FROM evaluations WHERE id = loaded.id AND status = 'queued' LIMIT 1) e
    WHERE ${memoryEpochOf(sql`e.org_id`)} = loaded.memory_epoch AND CASE
      WHEN loaded.has_prompt THEN (SELECT content IS NOT NULL FROM evaluation_prompts WHERE evaluation_id = e.id)
      ELSE ${hasPayload(sql`e.execution_id`)} AND (e.baseline_execution_id IS NULL OR ${hasPayload(sql`e.baseline_execution_id`)}) END`;
}

/** How long until the queue's next evaluation may be tried; undefined if none waits. */
export async function msUntilNextDue({ db, now }: Services, queue: Sql): Promise<number | undefined> {
  const { due } = await queryRow(db, z.object({ due: z.date().nullable() }))`
    SELECT min(coalesce(e.not_before, ${now()}::timestamptz)) AS due FROM evaluations e WHERE ${queue}`;
  return due ? Math.max(0, due.getTime() - now().getTime()) : undefined;
}
