import { wakeSealersAcrossOrgs } from "#evidence/audit-log/seal-records";
import { wakeAssemblersAcrossOrgs } from "#pipeline/traces/assemble-traces";
import { wakeRereadsAcrossOrgs } from "#pipeline/traces/reread-traces";
import type { Services } from "#platform/use-cases/context";
import { wakeJudges } from "#records/evaluations/wake-judges";
import { wakeRolloutsAcrossOrgs } from "#records/releases/wake-rollouts";

/** Queues a job for all work that waits in PostgreSQL, which makes up for any job that was lost. */
export async function recoverWorkAcrossOrgs(services: Services, olderThanMs: number): Promise<void> {
  const { db, queue } = services;
  const before = { lte: new Date(services.now().getTime() - olderThanMs) };

  const sweeps = await db.sweep.findMany({
    where: { sampled_at: null, error: null, started_at: before },
    select: { id: true },
  });
  // The delay merges the jobs of workers that recover together.
  for (const { id } of sweeps) await queue.add({ name: "sweep", sweep_id: id }, 1);

  const backfills = await db.backfill.findMany({ where: { sampled_at: null, created_at: before } });
  for (const { id } of backfills) await queue.add({ name: "backfill", backfill_id: id }, 1);

  const alignments = await db.alignment.findMany({
    where: { finished_at: null, created_at: before },
    select: { id: true },
  });
  for (const { id } of alignments) await queue.add({ name: "align", alignment_id: id }, 1);

  const organizations = await db.organization.findMany({
    where: {
      evaluators: {
        some: {
          OR: [{ applications: { some: { finished_at: null, created_at: before } } }, { bound_checks: { some: {} } }],
        },
      },
    },
    select: { id: true },
  });
  for (const { id } of organizations) await queue.add({ name: "apply-policies", org_id: id }, 1);

  const studies = await db.memoryStudy.findMany({ where: { finished_at: null, created_at: before } });
  for (const { id } of studies) await queue.add({ name: "study", study_id: id }, 1);

  await wakeAssemblersAcrossOrgs(services);
  await wakeRereadsAcrossOrgs(services);
  await wakeJudges(services);
  await wakeSealersAcrossOrgs(services);
  await wakeRolloutsAcrossOrgs(services);
}
