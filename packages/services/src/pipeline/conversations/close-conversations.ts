import { hash } from "node:crypto";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import { supersedeRows } from "#pipeline/executions/supersede-executions";
import type { Transaction } from "#platform/database/connect";
import { execute, queryRows, rowsOf, type Sql, sql } from "#platform/database/sql";
import { openTurnsAt } from "#records/sampling/decisions";
import { TURNS } from "#records/subjects/conversations";
import { type Summary, sumUpTurns, TURN_COLUMNS, turnRow } from "./sum-up-turns.ts";

/** Bounds a step's memory, and how long it holds its locks. */
const STEP_CONVERSATIONS = 2000;

export type Closing = {
  orgId: string;
  agentId: string;
  sweepId: string | null;
  /** A conversation whose last turn came at this time or earlier has gone idle. */
  idleBefore: Date;
  /** A gate that waits has those that hold it closed as they stand. */
  gate?: { versionId: string; cutoff: Date };
  /** Only the conversations with these keys. */
  keys?: string[];
};

const keyRow = z.object({ conversation_key: z.string(), is_shadow: z.boolean() });
type Key = z.output<typeof keyRow>;
const openRow = keyRow.extend({ is_forced: z.boolean() });

const revisionRow = z.object({
  id: z.bigint(),
  part: z.string(),
  revision: z.int(),
  superseded: z.boolean(),
  source_ids: z.array(z.string()),
});

const KEY_COLUMNS = sql`conversation_key text, is_shadow boolean, part text`;

/** The `part` of its revisions. */
export function conversationPartOf(agentId: string, { conversation_key, is_shadow }: Key): string {
  return `conversation:${hash("sha256", [agentId, is_shadow, conversation_key].join(" ")).slice(0, 32)}`;
}

/** A condition on `open_conversations c`: it holds the gate of this version. */
export function holdsGate({ versionId, cutoff }: { versionId: string; cutoff: Date | null }): Sql {
  return sql`(c.version_ids = '{}' OR ${versionId}::uuid = ANY(c.version_ids))
    AND c.open_since <= coalesce(${cutoff}::timestamptz, 'infinity')`;
}

/**
 * One step: looks at the agent's open conversations that have a new turn or have gone idle, and makes a revision of
 * each that has ended. False if there were none. The caller holds `lockSweepsOfAgent` and `shareGovernance`.
 */
export async function closeConversations(tx: Transaction, closing: Closing): Promise<boolean> {
  const { orgId, agentId, idleBefore, gate } = closing;
  const isForced = gate ? holdsGate(gate) : sql`false`;
  const due = await queryRows(tx, openRow)`
    SELECT conversation_key, is_shadow, quiet_since IS NOT NULL AND ${isForced} AS is_forced FROM open_conversations c
    WHERE agent_id = ${agentId}::uuid AND (quiet_since IS NULL OR quiet_since <= ${idleBefore}::timestamptz OR ${isForced})
      ${closing.keys ? sql`AND conversation_key = ANY(${closing.keys}::text[])` : sql``}
    ORDER BY open_since LIMIT ${STEP_CONVERSATIONS}`;
  if (due.length === 0) return false;

  const keys = due.map((one) => ({ ...one, part: conversationPartOf(agentId, one) }));
  const given = sql`(SELECT *, ${orgId}::uuid AS org_id, ${agentId}::uuid AS agent_id FROM ${rowsOf(keys, sql`given`, KEY_COLUMNS)}) c`;
  const turns = await queryRows(tx, turnRow.extend({ part: z.string() }))`
    SELECT c.part, ${TURN_COLUMNS} FROM ${given}, LATERAL ${TURNS} x ORDER BY x.id`;
  const revisions = await queryRows(tx, revisionRow)`
    SELECT latest.* FROM ${given}, LATERAL (
      SELECT id, part, revision, superseded, source_ids::text[] FROM executions
      WHERE org_id = c.org_id AND conversation_key = c.conversation_key AND part = c.part ORDER BY id DESC LIMIT 1
    ) latest`;
  const turnsByPart = Map.groupBy(turns, ({ part }) => part);
  const latestByPart = new Map(revisions.map((one) => [one.part, one]));

  const found = keys.map((key) => {
    const [summary, latest] = [sumUpTurns(turnsByPart.get(key.part) ?? []), latestByPart.get(key.part)];
    const held = new Set(latest && !latest.superseded ? latest.source_ids : []);
    const isUnchanged = summary?.source_ids.length === held.size && summary.source_ids.every((id) => held.has(id));
    const isOver = !summary || summary.conversation_ended || summary.received_at <= idleBefore || key.is_forced;
    return { key, summary, latest, state: isUnchanged ? "unchanged" : isOver ? "closed" : "open" } as const;
  });
  const closed = found.filter(({ state }) => state === "closed");
  await supersedeRows(
    tx,
    closed.flatMap(({ latest }) => (latest && !latest.superseded ? latest.id : [])),
  );
  await storeRevisions(
    tx,
    closing,
    closed.flatMap(({ key, summary, latest }) =>
      summary ? { ...key, ...summary, revision: (latest?.revision ?? 0) + 1 } : [],
    ),
  );

  const states = found.map(({ key, summary, state }) => ({
    ...key,
    quiet_since: state === "open" ? summary?.received_at : null,
    version_ids: summary?.agent_version_id ? [summary.agent_version_id] : summary?.crossed_version_ids,
  }));
  const isGiven = sql`c.agent_id = ${agentId}::uuid AND (c.conversation_key, c.is_shadow) = (given.conversation_key, given.is_shadow)`;
  await execute(tx)`
    WITH given AS MATERIALIZED (
      SELECT * FROM ${rowsOf(states, sql`given`, sql`${KEY_COLUMNS}, quiet_since timestamptz, version_ids uuid[]`)}
    ), closed AS (
      DELETE FROM open_conversations c USING given WHERE ${isGiven} AND given.quiet_since IS NULL
    )
    UPDATE open_conversations c SET quiet_since = given.quiet_since, version_ids = given.version_ids
    FROM given WHERE ${isGiven} AND given.quiet_since IS NOT NULL`;
  return true;
}

