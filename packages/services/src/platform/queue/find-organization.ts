import type { Database } from "#platform/database/connect";
import type { Job } from "./jobs.ts";

/** The organization that a job belongs to. Null for the install's own jobs, and for one that names no record. */
export async function findOrganizationOf(db: Database, job: Job): Promise<string | null> {
  return (await findSubject(db, job))?.org_id ?? null;
}

// Not `findUnique`: Prisma would batch several organizations' look-ups, and then their jobs' first reads too.
async function findSubject(db: Database, job: Job): Promise<{ org_id: string } | null> {
  const byId = (id: string) => ({ where: { id }, select: { org_id: true } }) as const;
  switch (job.name) {
    case "tick":
    case "heartbeat":
      return null;
    case "sweep":
      return db.sweep.findFirst(byId(job.sweep_id));
    case "backfill":
      return db.backfill.findFirst(byId(job.backfill_id));
    case "align":
      return db.alignment.findFirst(byId(job.alignment_id));
    case "judge":
      return db.provider.findFirst(byId(job.provider_id));
    case "study":
      return db.memoryStudy.findFirst(byId(job.study_id));
    case "rollout":
      return db.rollout.findFirst(byId(job.rollout_id));
    default:
      return job;
  }
}
