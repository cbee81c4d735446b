import type { Transaction } from "#platform/database/connect";
import { sql } from "#platform/database/sql";
import { queueEvaluations } from "#records/evaluations/queue-evaluations";
import { samplingOf } from "#records/evaluators/stored-evaluator";
import { recordTraffic } from "#records/sampling/record-traffic";
import { sampleExecutions } from "#records/sampling/sample-executions";

/**
 * Has one evaluator decide one of an agent's lots, under the revision and version now in force. Names the provider that has new work,
 * if any. Undefined when nothing was left to decide.
 */
export async function decideNextLot(
  tx: Transaction,
  agentId: string,
  now: Date,
): Promise<{ providerId: string | null } | undefined> {
  const turn = await tx.lotDecision.findFirst({
    where: { decided_at: null, lot: { agent_id: agentId } },
    include: { lot: true, evaluator: { include: { current_version: true, sampling_revision: true } } },
  });
  if (!turn) return undefined;

  const { lot, evaluator } = turn;
  const settings = samplingOf(evaluator.sampling_revision);
  const version = evaluator.current_version;
  const revisionId = evaluator.sampling_revision_id;
  if (!settings || !version || !revisionId)
    throw new Error(`evaluator "${evaluator.name}" is in line without being active`);

  const agent = await tx.agent.findUniqueOrThrow({ where: { id: lot.agent_id } });
  const intakeIds = sql`ARRAY(
    SELECT id FROM intakes WHERE lot_id = ${lot.id}::uuid AND received_at >= ${turn.received_from}::timestamptz
      AND NOT EXISTS (SELECT FROM backfilled_intakes WHERE evaluator_version_id = ${version.id}::uuid AND intake_id = id)
  )`;
  const sample = await sampleExecutions(tx, settings, agent.name, sql`x.intake_id = ANY(${intakeIds})`);
  const assignment = { agent, evaluator, version, samplingRevisionId: revisionId };
  const queued = await queueEvaluations(tx, assignment, sample, now);
  await recordTraffic(tx, { agent, version, intakeIds }, { before: [], after: [{ revisionId, settings }] });
  await tx.lotDecision.update({
    where: { lot_id_evaluator_id: { lot_id: lot.id, evaluator_id: evaluator.id } },
    data: { decided_at: now, sampling_revision_id: revisionId, evaluator_version_id: version.id },
  });
  return { providerId: queued > 0 ? version.provider_id : null };
}