type Revision = Key & Summary & { part: string; revision: number };

/** They go straight into a sweep batch of their own, which the evaluators of conversations then decide. */
async function storeRevisions(
  tx: Transaction,
  { orgId, agentId, sweepId }: Closing,
  revisions: Revision[],
): Promise<void> {
  if (revisions.length === 0) return;
  const sweepBatchId = uuid();
  const columns = sql`${KEY_COLUMNS}, external_id text, revision int, source_ids bigint[], agent_version_id uuid,
    crossed_version_ids uuid[], version_inferred boolean, environment text, outcome text, outcomes text[], tags jsonb, signals text[],
    slices text[], group_keys text[], started_at timestamptz, received_at timestamptz, conversation_id text, conversation_ended boolean,
    sample_digests jsonb, erased_at timestamptz, erasure_cause text, digest text`;
  await execute(tx)`
    WITH given AS MATERIALIZED (
      SELECT *, dense_rank() OVER (ORDER BY received_at, agent_version_id, crossed_version_ids, environment) AS batch
      FROM ${rowsOf(revisions, sql`given`, columns)}
    ), batch AS MATERIALIZED (
      SELECT nextval('ingest_batches_id_seq') AS id, * FROM (
        SELECT batch, received_at, agent_version_id, crossed_version_ids, environment, count(*) AS executions
        FROM given GROUP BY 1, 2, 3, 4, 5 ORDER BY 1
      ) alike
    ), ingest_batch AS (
      INSERT INTO ingest_batches (id, org_id, agent_id, agent_version_id, crossed_version_ids, environment, unit, executions, received_at, sweep_batch_id)
      SELECT id, ${orgId}::uuid, ${agentId}::uuid, agent_version_id, crossed_version_ids, environment, 'conversation', executions,
             received_at, ${sweepBatchId}::uuid FROM batch
    ), sweep_batch AS (
      INSERT INTO sweep_batches (id, org_id, agent_id, sweep_id, unit, last_received_at)
      SELECT ${sweepBatchId}::uuid, ${orgId}::uuid, ${agentId}::uuid, ${sweepId}::uuid, 'conversation', max(received_at) FROM batch
      RETURNING id, org_id, unit
    ), turns AS (${openTurnsAt(sql`sweep_batch`)})
    INSERT INTO executions (org_id, agent_id, unit, ingest_batch_id, digest, conversation_key, part, external_id, revision, source_ids,
                            agent_version_id, crossed_version_ids, version_inferred, environment, outcome, outcomes, tags, signals, slices,
                            group_keys, started_at, received_at, conversation_id, conversation_ended, sample_digests, erased_at, erasure_cause)
    SELECT ${orgId}::uuid, ${agentId}::uuid, 'conversation', id, decode(digest, 'hex'), conversation_key, part, external_id, revision, source_ids,
           agent_version_id, crossed_version_ids, version_inferred, environment, outcome, outcomes, tags, signals, slices,
           group_keys, started_at, received_at, conversation_id, conversation_ended, sample_digests, erased_at, erasure_cause
    FROM given JOIN (SELECT batch, id FROM batch) own USING (batch) ORDER BY batch, source_ids[cardinality(source_ids)]`;
}
