import { atRate } from "@crivo/core/sampling/widen";
import { phrase, word } from "@crivo/core/wording/phrase";
import { applyPolicies } from "#pipeline/policies/apply-policies";
import type { Transaction } from "#platform/database/connect";
import { lockSweeps, shareGovernance } from "#platform/database/locks";
import { allOf, execute, sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { queueEvaluations } from "#records/evaluations/queue-evaluations";
import { wakeJudges } from "#records/evaluations/wake-judges";
import { samplingOf } from "#records/evaluators/stored-evaluator";
import { loadDecisions } from "#records/sampling/decisions";
import { recordTraffic } from "#records/sampling/record-traffic";
import { sampleExecutions } from "#records/sampling/sample-executions";
import { IS_UNEXPIRED, idsOf, inBatches, loadNextBatches } from "#records/sampling/undecided-batches";

/** Each step commits with its cursor, so a backfill that runs twice or dies halfway decides nothing twice. */
export async function runBackfill(services: Services, id: string, signal?: AbortSignal): Promise<void> {
  const { db } = services;
  const backfill = await db.backfill.findUnique({ where: { id, sampled_at: null } });
  if (!backfill) return;
  const orgId = backfill.org_id;
  try {
    while (!signal?.aborted && (await db.$transaction((tx) => takeBackfillStep(tx, orgId, id, services.now()))))
      await wakeJudges(services, orgId);
    await applyPolicies(services, orgId, signal);
  } catch (cause) {
    services.log.error({ err: cause, backfill_id: id }, "a backfill's step failed");
    const error = word(phrase("job.backfill"));
    await db.backfill.updateMany({ where: { id, sampled_at: null }, data: { error } });
  }
}

/** False when nothing was left to decide. */
async function takeBackfillStep(tx: Transaction, orgId: string, id: string, now: Date): Promise<boolean> {
  await lockSweeps(tx, orgId);
  await shareGovernance(tx, orgId);
  const backfill = await tx.backfill.findUnique({ where: { id, sampled_at: null } });
  if (!backfill) return false;
  const batches = await loadNextBatches(tx, backfill, backfill.cursor);
  if (batches.length === 0) {
    await tx.backfill.update({ where: { id }, data: { sampled_at: now, error: null } });
    return false;
  }

  const { evaluator, ...version } = await tx.evaluatorVersion.findUniqueOrThrow({
    where: { id: backfill.evaluator_version_id },
    include: { evaluator: true },
  });
  const revisionId = backfill.sampling_revision_id;
  const revision = samplingOf(await tx.samplingRevision.findUnique({ where: { id: revisionId } }));
  if (!revision) throw new Error(`backfill ${id} has no sampling settings`);
  const settings = atRate(revision, backfill.rate);
  // An evaluation that is there already takes the new rate.
  const isWanted = sql`(${IS_UNEXPIRED} OR EXISTS (
    SELECT FROM evaluations WHERE execution_id = x.id AND evaluator_version_id = ${version.id}::uuid
  ))`;
  const earlier = await loadDecisions(tx, idsOf(batches), sql`ARRAY[${version.id}::uuid]`);
  const again = new Set(earlier.flatMap(({ batchIds }) => batchIds));

  let selected = 0;
  for (const [agentId, ofAgent] of Map.groupBy(batches, ({ agent_id }) => agent_id)) {
    const agent = await tx.agent.findUniqueOrThrow({ where: { id: agentId } });
    const sample = await sampleExecutions(tx, settings, agent.name, allOf(inBatches(ofAgent), isWanted));
    selected += await queueEvaluations(tx, { agent, evaluator, version, samplingRevisionId: revisionId }, sample, now);
    const fresh = { batchIds: ofAgent.map(({ id }) => String(id)).filter((id) => !again.has(id)), samplings: [] };
    for (const { batchIds, samplings: before } of [fresh, ...earlier.filter((one) => one.agentId === agentId)]) {
      const counted = { agent, version, batchIds: sql`${batchIds}::bigint[]` };
      await recordTraffic(tx, counted, { before, after: [...before, { revisionId, settings }] });
    }
  }
  await execute(tx)`
    INSERT INTO backfilled_batches (evaluator_version_id, ingest_batch_id, backfill_id, additional)
    SELECT ${version.id}::uuid, ingest_batch_id, ${id}::uuid, ingest_batch_id = ANY(${[...again]}::bigint[])
    FROM unnest(${idsOf(batches)}) ingest_batch_id`;
  const decided = batches.reduce((sum, { executions }) => sum + executions, 0);
  await tx.backfill.update({
    where: { id },
    data: {
      cursor: batches.at(-1)?.id,
      decided: { increment: decided },
      selected: { increment: selected },
      error: null,
    },
  });
  return true;
}
