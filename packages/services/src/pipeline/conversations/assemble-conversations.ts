import { idleSecondsOf } from "@crivo/core/evaluators/unit";
import { includesAgent, type SamplingSettings } from "@crivo/core/sampling/settings";
import { z } from "zod";
import type { Sweep } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { lockSweepsOfAgent, shareGovernance } from "#platform/database/locks";
import { allOf, execute, queryColumn, queryRows, type Sql, sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { evidenceSince, loadEnvironments } from "#records/environments/read-environments";
import { definitionOf, samplingOf } from "#records/evaluators/stored-evaluator";
import { openConversationsOf } from "#records/subjects/conversations";
import { type Closing, closeConversations } from "./close-conversations.ts";

/** An evaluator of conversations. */
export type Reader = { sampling: SamplingSettings | null; idleSeconds: number };

export type Assembly = Pick<Closing, "orgId" | "sweepId" | "gate"> & {
  agentId: string | null;
  /** Turns that were received earlier are passed over, unless their conversation has a later one. */
  since: Date;
  /** A version that is not active, which a backfill is about to try. */
  guest?: Reader;
};

/** What a sweep covers, as far back as any gate looks. True if it made or looked at any. */
export async function assembleForSweep(
  services: Services,
  { org_id: orgId, agent_id: agentId, id: sweepId }: Sweep,
  gate?: Closing["gate"],
  signal?: AbortSignal,
): Promise<boolean> {
  const now = services.now();
  const windows = (await loadEnvironments(services.db, orgId)).map(({ settings }) => +evidenceSince(settings, now));
  const since = new Date(Math.min(+now, ...windows));
  return assembleConversations(services, { orgId, agentId, sweepId, gate, since }, signal);
}

/**
 * Puts swept runs into conversations, for the agents whose conversations something scores. An agent's evaluators share
 * them, so they end by the longest `idle_seconds`. Each step commits by itself.
 */
export async function assembleConversations(
  { db, now }: Services,
  { orgId, agentId, since, guest, ...rest }: Assembly,
  signal?: AbortSignal,
): Promise<boolean> {
  const readers = [...(await loadReaders(db, orgId)), ...(guest ? [guest] : [])];
  if (readers.length === 0) return false;
  const agents = await queryRows(db, z.object({ id: z.string(), name: z.string() }))`
    SELECT id, name FROM agents WHERE ${allOf(agentId && sql`id = ${agentId}::uuid`)} AND id IN (
      SELECT agent_id FROM sweep_batches WHERE ${isUngrouped(orgId, since)}
      UNION SELECT agent_id FROM open_conversations WHERE org_id = ${orgId}::uuid)`;

  let steps = 0;
  for (const { id, name } of agents) {
    const seconds = idleSecondsFor(readers, name);
    if (seconds === undefined) continue;
    const closing = { ...rest, orgId, agentId: id, idleBefore: new Date(+now() - seconds * 1000) };
    const takeStep = async (tx: Transaction): Promise<boolean> => {
      await lockSweepsOfAgent(tx, orgId, id);
      await shareGovernance(tx, orgId);
      return (await groupTurns(tx, orgId, id, since)) || closeConversations(tx, closing);
    };
    while (!signal?.aborted && (await db.$transaction(takeStep))) steps++;
  }
  return steps > 0;
}

/** Undefined if nothing scores the agent's conversations. */
export function idleSecondsFor(readers: Reader[], agent: string): number | undefined {
  const waits = readers.filter(({ sampling }) => includesAgent(sampling, agent)).map((one) => one.idleSeconds);
  return waits.length > 0 ? Math.max(...waits) : undefined;
}

export async function loadReaders(db: Transaction, orgId: string): Promise<Reader[]> {
  const evaluators = await db.evaluator.findMany({
    where: { org_id: orgId, unit: "conversation", sampling_from: { not: null } },
    include: { current_version: true, sampling_revision: true },
  });
  return evaluators.flatMap(({ current_version: version, sampling_revision: revision }) =>
    version ? { sampling: samplingOf(revision), idleSeconds: idleSecondsOf(definitionOf(version)) } : [],
  );
}

/** A condition on `sweep_batches`. */
export function isUngrouped(orgId: string, since: Date): Sql {
  return sql`org_id = ${orgId}::uuid AND unit = 'execution' AND NOT is_grouped AND last_received_at >= ${since}::timestamptz`;
}

/** Opens the conversations of the agent's next sweep batches. False if none are left. */
async function groupTurns(tx: Transaction, orgId: string, agentId: string, since: Date): Promise<boolean> {
  const ids = await queryColumn(tx, z.string())`
    UPDATE sweep_batches SET is_grouped = true WHERE id IN (
      SELECT id FROM sweep_batches WHERE ${isUngrouped(orgId, since)} AND agent_id = ${agentId}::uuid LIMIT 5
    ) RETURNING id`;
  if (ids.length === 0) return false;
  const batchIds = sql`ARRAY(SELECT id FROM ingest_batches WHERE sweep_batch_id = ANY(${ids}::uuid[]))`;
  await execute(tx)`${openConversationsOf(sql`x.ingest_batch_id = ANY(${batchIds})`)}`;
  return true;
}
