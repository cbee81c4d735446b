import { type Sql, sql } from "#platform/database/sql";

/** A conversation with more, or with larger ones, is an error for whatever evaluates it. */
export const MAX_TURNS = 2000;
export const MAX_TURNS_BYTES = 128 * 2 ** 20;

/** For a run, `executions x`: the key of its conversation, which is its own if it names none. */
export const CONVERSATION_KEY = sql`coalesce(x.conversation_key, 'run:' || x.external_id)`;

/** For `executions x`. */
export const IS_SHADOW = sql`coalesce(starts_with(x.group_keys[1], 'execution:'), false)`;

const RUNS_OF_AGENT = sql`
  SELECT * FROM executions x WHERE x.org_id = c.org_id AND x.agent_id = c.agent_id AND x.unit = 'execution'
    AND x.ingest_batch_id IS NOT NULL AND ${IS_SHADOW} = c.is_shadow`;

/** For a row `c` with the key of `open_conversations`: a table of its newest turns, one more than `MAX_TURNS` at most. */
export const TURNS = sql`(
  (${RUNS_OF_AGENT} AND x.conversation_key = c.conversation_key ORDER BY x.id DESC LIMIT ${MAX_TURNS + 1})
  UNION ALL
  ${RUNS_OF_AGENT} AND x.conversation_key IS NULL AND starts_with(c.conversation_key, 'run:') AND x.external_id = substr(c.conversation_key, 5)
)`;

/** A query for the ids of the conversations' revisions that hold any of these runs (a bigint array). */
export function conversationsHolding(runIds: Sql): Sql {
  return sql`
    SELECT whole.id FROM executions x JOIN executions whole ON whole.org_id = x.org_id AND whole.conversation_key = ${CONVERSATION_KEY}
    WHERE x.id = ANY(${runIds}) AND whole.unit = 'conversation' AND x.id = ANY(whole.source_ids)`;
}

/** A statement that opens the conversations of the runs that meet `where` (on `executions x`). */
export function openConversationsOf(where: Sql): Sql {
  return sql`
    INSERT INTO open_conversations AS c (org_id, agent_id, conversation_key, is_shadow, open_since)
    SELECT x.org_id, x.agent_id, ${CONVERSATION_KEY}, ${IS_SHADOW}, min(x.received_at) FROM executions x WHERE ${where} GROUP BY 1, 2, 3, 4
    ON CONFLICT (agent_id, conversation_key, is_shadow) DO UPDATE
    SET open_since = least(c.open_since, excluded.open_since), quiet_since = NULL, version_ids = '{}'`;
}
