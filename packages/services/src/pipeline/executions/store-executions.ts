import { outcomeOf } from "@crivo/core/executions/execution";
import { groupKeysOf } from "@crivo/core/memory/make-episode";
import { pseudonymOf } from "@crivo/core/privacy/pseudonym";
import { tagsOf } from "@crivo/core/sampling/tags";
import { findSignals } from "@crivo/core/signals/find-signals";
import { z } from "zod";
import { type BulkTransaction, linesOf, queryInBulk } from "#platform/database/bulk";
import type { Transaction } from "#platform/database/connect";
import { queryRows, rowsOf, sql } from "#platform/database/sql";
import { registerVersions } from "#records/agents/register-versions";
import { storeAttachments } from "#records/attachments/store-attachments";
import type { Arrival } from "./check-batch.ts";
import { loadVersionInference } from "./infer-versions.ts";
import { readUsualCosts } from "./read-usual-costs.ts";

/** A trace gives its own revision, and the time at which its first span came. */
export type Storable = Omit<Arrival, "index" | "sent"> & {
  revision?: number;
  receivedAt?: Date;
  /** For an old run that names no version, in place of the one that holds its environment today. */
  inferredVersionId?: string | null;
};

type IngestBatch = {
  batch: number;
  first_received_at?: Date;
  agent_id: string;
  agent_version_id: string | null;
  environment: string | null;
};

/** Stores executions with distinct ids, their payloads and their outbox rows in one statement, and then any attachments. Gives the ids that were new. */
export async function storeExecutions(
  tx: BulkTransaction,
  orgId: string,
  arrivals: readonly Storable[],
): Promise<Set<string>> {
  const executions = arrivals.map(({ execution }) => execution);
  const registry = await registerVersions(tx, orgId, executions);
  const needsHolders = executions.some(({ version, environment }) => !version && environment);
  const agentIds = [...registry.values()].map(({ id }) => id);
  const inferVersion = needsHolders ? await loadVersionInference(tx, agentIds) : undefined;

  const usualCosts = await readUsualCosts(tx, orgId, executions);

  const batches = new Map<string, IngestBatch>();
  const rows = arrivals.map(({ execution, digest, sentDigest, revision = 1, receivedAt, inferredVersionId }, index) => {
    const agent = registry.get(execution.agent);
    if (!agent) throw new Error("an agent that was just registered is missing");
    const environment = execution.environment ?? null;
    const infer = (): string | undefined =>
      inferredVersionId === undefined ? inferVersion?.(agent.id, execution) : (inferredVersionId ?? undefined);
    const versionId = execution.version ? agent.versionIds.get(execution.version) : infer();

    const key = [agent.id, versionId, receivedAt?.getTime(), environment].join(" ");
    const batch = batches.get(key) ?? {
      batch: batches.size,
      first_received_at: receivedAt,
      agent_id: agent.id,
      agent_version_id: versionId ?? null,
      environment,
    };
    batches.set(key, batch);
    return {
      line: index + 1,
      batch: batch.batch,
      external_id: execution.id,
      revision,
      version_inferred: !execution.version && versionId !== undefined,
      outcome: outcomeOf(execution),
      tags: execution.metadata && tagsOf(execution.metadata),
      signals: findSignals(execution, usualCosts.get(execution.agent)),
      group_keys: groupKeysOf(execution),
      conversation_id: execution.conversation_id,
      conversation_key: execution.conversation_id && pseudonymOf(execution.conversation_id),
      conversation_ended: execution.conversation_ended || undefined,
      slices: execution.slices ?? [],
      hard_failures: execution.hard_failures ?? [],
      started_at: execution.started_at && new Date(execution.started_at),
      latency_ms: execution.latency_ms,
      cost_usd: execution.cost_usd,
      digest,
      sent_digest: sentDigest,
    };
  });

  const contents = arrivals.map(({ content }) => content);
  const stored = await queryInBulk(tx, z.object({ external_id: z.string() }))`
    WITH batch AS MATERIALIZED (
      SELECT nextval('ingest_batches_id_seq') AS id, coalesce(first_received_at, statement_timestamp()) AS received_at, given.*
      FROM ${rowsOf([...batches.values()], sql`given`, sql`batch int, first_received_at timestamptz, agent_id uuid, agent_version_id uuid, environment text`)}
    ), arrival AS MATERIALIZED (
      SELECT nextval('executions_id_seq') AS id, given.*
      FROM ${rowsOf(
        rows,
        sql`given`,
        sql`line bigint, batch int, external_id text, revision int, version_inferred boolean, outcome text, tags jsonb, signals text[],
            group_keys text[], slices text[], hard_failures text[], started_at timestamptz, latency_ms float8, cost_usd numeric, digest text,
            sent_digest text, conversation_id text, conversation_key text, conversation_ended boolean`,
      )}
    ), stored AS (
      INSERT INTO executions (id, org_id, external_id, revision, agent_id, agent_version_id, version_inferred, environment, outcome,
                              tags, signals, group_keys, slices, hard_failures, started_at, received_at, latency_ms, cost_usd, digest, ingest_batch_id,
                              sent_digest, conversation_id, conversation_key, conversation_ended)
      SELECT arrival.id, ${orgId}::uuid, external_id, revision, agent_id, agent_version_id, version_inferred, environment, outcome,
             tags, signals, group_keys, slices, hard_failures, started_at, received_at, latency_ms, cost_usd, decode(digest, 'hex'), batch.id,
             decode(sent_digest, 'hex'), conversation_id, conversation_key, conversation_ended IS TRUE
      FROM arrival JOIN batch USING (batch)
      ORDER BY external_id COLLATE "C" -- one order for all senders, so that overlapping batches can't deadlock
      ON CONFLICT (org_id, external_id, revision, part) DO NOTHING
      RETURNING id, external_id, ingest_batch_id
    ), payloads AS (
      INSERT INTO execution_payloads (execution_id, content)
      SELECT id, content FROM ${linesOf(contents)} JOIN arrival USING (line) JOIN stored USING (id)
    ), outbox AS (
      INSERT INTO ingest_batches (id, org_id, agent_id, agent_version_id, environment, executions, received_at)
      SELECT id, ${orgId}::uuid, agent_id, agent_version_id, environment, executions, received_at
      FROM batch JOIN (SELECT ingest_batch_id AS id, count(*) AS executions FROM stored GROUP BY ingest_batch_id) counted USING (id)
    )
    SELECT external_id FROM stored`;
  const fresh = new Set(stored.map(({ external_id }) => external_id));
  const sent = arrivals.flatMap(({ execution: { id }, attachments }) =>
    attachments?.size && fresh.has(id) ? { executionId: id, contents: attachments } : [],
  );
  await storeAttachments(tx, orgId, sent);
  return fresh;
}

/** Of the executions as they were sent, which neither masking nor erasure changes. */
export async function loadDigests(tx: Transaction, orgId: string, ids: string[]): Promise<Map<string, string>> {
  const rows = await queryRows(tx, z.object({ external_id: z.string(), digest: z.string() }))`
    SELECT external_id, encode(coalesce(sent_digest, digest), 'hex') AS digest FROM executions
    WHERE org_id = ${orgId}::uuid AND external_id = ANY(${ids}::text[]) AND unit = 'execution' AND NOT superseded`;
  return new Map(rows.map(({ external_id, digest }) => [external_id, digest]));
}
