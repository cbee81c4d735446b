import type { Services } from "../context.ts";
import { allOf, sql } from "../database/sql.ts";

/** Queues a job for each provider that has evaluations waiting: in one organization, or in all. */
export async function wakeJudges({ db, queue }: Services, orgId?: string): Promise<void> {
  const providers = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM providers provider
    WHERE ${allOf(orgId && sql`org_id = ${orgId}::uuid`)}
      AND (SELECT true FROM evaluations WHERE status = 'queued' AND provider_id = provider.id LIMIT 1)`;
  for (const { id } of providers) await queue.add({ name: "judge", provider_id: id });
}
