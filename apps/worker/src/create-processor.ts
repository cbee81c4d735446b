import { runJob } from "@crivo/services/operate/jobs/run-job";
import { onBehalfOf } from "@crivo/services/platform/database/share-connections";
import { findOrganizationOf } from "@crivo/services/platform/queue/find-organization";
import { type Job, jobSchema } from "@crivo/services/platform/queue/jobs";
import { sharePlaces } from "@crivo/services/platform/queue/share-places";
import type { Services } from "@crivo/services/platform/use-cases/context";

/** Runs one queue's jobs, at most `share` at once for an organization. It never rejects. */
export function createProcessor(
  services: Services,
  share: number,
  stopping: AbortSignal,
): (data: unknown) => Promise<void> {
  const { db, log, metrics } = services;
  const takeTurn = sharePlaces(share, stopping);

  function reportFailure(data: unknown, error: unknown): void {
    metrics.jobs.inc({ kind: jobSchema.safeParse(data).data?.name ?? "unknown", result: "failed" });
    log.error({ err: error, job: data }, "a job failed; its work stays in the database and will be queued again");
  }

  async function run(job: Job, orgId: string | null): Promise<void> {
    try {
      await onBehalfOf(orgId, () => runJob(services, job, stopping));
      metrics.jobs.inc({ kind: job.name, result: "done" });
    } catch (error) {
      reportFailure(job, error);
    }
  }

  return async (data) => {
    try {
      const job = jobSchema.parse(data);
      const orgId = await findOrganizationOf(db, job);
      await (orgId ? takeTurn(orgId, JSON.stringify(job), () => run(job, orgId)) : run(job, null));
    } catch (error) {
      reportFailure(data, error);
    }
  };
}
