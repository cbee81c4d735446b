import { SYSTEM, signatureOf } from "#platform/use-cases/actor";
import type { Services } from "#platform/use-cases/context";
import { tickOf } from "#records/sampling/schedule";

// A job that fires a moment early, on a worker whose clock is behind, still belongs to the coming tick.
const CLOCK_SKEW_MS = 30_000;

/** A unique index lets each organization have one sweep a tick, however many workers get here. */
export async function startScheduledSweepsAcrossOrgs({ db, now, queue }: Services): Promise<void> {
  const tick = tickOf(new Date(now().getTime() + CLOCK_SKEW_MS));
  const organizations = await db.organization.findMany({ select: { id: true } });
  const sweeps = await db.sweep.createManyAndReturn({
    data: organizations.map(({ id }) => ({ org_id: id, tick, requested_by: signatureOf(SYSTEM) })),
    skipDuplicates: true,
  });
  for (const { id } of sweeps) await queue.add({ name: "sweep", sweep_id: id });
}
