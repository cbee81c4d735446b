import { MAX_EXECUTION_BYTES } from "@crivo/core/executions/execution";
import { joinTurns, orderTurns } from "@crivo/core/executions/join-turns";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, sql } from "#platform/database/sql";
import { MAX_TURNS, MAX_TURNS_BYTES } from "./conversations.ts";
import { bytesOf, readInParts, storeContents } from "./read-in-parts.ts";

const unwrittenRow = z.object({
  id: z.string(),
  external_id: z.string(),
  source_ids: z.array(z.bigint()),
  bytes: z.number(),
});

/**
 * Gives content to those of these rows of `executions` that are conversations and have none yet. Most are never
 * sampled, so it is written only when something needs it. One that is past a limit stays without.
 */
export async function writeConversations(tx: Transaction, orgId: string, ids: string[]): Promise<void> {
  const rows = await queryRows(tx, unwrittenRow)`
    SELECT id::text, external_id, source_ids, ${bytesOf(sql`x.source_ids`)} AS bytes FROM executions x
    WHERE id = ANY(${ids}::bigint[]) AND unit = 'conversation' AND erased_at IS NULL AND cardinality(source_ids) <= ${MAX_TURNS}
      AND (SELECT true FROM execution_payloads WHERE execution_id = x.id) IS NULL`;
  const fitting = rows.filter(({ bytes }) => bytes <= MAX_TURNS_BYTES);
  for await (const [part, payloads] of readInParts(tx, orgId, fitting)) {
    const contents = part.flatMap(({ id, external_id, source_ids }) => {
      const turns = source_ids.flatMap((turn) => payloads.get(turn) ?? []);
      if (turns.length < source_ids.length) return [];
      const content = JSON.stringify({ ...joinTurns(orderTurns(turns)), id: external_id });
      return Buffer.byteLength(content) > MAX_EXECUTION_BYTES ? [] : { id, content };
    });
    await storeContents(tx, contents);
  }
}
