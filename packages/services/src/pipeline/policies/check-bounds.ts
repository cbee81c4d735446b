import { firstWholeHour } from "@crivo/core/risk/choose-sample";
import type { BoundCheck } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { lockAgents, shareGovernance } from "#platform/database/locks";
import { queryRows, rowsOf, sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { evidenceSince, loadEnvironments } from "#records/environments/read-environments";
import { finishedRow } from "#records/evaluations/finished-evaluation";
import { loadApprovedVersions } from "#records/evaluators/approved-versions";
import { loadPolicies } from "#records/evaluators/stored-policies";
import { findCutoff, type Tested, testBounds } from "./enforce-risks.ts";
import { recordShareBreaches } from "./record-breaches.ts";

/** Of each agent, those with the newest traffic. The gate tests any other when it is asked. */
const MOST_VERSIONS = 50;

/** Serves the bound checks that wait, testing each version once for all of them. One that stops halfway starts again. */
export async function checkBounds({ db, now }: Services, orgId: string, signal?: AbortSignal): Promise<void> {
  const checks = await db.boundCheck.findMany({ where: { evaluator: { org_id: orgId } }, take: 10_000 });
  if (checks.length === 0) return;
  for (const tested of await findVersions(db, orgId, checks, now())) {
    if (signal?.aborted) return;
    await db.$transaction((tx) => checkVersion(tx, orgId, tested, now()));
  }
  await db.boundCheck.deleteMany({ where: { id: { in: checks.map(({ id }) => id) } } });
}

async function findVersions(db: Transaction, orgId: string, checks: BoundCheck[], now: Date): Promise<Tested[]> {
  const environments = await loadEnvironments(db, orgId);
  const since = Math.min(+now, ...environments.map(({ settings }) => +evidenceSince(settings, now)));
  const scopes = checks.map(({ id: _, ...scope }) => scope);
  const asked = rowsOf(scopes, sql`asked`, sql`evaluator_id uuid, agent_id uuid, agent_version_id uuid`);
  return queryRows(db, finishedRow.omit({ id: true, environment: true }))`
    SELECT * FROM (
      SELECT agent.name AS agent, x.agent_id, x.agent_version_id, x.evaluator_id, evaluator.current_version_id AS evaluator_version_id,
             row_number() OVER (PARTITION BY x.agent_id, x.evaluator_id ORDER BY max(x.hour) DESC, x.agent_version_id DESC) AS place
      FROM (SELECT DISTINCT * FROM ${asked}) asked JOIN evaluators evaluator ON evaluator.id = asked.evaluator_id
      JOIN agents agent ON agent.org_id = evaluator.org_id AND agent.id = coalesce(asked.agent_id, agent.id)
      JOIN traffic_counts x ON x.agent_id = agent.id AND x.evaluator_id = evaluator.id AND x.hour >= ${new Date(firstWholeHour(since))}::timestamptz
      WHERE evaluator.current_version_id IS NOT NULL AND (asked.agent_version_id IS NULL OR asked.agent_version_id = x.agent_version_id)
      GROUP BY 1, 2, 3, 4, 5
    ) version WHERE place <= ${MOST_VERSIONS} ORDER BY place`;
}

async function checkVersion(tx: Transaction, orgId: string, tested: Tested, now: Date): Promise<void> {
  await shareGovernance(tx, orgId);
  const versions = await loadApprovedVersions(tx, tested.evaluator_id);
  const policies = (await loadPolicies(tx, [tested.evaluator_id])).filter(
    ({ rule }) => rule.risk && (rule.agent ?? tested.agent) === tested.agent,
  );
  // A version that has become current meanwhile asked for a check of its own.
  if (policies.length === 0 || versions[0]?.id !== tested.evaluator_version_id) return;
  await lockAgents(tx, [tested.agent_id]);
  const cutoff = await findCutoff(tx, orgId, tested);
  await recordShareBreaches(
    tx,
    orgId,
    await testBounds(tx, orgId, { ...tested, cutoff }, policies, versions, now),
    now,
  );
}
