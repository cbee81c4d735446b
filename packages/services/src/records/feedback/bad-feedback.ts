import { populationOf } from "@crivo/core/evaluators/unit";
import { BAD_FEEDBACK } from "@crivo/core/signals/signal";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, sql } from "#platform/database/sql";
import { queueEvaluations } from "#records/evaluations/queue-evaluations";
import { samplingOf } from "#records/evaluators/stored-evaluator";
import { findBadlyRated } from "#records/sampling/badly-rated";
import { IS_UNEXPIRED } from "#records/sampling/undecided-batches";
import { conversationsHolding } from "#records/subjects/conversations";

/**
 * Gives these subjects of feedback, where it is bad, to the evaluators that take that signal, and answers how many were
 * new to them. A paused one's work waits. The caller keeps the agents' sweeps out.
 */
export async function takeBadFeedback(
  tx: Transaction,
  orgId: string,
  subjectIds: string[],
  now: Date,
): Promise<number> {
  const takers = await tx.evaluator.findMany({
    where: {
      org_id: orgId,
      retired_at: null,
      sampling_revision: { settings: { path: ["signals"], array_contains: [BAD_FEEDBACK] } },
    },
    include: { current_version: true, sampling_revision: true },
    orderBy: { id: "asc" },
  });
  if (takers.length === 0) return 0;
  // Feedback on a conversation stands on its last turn too.
  const runs = await queryRows(tx, z.object({ id: z.string(), agent_id: z.string() }))`
    SELECT id::text, agent_id FROM executions WHERE org_id = ${orgId}::uuid AND unit = 'execution' AND NOT superseded
      AND external_id = ANY(ARRAY(SELECT external_id FROM executions WHERE id = ANY(${subjectIds}::bigint[])))`;

  let queued = 0;
  for (const [agentId, own] of Map.groupBy(runs, ({ agent_id }) => agent_id)) {
    const agent = await tx.agent.findUniqueOrThrow({ where: { id: agentId } });
    const runIds = sql`${own.map(({ id }) => id)}::bigint[]`;
    for (const { current_version: version, sampling_revision: revision, ...evaluator } of takers) {
      const settings = samplingOf(revision);
      if (!version || !settings) continue;
      const ids =
        populationOf(evaluator.unit) === "conversation" ? sql`ARRAY(${conversationsHolding(runIds)})` : runIds;
      const bad = await findBadlyRated(
        tx,
        settings,
        agent.name,
        sql`x.id = ANY(${ids}) AND NOT x.superseded AND ${IS_UNEXPIRED}`,
      );
      queued += await queueEvaluations(
        tx,
        { agent, evaluator, version, samplingRevisionId: evaluator.sampling_revision_id },
        bad,
        now,
      );
    }
  }
  return queued;
}
