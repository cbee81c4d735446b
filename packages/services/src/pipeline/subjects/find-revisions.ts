import { idleSecondsOf } from "@crivo/core/evaluators/unit";
import { type Checked, refuse } from "@crivo/core/values/issues";
import { z } from "zod";
import { idleSecondsFor, loadReaders } from "#pipeline/conversations/assemble-conversations";
import { closeConversations, conversationPartOf } from "#pipeline/conversations/close-conversations";
import type { Transaction } from "#platform/database/connect";
import { execute, queryRows, rowsOf, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { openConversationsOf } from "#records/subjects/conversations";
import { writeConversations } from "#records/subjects/write-conversations";
import type { Run } from "./find-runs.ts";
import type { Scorer, Subject } from "./subject.ts";

const revisionRow = z.object({
  part: z.string(),
  id: z.bigint(),
  external_id: z.string(),
  agent_id: z.string(),
  is_erased: z.boolean(),
  turns: z.int(),
});

/**
 * Brings these runs' conversations up to date, as a sweep would, and gives the revision of each. One that is still open
 * has none that could count for long. The caller holds `lockSweepsOfAgent` and `shareGovernance`.
 */
export async function findRevisions(
  tx: Transaction,
  { orgId, now }: Context,
  wanted: { run: Run; scorer: Scorer }[],
): Promise<(run: Run, turnsSeen?: number) => Checked<Subject[]>> {
  const revisions = new Map<string, z.output<typeof revisionRow>>();
  const waits = new Map<string, number>();
  const readers = wanted.length > 0 ? await loadReaders(tx, orgId) : [];
  for (const [agentId, own] of Map.groupBy(wanted, ({ run }) => run.agent_id)) {
    const runs = own.map(({ run }) => run);
    const definitions = [...new Set(own.flatMap(({ scorer }) => scorer.versions))].map(({ definition }) => definition);
    const seconds = idleSecondsFor(readers, runs[0]?.agent ?? "") ?? Math.max(...definitions.map(idleSecondsOf));
    waits.set(agentId, seconds);
    const keys = runs.map(({ conversation_key }) => conversation_key);
    const closing = { orgId, agentId, sweepId: null, idleBefore: new Date(+now() - seconds * 1000), keys };
    await execute(tx)`${openConversationsOf(sql`x.id = ANY(${runs.map(({ id }) => id)}::bigint[])`)}`;
    while (await closeConversations(tx, closing));

    const given = runs.map((run) => ({ key: run.conversation_key, is_shadow: run.is_shadow, part: partOf(run) }));
    const rows = await queryRows(tx, revisionRow)`
      SELECT x.part, x.id, x.external_id, x.agent_id, x.erased_at IS NOT NULL AS is_erased, cardinality(x.source_ids) AS turns
      FROM ${rowsOf(given, sql`given`, sql`key text, is_shadow boolean, part text`)}
      JOIN executions x ON x.org_id = ${orgId}::uuid AND x.conversation_key = given.key AND x.part = given.part AND NOT x.superseded
      WHERE NOT EXISTS (
        SELECT FROM open_conversations c WHERE (c.agent_id, c.conversation_key, c.is_shadow) = (x.agent_id, given.key, given.is_shadow))`;
    for (const row of rows) revisions.set(row.part, row);
    await writeConversations(
      tx,
      orgId,
      rows.map(({ id }) => String(id)),
    );
  }

  return (run, turnsSeen) => {
    const found = revisions.get(partOf(run));
    if (!found) return refuse("conversation_id", "issue.conversation_open", { seconds: waits.get(run.agent_id) ?? 0 });
    if ((turnsSeen ?? found.turns) !== found.turns) return refuse("turns", "issue.other_turns", { turns: found.turns });
    return { ok: true, value: [{ ...found, experiment_id: null }] };
  };
}

const partOf = (run: Run): string => conversationPartOf(run.agent_id, run);
