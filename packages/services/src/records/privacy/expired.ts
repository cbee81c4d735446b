import { DAY_MS } from "@crivo/core/time/durations";
import type { Prisma } from "#generated/client";

export function cutoffOf(retentionDays: number, now: Date): Date {
  return new Date(now.getTime() - retentionDays * DAY_MS);
}

/** By when they were received: a sender's own dates may be anything. */
export function expiredExecutions(orgId: string, retentionDays: number, now: Date): Prisma.ExecutionWhereInput {
  return { org_id: orgId, erased_at: null, received_at: { lt: cutoffOf(retentionDays, now) } };
}
