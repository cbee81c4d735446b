import { sealRecords } from "#evidence/audit-log/seal-records";
import { expireContent, wakeExpiryAcrossOrgs } from "#evidence/erasure/expire-content";
import { runBackfill } from "#pipeline/backfills/run-backfill";
import { gradeQueued } from "#pipeline/judging/grade-queued";
import { judgeQueued } from "#pipeline/judging/judge-queued";
import { applyPolicies } from "#pipeline/policies/apply-policies";
import { recordHeartbeat } from "#pipeline/sweeps/heartbeat";
import { startScheduledSweepsAcrossOrgs } from "#pipeline/sweeps/start-scheduled-sweeps";
import { assembleDueTraces } from "#pipeline/traces/assemble-traces";
import { rereadTraces } from "#pipeline/traces/reread-traces";
import { forgetOldKeysAcrossOrgs } from "#platform/idempotency/run-once";
import type { Job } from "#platform/queue/jobs";
import type { Services } from "#platform/use-cases/context";
import { runAlignment } from "#quality/memory/run-alignment";
import { runStudy } from "#quality/memory/run-study";
import { wakeRolloutsAcrossOrgs } from "#records/releases/wake-rollouts";
import { forgetOldCountsAcrossOrgs } from "#records/traces/sender-counts";
import { watchRollout } from "#release/rollouts/advance-rollout";
import { runSweep } from "./run-sweep.ts";

/** The jobs that can give a rollout new scores or alerts. */
const BRINGS_EVIDENCE: Job["name"][] = ["sweep", "judge", "grade", "apply-policies"];

/** `stopping` asks the job to end at its next safe point; what it leaves is recovered. */
export async function runJob(services: Services, job: Job, stopping: AbortSignal): Promise<void> {
  await dispatch(services, job, stopping);
  if (BRINGS_EVIDENCE.includes(job.name)) await wakeRolloutsAcrossOrgs(services);
}

function dispatch(services: Services, job: Job, stopping: AbortSignal): Promise<void> {
  switch (job.name) {
    case "tick":
      return startScheduledSweepsAcrossOrgs(services)
        .then(() => wakeExpiryAcrossOrgs(services))
        .then(() => forgetOldKeysAcrossOrgs(services))
        .then(() => forgetOldCountsAcrossOrgs(services));
    case "heartbeat":
      return recordHeartbeat(services);
    case "sweep":
      return runSweep(services, job.sweep_id, stopping);
    case "backfill":
      return runBackfill(services, job.backfill_id, stopping);
    case "align":
      return runAlignment(services, job.alignment_id, stopping);
    case "judge":
      return judgeQueued(services, job.provider_id, stopping);
    case "assemble-traces":
      return assembleDueTraces(services, job.org_id, stopping);
    case "reread-traces":
      return rereadTraces(services, job.org_id, stopping);
    case "grade":
      return gradeQueued(services, job.org_id, stopping);
    case "seal":
      return sealRecords(services, job.org_id, stopping);
    case "expire":
      return expireContent(services, job.org_id, stopping);
    case "study":
      return runStudy(services, job.study_id, stopping);
    case "rollout":
      return watchRollout(services, job.rollout_id);
    case "apply-policies":
      return applyPolicies(services, job.org_id, stopping);
  }
}
