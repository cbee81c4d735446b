import type { Prisma } from "#generated/client";
import type { Context, Services } from "#platform/use-cases/context";

async function wake({ db, queue }: Services, where: Prisma.RolloutWhereInput): Promise<void> {
  const running = await db.rollout.findMany({ where: { ...where, status: "running" }, select: { id: true } });
  // The delay merges the jobs that several callers queue together.
  await Promise.all(running.map(({ id }) => queue.add({ name: "rollout", rollout_id: id }, 1)));
}

export function wakeRolloutsAcrossOrgs(services: Services): Promise<void> {
  return wake(services, {});
}

export function wakeRolloutsOf(ctx: Context, agents: string[]): Promise<void> {
  return wake(ctx, { org_id: ctx.orgId, agent: { name: { in: [...new Set(agents)] } } });
}
