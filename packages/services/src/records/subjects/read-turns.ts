import type { Execution } from "@crivo/core/executions/execution";
import { joinTurns, orderTurns } from "@crivo/core/executions/join-turns";
import { sum } from "@crivo/core/statistics/sum";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";
import { readPayloads } from "#records/executions/read-payloads";
import { MAX_TURNS, MAX_TURNS_BYTES, TURNS } from "./conversations.ts";
import { bytesOf } from "./read-in-parts.ts";

export type ConversationKey = { agent_id: string; conversation_key: string; is_shadow: boolean };

/** A table `x` of one conversation's turns as they stand, whether or not a revision holds them. */
export function turnsOf(orgId: string, { agent_id, conversation_key, is_shadow }: ConversationKey): Sql {
  return sql`(
    SELECT ${orgId}::uuid AS org_id, ${agent_id}::uuid AS agent_id, ${conversation_key}::text AS conversation_key,
           ${is_shadow}::boolean AS is_shadow
  ) c, LATERAL ${TURNS} x`;
}

export const isTooLarge = (turns: { bytes: number }[]): boolean =>
  turns.length > MAX_TURNS || sum(turns.map(({ bytes }) => bytes)) > MAX_TURNS_BYTES;

/** The conversation as an evaluator would get it if it ended now, or why it would get none. Nothing is stored. */
export async function joinConversation(
  db: Transaction,
  orgId: string,
  key: ConversationKey,
): Promise<Execution | "erased" | "too_large"> {
  const turns = await queryRows(db, z.object({ id: z.bigint(), bytes: z.number() }))`
    SELECT x.id, ${bytesOf(sql`ARRAY[x.id]`)} AS bytes FROM ${turnsOf(orgId, key)}
    WHERE x.erasure_cause IS DISTINCT FROM 'retention' ORDER BY x.id`;
  if (isTooLarge(turns)) return "too_large";
  const ids = turns.map(({ id }) => id);
  const payloads = await readPayloads(db, orgId, ids);
  if (ids.length === 0 || payloads.size < ids.length) return "erased";
  return joinTurns(orderTurns(ids.flatMap((id) => payloads.get(id) ?? [])));
}
