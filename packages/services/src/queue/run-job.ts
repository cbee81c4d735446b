import { runAlignment } from "../alignments/run-alignment.ts";
import { sealRecords } from "../audit/seal-records.ts";
import { runBackfill } from "../backfills/run-backfill.ts";
import type { Services } from "../context.ts";
import { forgetOldKeysAcrossOrgs } from "../idempotency/run-once.ts";
import { gradeQueued } from "../judging/grade-queued.ts";
import { judgeQueued } from "../judging/judge-queued.ts";
import { applyPolicies } from "../policies/apply-policies.ts";
import { expireContent, wakeExpiryAcrossOrgs } from "../privacy/expire-content.ts";
import { wakeRolloutsAcrossOrgs } from "../rollouts/wake-rollouts.ts";
import { watchRollout } from "../rollouts/watch-rollout.ts";
import { runStudy } from "../studies/run-study.ts";
import { runSweep } from "../sweeps/run-sweep.ts";
import { startScheduledSweepsAcrossOrgs } from "../sweeps/start-scheduled-sweeps.ts";
import { assembleDueTraces } from "../traces/assemble-traces.ts";
import { recordHeartbeat } from "./heartbeat.ts";
import type { Job } from "./jobs.ts";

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
        .then(() => forgetOldKeysAcrossOrgs(services));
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
