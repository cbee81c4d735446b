import type { Services } from "../context.ts";
import type { Transaction } from "../database/connect.ts";
import { lockSweeps, shareGovernance } from "../database/locks.ts";
import { queueEvaluations } from "../evaluations/queue-evaluations.ts";
import { samplingOf } from "../evaluators/stored-evaluator.ts";
import { wakeJudges } from "../judging/wake-judges.ts";
import { applyPolicies } from "../policies/apply-policies.ts";
import { recordTraffic } from "../series/record-traffic.ts";
import { sampleExecutions } from "../sweeps/sample-executions.ts";
import { idsOf, inIntakes, loadNextIntakes } from "./undecided-intakes.ts";

/** Each step commits with its place, so a backfill that runs twice or dies halfway decides nothing twice. */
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
    const error = "A step failed on an internal error, which the worker's log names. The worker keeps trying.";
    await db.backfill.updateMany({ where: { id, sampled_at: null }, data: { error } });
  }
}

/** False when nothing was left to decide. */
async function takeBackfillStep(tx: Transaction, orgId: string, id: string, now: Date): Promise<boolean> {
  await lockSweeps(tx, orgId);
  await shareGovernance(tx, orgId);
  const backfill = await tx.backfill.findUnique({ where: { id, sampled_at: null } });
  if (!backfill) return false;
  const intakes = await loadNextIntakes(tx, backfill, backfill.cursor);
  if (intakes.length === 0) {
    await tx.backfill.update({ where: { id }, data: { sampled_at: now, error: null } });
    return false;
  }

  const { evaluator, ...version } = await tx.evaluatorVersion.findUniqueOrThrow({
    where: { id: backfill.evaluator_version_id },
    include: { evaluator: true },
  });
  const samplingRevisionId = backfill.sampling_revision_id;
  const settings = samplingOf(await tx.samplingRevision.findUnique({ where: { id: samplingRevisionId } }));
  if (!settings) throw new Error(`backfill ${id} has no sampling settings`);

  let selected = 0;
  for (const [agentId, ofAgent] of Map.groupBy(intakes, ({ agent_id }) => agent_id)) {
    const agent = await tx.agent.findUniqueOrThrow({ where: { id: agentId } });
    const assignment = { agent, evaluator, version, samplingRevisionId };
    const sample = await sampleExecutions(tx, settings, agent.name, inIntakes(ofAgent));
    selected += await queueEvaluations(tx, assignment, sample, now);
    await recordTraffic(tx, assignment, settings, idsOf(ofAgent));
  }
  await tx.$executeRaw`
    INSERT INTO backfilled_intakes (evaluator_version_id, intake_id, backfill_id)
    SELECT ${version.id}::uuid, unnest(${idsOf(intakes)}), ${id}::uuid`;
  const decided = intakes.reduce((sum, { executions }) => sum + executions, 0);
  await tx.backfill.update({
    where: { id },
    data: {
      cursor: intakes.at(-1)?.id,
      decided: { increment: decided },
      selected: { increment: selected },
      error: null,
    },
  });
  return true;
}
