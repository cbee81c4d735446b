import { CHOSEN_PATHS } from "@crivo/core/evaluations/evaluation";
import { type Execution, otlpSummarySchema } from "@crivo/core/executions/execution";
import { canonicalJson } from "@crivo/core/values/json";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { shareGovernance } from "#platform/database/locks";
import { queryRows, type Sql, sql } from "#platform/database/sql";
import { PICKED_COLUMNS, pickedRow } from "#records/evaluations/queue-picked";
import { queueRetries } from "#records/evaluations/retry-evaluations";
import { readPayloads } from "#records/executions/read-payloads";
import { GOLD_LABELS, WAITING_LABELS } from "#records/labels/gold-labels";
import { findChangedSteps } from "#records/subjects/changed-steps";
import { conversationsHolding } from "#records/subjects/conversations";

/** The execution that a trace has when it is read again. */
export type Earlier = {
  id: bigint;
  execution: Execution;
  /** The version that held its environment when it came, if it named none. */
  inferredVersionId: string | null;
  /** Itself, one of its steps or its conversation. */
  isLabelled: boolean;
  hasOtherSteps: boolean;
  /** An upgrade asked, and not a person: it may spend judgments only on a "no tool calls" that was wrong. */
  isOnlyForCalls: boolean;
};

const earlierRow = z.object({
  id: z.bigint(),
  external_id: z.string(),
  inferredVersionId: z.string().nullable(),
  isLabelled: z.boolean(),
});

/** By trace id. The caller holds the traces' rows. */
export async function loadEarlier(
  tx: Transaction,
  orgId: string,
  traceIds: string[],
  isOnlyForCalls: boolean,
): Promise<Map<string, Earlier>> {
  if (traceIds.length === 0) return new Map();
  const rows = await queryRows(tx, earlierRow)`
    SELECT id, external_id, CASE WHEN version_inferred THEN agent_version_id END AS "inferredVersionId",
           ${!isOnlyForCalls}::boolean AND EXISTS (
             SELECT FROM executions own WHERE id = ANY(${madeOf(sql`run.id`)}) AND NOT superseded
               AND (EXISTS (SELECT FROM ${GOLD_LABELS} gold WHERE execution_id = own.id)
                 OR EXISTS (SELECT FROM ${WAITING_LABELS} waiting WHERE execution_id = own.id))) AS "isLabelled"
    FROM executions run WHERE org_id = ${orgId}::uuid AND external_id = ANY(${traceIds}::text[]) AND unit = 'execution' AND NOT superseded`;
  const ids = rows.map(({ id }) => id);
  const payloads = await readPayloads(tx, orgId, ids);
  const changed = await findChangedSteps(tx, orgId, isOnlyForCalls ? [] : ids);
  return new Map(
    rows.flatMap(({ external_id, ...row }) => {
      const execution = payloads.get(row.id);
      const hasOtherSteps = changed.has(row.id);
      return execution ? [[external_id, { ...row, execution, isOnlyForCalls, hasOtherSteps }] as const] : [];
    }),
  );
}

/** The rows of `executions` that hold a run: its own, its steps' and its conversation's. */
function madeOf(runId: Sql): Sql {
  return sql`ARRAY(${runAndSteps(runId)} UNION ${conversationsHolding(sql`ARRAY[${runId}]`)})`;
}

function runAndSteps(runId: Sql): Sql {
  return sql`
    SELECT piece.id FROM executions x JOIN executions piece USING (org_id, external_id, revision)
    WHERE x.id = ${runId} AND piece.unit <> 'conversation'`;
}

export function readsTheSame({ execution, isOnlyForCalls, hasOtherSteps }: Earlier, fresh: Execution): boolean {
  if (isOnlyForCalls) return fresh.tool_calls?.length === 0 && !fresh.trajectory_gaps;
  return !hasOtherSteps && withoutIncidentals(execution) === withoutIncidentals(fresh);
}

/** Neither a sender's name nor today's prices are worth a judgment. */
function withoutIncidentals({ cost_usd: _, usage, otlp, ...rest }: Execution): string {
  const gaps = otlpSummarySchema.safeParse(otlp).data?.gaps;
  return canonicalJson({ ...rest, gaps, usage: usage && { ...usage, free: undefined } });
}

/** Whether it holds nothing that a judge or a rule could find fault with. */
export function isEmpty({ output, tool_calls, errors, outcome }: Execution): boolean {
  return output == null && !tool_calls?.length && !errors?.length && outcome === "unknown";
}

/** An old run was not made by whichever version holds its environment today. */
export function versionOfOldRun(earlier: Earlier | undefined, { agent, environment }: Execution): string | null {
  const isSame = earlier?.execution.agent === agent && earlier.execution.environment === environment;
  return isSame ? earlier.inferredVersionId : null;
}

/**
 * Has each active evaluator that had chosen one of these superseded runs, or a step of one, judge its new revision, which today's sampling
 * might pass over. Those that it does choose join the sample, and are judged once. The caller holds `lockSweeps`.
 */
export async function judgeSuccessors(tx: Transaction, orgId: string, earlierIds: bigint[], now: Date): Promise<void> {
  if (earlierIds.length === 0) return;
  await shareGovernance(tx, orgId);
  const chosen = sql`
    SELECT DISTINCT run_id AS execution_id, evaluator_id FROM unnest(${earlierIds}::bigint[]) run_id, evaluations
    WHERE execution_id = ANY(ARRAY(${runAndSteps(sql`run_id`)})) AND entry_path = ANY(${CHOSEN_PATHS}::text[]) AND baseline_execution_id IS NULL`;
  const runs = await queryRows(tx, pickedRow.extend({ evaluator_id: z.string() }))`
    SELECT ${PICKED_COLUMNS}, evaluator_id FROM (${chosen}) chosen
    JOIN evaluators evaluator ON evaluator.id = evaluator_id AND paused_at IS NULL AND retired_at IS NULL
    JOIN executions earlier ON earlier.id = chosen.execution_id
    JOIN executions x ON (x.org_id, x.external_id, x.revision, x.part, x.agent_id)
                       = (earlier.org_id, earlier.external_id, earlier.revision + 1, '', earlier.agent_id)
    ORDER BY x.id`;
  await queueRetries(tx, runs, now);
}
