import type { Measure } from "@crivo/core/evaluators/measure";
import { type Breach, findBreaches, type NamedPolicy, type ScoredSubject } from "@crivo/core/policies/find-breaches";
import { forEachScore, testsShare } from "@crivo/core/policies/policy";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { lockAgents } from "#platform/database/locks";
import { queryColumn, queryRows, type Sql, sql } from "#platform/database/sql";
import { BREACH_STANDS } from "#records/alerts/standing-breaches";
import { isEvidenceSomewhere, loadEnvironments } from "#records/environments/read-environments";
import { FINISHED_COLUMNS, type FinishedEvaluation, finishedRow } from "#records/evaluations/finished-evaluation";
import { PICKED_COLUMNS, pickedRow, queuePicked } from "#records/evaluations/queue-picked";
import { IS_LIVE } from "#records/evaluations/traffic";
import { loadScales } from "#records/evaluators/stored-evaluator";
import { loadPolicies, requestChecksForLabels } from "#records/evaluators/stored-policies";
import { GOLD_LABELS, WAITING_LABELS } from "#records/labels/gold-labels";
import type { LabelSubject } from "#records/labels/label-draft";
import {
  GIVEN_LABEL,
  type GivenLabel,
  givenLabelRow,
  readLabel,
  refreshLabelScores,
} from "#records/labels/label-scores";
import { enforcePolicies } from "./enforce-policies.ts";
import { type EvaluationBreach, recordBreaches } from "./record-breaches.ts";

type Labelled = { evaluatorIds: string[]; executionIds: Sql };

/** Tests against the policies the labels that have just become gold, and those that have begun to wait for a second person. */
export async function enforceLabels(
  tx: Transaction,
  orgId: string,
  deciding: (LabelSubject & { agent_id: string })[],
  waiting: LabelSubject[],
  now: Date,
): Promise<void> {
  const labelledBy = (labels: LabelSubject[]): Labelled => ({
    evaluatorIds: [...new Set(labels.map((one) => one.evaluator_id))],
    executionIds: sql`${labels.map((one) => one.execution_id)}::bigint[]`,
  });
  const objections = waiting.length === 0 ? [] : await findWaitingBreaches(tx, orgId, labelledBy(waiting), now);
  const finished = await applyLabels(tx, orgId, labelledBy(deciding), now);
  const agentIds = [...finished, ...objections.map(({ evaluation }) => evaluation)].map(({ agent_id }) => agent_id);
  // In one go, since the two steps below would take their agents' locks in no common order.
  if (objections.length > 0) await lockAgents(tx, agentIds);
  // A good label can raise a bound only by what it says of the judge, which is tested afterwards for every version.
  await enforcePolicies(tx, orgId, finished, now, { bounds: "on_breach" });
  await requestChecksForLabels(tx, deciding);
  await recordBreaches(tx, orgId, objections, now);
}

/** A label that still waits for a second person can block, though it replaces no score. */
async function findWaitingBreaches(
  tx: Transaction,
  orgId: string,
  { evaluatorIds, executionIds }: Labelled,
  now: Date,
): Promise<EvaluationBreach[]> {
  const policies = (await loadPolicies(tx, evaluatorIds)).filter(
    ({ rule }) => rule.action === "block" && !testsShare(rule),
  );
  for (const id of new Set(policies.map(({ evaluator_id }) => evaluator_id)))
    await evaluateBadRuns(tx, orgId, id, executionIds, now, WAITING_LABELS);
  const waitingRow = finishedRow.extend({ measure: z.string(), label: givenLabelRow });
  const rows = await queryRows(tx, waitingRow)`
    SELECT ${FINISHED_COLUMNS}, gold.measure, ${GIVEN_LABEL} AS label
    FROM ${WAITING_LABELS} gold JOIN evaluations e ON e.execution_id = gold.execution_id
      AND e.evaluator_version_id = (SELECT current_version_id FROM evaluators WHERE id = gold.evaluator_id)
    WHERE gold.execution_id = ANY(${executionIds}) AND gold.evaluator_id = ANY(${evaluatorIds}::uuid[])
      AND gold.value IS NOT NULL AND ${IS_LIVE}`;
  const scales = await loadScales(tx, [...rows, ...rows.map(({ label }) => label)]);
  const found = rows.flatMap((row) => {
    const own = policies.filter(({ evaluator_id }) => evaluator_id === row.evaluator_id);
    return breachesOf(own, scales, row.evaluator_version_id, row).map((breach) => ({ ...breach, evaluation: row }));
  });
  // Several people may have labelled one run.
  return [...new Map(found.map((one) => [`${one.evaluation.id} ${one.measure}`, one])).values()];
}

