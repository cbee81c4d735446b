import type { Context } from "#platform/use-cases/context";
import { registerVersions } from "#records/agents/register-versions";

/** An agent whose first traces came a moment ago has no execution yet, and a sweep must still cover it. */
export async function registerIfTraced({ db, orgId }: Context, agent: string): Promise<void> {
  if (await db.agent.count({ where: { org_id: orgId, name: agent } })) return;
  const waiting = await db.trace.findFirst({
    where: { org_id: orgId, due_at: { not: null }, is_run: true, agents: { has: agent } },
  });
  if (waiting) await registerVersions(db, orgId, [{ agent }]);
}
