import type { Services } from "#platform/use-cases/context";

/** Whether work can be taken. The queue is not asked: work is stored first, and survives without it. */
export async function isHealthy({ db, log }: Services): Promise<boolean> {
  try {
    await db.organization.findFirst({ select: { id: true } });
    return true;
  } catch (error) {
    log.warn({ err: error }, "the health check could not read the database");
    return false;
  }
}
