import { isVolunteered } from "@crivo/core/feedback/feedback";
import type { Transaction } from "#platform/database/connect";
import { sql } from "#platform/database/sql";
import { queueEvaluations } from "#records/evaluations/queue-evaluations";
import { definitionOf, samplingOf } from "#records/evaluators/stored-evaluator";
import { recordTraffic } from "#records/sampling/record-traffic";
import { sampleExecutions } from "#records/sampling/sample-executions";

/**
 * Has one evaluator decide one of an agent's sweep batches, under the revision and version now in force. Names the provider that has new work,
 * if any. Undefined when nothing was left to decide.
 */
export async function decideNextBatch(
  tx: Transaction,
  agentId: string,
  now: Date,
): Promise<{ providerId: string | null } | undefined> {
  const turn = await tx.samplingDecision.findFirst({
    where: { decided_at: null, sweep_batch: { agent_id: agentId } },
    include: { sweep_batch: true, evaluator: { include: { current_version: true, sampling_revision: true } } },
  });
  if (!turn) return undefined;

  const { sweep_batch, evaluator } = turn;
  const settings = samplingOf(evaluator.sampling_revision);
  const version = evaluator.current_version;
  const revisionId = evaluator.sampling_revision_id;
  if (!settings || !version || !revisionId)
    throw new Error(`evaluator "${evaluator.name}" is queued without being active`);

  const agent = await tx.agent.findUniqueOrThrow({ where: { id: sweep_batch.agent_id } });
  const batchIds = sql`ARRAY(
    SELECT id FROM ingest_batches WHERE sweep_batch_id = ${sweep_batch.id}::uuid AND received_at >= ${turn.received_from}::timestamptz
      AND NOT EXISTS (SELECT FROM backfilled_batches WHERE evaluator_version_id = ${version.id}::uuid AND ingest_batch_id = id)
  )`;
  // Nobody owes volunteered feedback, so its runs are only counted.
  const sample = isVolunteered(definitionOf(version))
    ? []
    : await sampleExecutions(tx, settings, agent.name, sql`x.ingest_batch_id = ANY(${batchIds})`);
  const assignment = { agent, evaluator, version, samplingRevisionId: revisionId };
  const queued = await queueEvaluations(tx, assignment, sample, now);
  await recordTraffic(tx, { agent, version, batchIds }, { before: [], after: [{ revisionId, settings }] });
  await tx.samplingDecision.update({
    where: { sweep_batch_id_evaluator_id: { sweep_batch_id: sweep_batch.id, evaluator_id: evaluator.id } },
    data: { decided_at: now, sampling_revision_id: revisionId, evaluator_version_id: version.id },
  });
  return { providerId: queued > 0 ? version.provider_id : null };
}
