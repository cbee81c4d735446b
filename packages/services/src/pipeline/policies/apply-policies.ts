import { scoresSchema } from "@crivo/core/evaluators/measure";
import type { PolicyApplication } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { lockSweeps, shareGovernance } from "#platform/database/locks";
import { allOf, queryRows, sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { isEvidenceSomewhere, loadEnvironments } from "#records/environments/read-environments";
import { FINISHED_COLUMNS, type FinishedEvaluation, finishedRow } from "#records/evaluations/finished-evaluation";
import { IS_LIVE } from "#records/evaluations/traffic";
import { loadApprovedVersions } from "#records/evaluators/approved-versions";
import { loadPolicies } from "#records/evaluators/stored-policies";
import { TESTED_SCORES } from "#records/labels/label-scores";
import { applyLabels } from "./apply-labels.ts";
import { checkBounds } from "./check-bounds.ts";
import { enforcePolicies } from "./enforce-policies.ts";

const STEP_SIZE = 2000;

/** Sorts before every evaluation's id. */
const FIRST_ID = "00000000-0000-0000-0000-000000000000";

/** Tests earlier scores against a new or changed policy. Works in steps, each committed with its cursor. Then tests the bounds that may have moved. */
export async function applyPolicies(services: Services, orgId: string, signal?: AbortSignal): Promise<void> {
  let hasMore = true;
  while (hasMore && !signal?.aborted)
    hasMore = await services.db.$transaction((tx) => applyOneStep(tx, orgId, services.now()));
  await checkBounds(services, orgId, signal);
}

async function applyOneStep(tx: Transaction, orgId: string, now: Date): Promise<boolean> {
  await lockSweeps(tx, orgId);
  await shareGovernance(tx, orgId);
  const application = await tx.policyApplication.findFirst({
    where: { finished_at: null, evaluator: { org_id: orgId } },
  });
  if (!application) return false;

  const { id, evaluator_id, cursor } = application;
  if (cursor === null) {
    // The later steps test these labels, and the gate waits for them.
    const executionIds = sql`ARRAY(SELECT execution_id FROM labels WHERE evaluator_id = ${evaluator_id}::uuid AND decides)`;
    await applyLabels(tx, orgId, { evaluatorIds: [evaluator_id], executionIds }, now);
    await tx.policyApplication.update({ where: { id }, data: { cursor: FIRST_ID } });
    return true;
  }
  const tested = await loadEarlierScores(tx, orgId, application, now);
  await enforcePolicies(tx, orgId, tested, now, { actions: ["block"], bounds: "never" });
  await tx.policyApplication.update({
    where: { id },
    data: { cursor: tested.at(-1)?.id, finished_at: tested.length < STEP_SIZE ? now : null },
  });
  return true;
}

/** Of every version that has been current and by every path, since any of those scores can account for a run. */
async function loadEarlierScores(
  tx: Transaction,
  orgId: string,
  { evaluator_id, cursor }: PolicyApplication,
  now: Date,
): Promise<FinishedEvaluation[]> {
  const policies = await loadPolicies(tx, [evaluator_id]);
  if (!policies.some(({ rule }) => rule.action === "block")) return [];
  const versions = await loadApprovedVersions(tx, evaluator_id);
  const evaluations = await queryRows(tx, finishedRow.extend({ scores: scoresSchema }))`
    SELECT ${FINISHED_COLUMNS}, ${TESTED_SCORES} AS scores FROM evaluations e
    WHERE e.evaluator_id = ${evaluator_id}::uuid AND e.id > ${cursor}::uuid AND ${allOf(
      sql`e.evaluator_version_id = ANY(${versions.map(({ id }) => id)}::uuid[])`,
      sql`(e.status = 'scored' OR e.label_scores IS NOT NULL) AND ${IS_LIVE}`,
      isEvidenceSomewhere(await loadEnvironments(tx, orgId), now),
    )}
    ORDER BY e.id LIMIT ${STEP_SIZE}`;
  const measuresOf = new Map(versions.map(({ id, measures }) => [id, measures]));
  return evaluations.map((one) => ({ ...one, measures: measuresOf.get(one.evaluator_version_id) ?? [] }));
}
