import { z } from "zod";
import { allOf, queryColumn, sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { versionsThatCan } from "#records/evaluators/able-versions";

/** Queues a job for each provider, and each organization's rules, with work waiting: in one organization, or in all. */
export async function wakeJudges({ db, queue }: Services, orgId?: string): Promise<void> {
  const providers = await queryColumn(db, z.string())`
    SELECT id FROM providers provider
    WHERE ${allOf(orgId && sql`org_id = ${orgId}::uuid`)}
      AND ((SELECT true FROM evaluations WHERE status = 'queued' AND provider_id = provider.id LIMIT 1)
        OR (SELECT true FROM trials WHERE status = 'queued' AND provider_id = provider.id LIMIT 1))`;
  for (const id of providers) await queue.add({ name: "judge", provider_id: id });

  const organizations = await queryColumn(db, z.string())`
    SELECT DISTINCT org_id FROM evaluations
    WHERE status = 'queued' AND provider_id IS NULL AND evaluator_version_id = ANY(${versionsThatCan("applyRules", orgId)})`;
  for (const org_id of organizations) await queue.add({ name: "grade", org_id });
}
