import { pseudonymOf } from "@crivo/core/privacy/pseudonym";
import { type Checked, refuse } from "@crivo/core/values/issues";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { type Condition, queryRows, sql } from "#platform/database/sql";
import { CONVERSATION_KEY, IS_SHADOW } from "#records/subjects/conversations";

/** A run by its id, or any turn of a conversation. */
export type RunName = { execution_id?: string; conversation_id?: string; agent?: string };

const runRow = z.object({
  id: z.bigint(),
  external_id: z.string(),
  agent_id: z.string(),
  agent: z.string(),
  experiment_id: z.string().nullable(),
  is_erased: z.boolean(),
  conversation_key: z.string(),
  is_shadow: z.boolean(),
});
export type Run = z.output<typeof runRow>;

const RUN_COLUMNS = sql`x.id, x.external_id, x.agent_id, (SELECT name FROM agents WHERE id = x.agent_id) AS agent, x.experiment_id,
  x.erased_at IS NOT NULL AS is_erased, ${CONVERSATION_KEY} AS conversation_key, ${IS_SHADOW} AS is_shadow`;

/** Looks up all the names at once, and gives what answers each. `visible` is the caller's `executionsOf`. */
export async function findRuns(
  db: Transaction,
  visible: Condition,
  names: readonly RunName[],
): Promise<(name: RunName) => Checked<Run>> {
  const ids = names.flatMap(({ execution_id }) => execution_id ?? []);
  const keys = names.flatMap((one) =>
    one.execution_id || !one.conversation_id ? [] : pseudonymOf(one.conversation_id),
  );
  const named = await queryRows(db, runRow)`
    SELECT ${RUN_COLUMNS} FROM executions x WHERE x.external_id = ANY(${ids}::text[]) AND ${visible}`;
  // A shadow's conversation has the id of the one that it repeats, so only its own runs can name it.
  const turns = await queryRows(db, runRow)`
    SELECT DISTINCT ON (x.conversation_key, x.agent_id) ${RUN_COLUMNS} FROM executions x
    WHERE x.conversation_key = ANY(${keys}::text[]) AND x.ingest_batch_id IS NOT NULL AND NOT ${IS_SHADOW} AND ${visible}
    ORDER BY x.conversation_key, x.agent_id, x.id DESC`;
  const byId = new Map(named.map((run) => [run.external_id, run]));
  const byKey = Map.groupBy(turns, ({ conversation_key }) => conversation_key);

  return ({ execution_id, conversation_id, agent }) => {
    const key = conversation_id && pseudonymOf(conversation_id);
    if (execution_id) {
      const run = byId.get(execution_id);
      if (!run) return refuse("execution_id", "issue.no_execution", { id: execution_id });
      if (agent && agent !== run.agent)
        return refuse("agent", "issue.run_of_agent", { id: execution_id, agent: run.agent });
      if (key && key !== run.conversation_key)
        return refuse("conversation_id", "issue.not_its_turn", { id: execution_id });
      return { ok: true, value: run };
    }
    if (!key) return refuse("execution_id", "issue.no_subject");
    const found = (byKey.get(key) ?? []).filter((turn) => (agent ?? turn.agent) === turn.agent);
    if (!found[0]) return refuse("conversation_id", "issue.no_conversation", { id: conversation_id });
    if (found[1]) return refuse("agent", "issue.which_agent", { agents: found.map((turn) => turn.agent).sort() });
    return { ok: true, value: found[0] };
  };
}
