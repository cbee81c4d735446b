import { SYSTEM } from "#platform/use-cases/actor";
import type { Services } from "#platform/use-cases/context";
import { planOf, withParts } from "#records/releases/stored-rollout";
import { tryToAdvance } from "./advance-rollout.ts";
import { assessRollout } from "./assess-rollout.ts";
import { stopIfRunning } from "./stop-rollout.ts";

/** Checks each rollout once: it stops any that must stop, and advances an automatic one that may. */
export async function watchRollout(services: Services, id: string): Promise<void> {
  const rollout = await services.db.rollout.findUnique({ where: { id, status: "running" }, include: withParts });
  if (!rollout) return;
  const ctx = { ...services, orgId: rollout.org_id, actor: SYSTEM };
  // Most checks change nothing, and so take no lock.
  const { stop, holds, evidence } = await assessRollout(ctx.db, rollout, ctx.now());
  if (stop) await stopIfRunning(ctx, rollout, stop, evidence);
  else if (holds.length === 0 && planOf(rollout).advance === "automatic") await tryToAdvance(ctx, rollout);
}
