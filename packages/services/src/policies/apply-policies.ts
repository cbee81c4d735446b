import { recordBreaches, type ScoredEvaluation } from "../alerts/record-breaches.ts";
import type { Services } from "../context.ts";
import type { Transaction } from "../database/connect.ts";
import { lockAgents, lockSweeps, shareGovernance } from "../database/locks.ts";
import { allOf, sql } from "../database/sql.ts";
import { isEvidenceSomewhere, loadEnvironments } from "../environments/read-environments.ts";
import { IS_TRAFFIC } from "../evaluations/traffic.ts";
import { measuresOfVersion } from "../evaluators/stored-evaluator.ts";
import type { EvaluatorVersion } from "../generated/client.ts";
import { TESTED_SCORES } from "../labels/label-scores.ts";
import { breachesOf, loadPoliciesByVersion } from "./enforce-policies.ts";
import { enforceWindows } from "./enforce-windows.ts";

const STEP_SIZE = 2000;

/** Has these evaluators' existing scores tested against their block policies. The gate stays shut until that is done. */
export async function requestPolicyApplication(tx: Transaction, evaluatorIds: string[]): Promise<void> {
  // One that is under way has tested its first scores against what the policies were, so it starts again.
  await tx.policyApplication.deleteMany({ where: { evaluator_id: { in: evaluatorIds }, finished_at: null } });
  await tx.policyApplication.createMany({ data: evaluatorIds.map((evaluator_id) => ({ evaluator_id })) });
}

/** Bad scores must not pass for being older than the rule. Works in steps, each committed with its place. */
export async function applyPolicies(services: Services, orgId: string, signal?: AbortSignal): Promise<void> {
  let hasMore = true;
  while (hasMore && !signal?.aborted)
    hasMore = await services.db.$transaction((tx) => applyOneStep(tx, orgId, services.now()));
}

async function applyOneStep(tx: Transaction, orgId: string, now: Date): Promise<boolean> {
  await lockSweeps(tx, orgId);
  await shareGovernance(tx, orgId);
  const application = await tx.policyApplication.findFirst({
    where: { finished_at: null, evaluator: { org_id: orgId } },
    include: { evaluator: { include: { current_version: true } } },
  });
  if (!application) return false;

  const version = application.evaluator.current_version;
  const tested = version ? await testEarlierScores(tx, orgId, version, application.cursor, now) : [];
  await tx.policyApplication.update({
    where: { id: application.id },
    data: { cursor: tested.at(-1)?.id, finished_at: tested.length < STEP_SIZE ? now : null },
  });
  return true;
}

async function testEarlierScores(
  tx: Transaction,
  orgId: string,
  version: EvaluatorVersion,
  cursor: string | null,
  now: Date,
): Promise<ScoredEvaluation[]> {
  const policies = (await loadPoliciesByVersion(tx, [version.id])).get(version.id) ?? [];
  const blocking = policies.filter(({ rule }) => rule.enabled && rule.action === "block");
  if (blocking.length === 0) return [];

  const countedSomewhere = isEvidenceSomewhere(await loadEnvironments(tx, orgId), now);
  const evaluations = await tx.$queryRaw<ScoredEvaluation[]>`
    SELECT e.id, e.agent_id, agent.name AS agent, e.agent_version_id, e.environment, e.evaluator_id, ${TESTED_SCORES} AS scores
    FROM evaluations e JOIN agents agent ON agent.id = e.agent_id
    WHERE e.evaluator_id = ${version.evaluator_id}::uuid AND e.evaluator_version_id = ${version.id}::uuid
      AND (e.status = 'scored' OR e.label_scores IS NOT NULL) AND ${IS_TRAFFIC} AND (${countedSomewhere})
      AND ${allOf(cursor && sql`e.id > ${cursor}::uuid`)}
    ORDER BY e.id LIMIT ${STEP_SIZE}`;

  const measures = measuresOfVersion(version);
  const breaches = evaluations.flatMap((evaluation) => breachesOf(evaluation, measures, policies));
  if (blocking.some(({ rule }) => rule.over))
    await lockAgents(
      tx,
      evaluations.map(({ agent_id }) => agent_id),
    );
  await recordBreaches(
    tx,
    orgId,
    breaches.filter(({ action }) => action === "block"),
    now,
  );
  const tested = evaluations.map((evaluation) => ({ ...evaluation, evaluator_version_id: version.id, measures }));
  await enforceWindows(tx, orgId, tested, new Map([[version.id, blocking]]), now);
  return evaluations;
}