function breachesOf(
  policies: readonly NamedPolicy[],
  scales: Map<string, Measure[]>,
  versionId: string,
  { label, ...run }: Omit<ScoredSubject, "scores"> & { measure: string; label: GivenLabel },
): Breach[] {
  const measures = scales.get(versionId) ?? [];
  const measure = measures.find(({ name }) => name === run.measure);
  const scores = { [run.measure]: (measure && readLabel(measure, label, scales)) ?? null };
  return findBreaches(policies, measures, { ...run, scores });
}

/**
 * Puts the gold labels of some runs (`executionIds` is a bigint array) on their evaluations. The caller must put what
 * is returned before the policies in the same transaction.
 */
export async function applyLabels(
  tx: Transaction,
  orgId: string,
  { evaluatorIds, executionIds }: Labelled,
  now: Date,
): Promise<FinishedEvaluation[]> {
  for (const id of evaluatorIds) await evaluateBadRuns(tx, orgId, id, executionIds, now, GOLD_LABELS);
  // Queued ones are locked too, so that a judgment that commits now either sees these labels or is seen here.
  const ids = await queryColumn(tx, z.string())`
    SELECT id FROM evaluations WHERE execution_id = ANY(${executionIds}) AND evaluator_id = ANY(${evaluatorIds}::uuid[])
    ORDER BY id FOR UPDATE`;
  return refreshLabelScores(tx, ids);
}

/** A breach belongs to an evaluation, so a run that the sample left out gets one when its label breaches a block policy. */
async function evaluateBadRuns(
  tx: Transaction,
  orgId: string,
  evaluatorId: string,
  executionIds: Sql,
  now: Date,
  labels: Sql,
): Promise<void> {
  // A window needs it too, to count the run. A risk policy goes by its sample alone.
  const policies = (await loadPolicies(tx, [evaluatorId]))
    .filter(({ rule }) => rule.action === "block" && !rule.risk)
    .map((policy) => ({ ...policy, rule: forEachScore(policy.rule) }));
  if (policies.length === 0) return;
  const { current_version: version, ...evaluator } = await tx.evaluator.findUniqueOrThrow({
    where: { id: evaluatorId },
    include: { current_version: true },
  });
  if (!version) return;

  const runRow = pickedRow.extend({ agent: z.string(), measure: z.string(), label: givenLabelRow });
  const rows = await queryRows(tx, runRow)`
    SELECT * FROM (
      SELECT ${PICKED_COLUMNS}, (SELECT name FROM agents WHERE id = x.agent_id) AS agent, gold.measure, ${GIVEN_LABEL} AS label
      FROM ${labels} gold JOIN executions x ON x.id = gold.execution_id AND gold.value IS NOT NULL
      WHERE gold.execution_id = ANY(${executionIds}) AND gold.evaluator_id = ${evaluatorId}::uuid
        AND (x.ingest_batch_id IS NOT NULL OR (x.unit = 'step' AND NOT x.superseded))
        AND NOT EXISTS (SELECT FROM evaluations WHERE execution_id = x.id AND evaluator_version_id = ${version.id}::uuid)
        AND NOT EXISTS (
          SELECT FROM evaluations earlier JOIN breaches breach ON evaluation_id = earlier.id
          WHERE execution_id = x.id AND evaluator_id = gold.evaluator_id AND measure = gold.measure AND action = 'block'
            AND ${BREACH_STANDS}
        )
    ) e WHERE ${isEvidenceSomewhere(await loadEnvironments(tx, orgId), now)} ORDER BY execution_id::bigint`;
  const scales = await loadScales(tx, [{ evaluator_version_id: version.id }, ...rows.map(({ label }) => label)]);
  const bad = rows.filter((row) => breachesOf(policies, scales, version.id, row).length > 0);
  await queuePicked(tx, { evaluator, version }, [...new Map(bad.map((run) => [run.execution_id, run])).values()], now);
}
