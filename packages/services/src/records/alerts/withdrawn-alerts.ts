import { readScore } from "@crivo/core/evaluators/measure";
import { findMisfit, isBreach, policyRuleSchema } from "@crivo/core/policies/policy";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { allOf, isAmong, queryRows, type Sql, sql } from "#platform/database/sql";
import { loadScales } from "#records/evaluators/stored-evaluator";
import { GOLD_LABELS, WAITING_LABELS } from "#records/labels/gold-labels";
import { givenLabelRow, LABELLED_UNDER, testedScore } from "#records/labels/label-scores";

const candidateRow = z.object({
  id: z.string(),
  breaches: z.int(),
  measure: z.string(),
  /** Its policies as they fired, and as they are. */
  rules: z.array(policyRuleSchema),
  /** The distinct values that people and the current version gave its runs, each with the version whose scale it is on. */
  said: z.array(givenLabelRow),
});

/**
 * The open alerts that rest only on scores of evaluator versions that are no longer current: neither the current
 * version nor a person, though their label still waits, finds any of the runs bad. Gives each one's count of breaches.
 */
export async function findWithdrawnAlerts(
  db: Transaction,
  orgId: string,
  ids?: string[],
): Promise<Map<string, number>> {
  const labelsOfRuns = (labels: Sql): Sql => sql`
    SELECT gold.value, coalesce(${LABELLED_UNDER}, run.evaluator_version_id) FROM run JOIN ${labels} gold USING (execution_id)
    WHERE gold.evaluator_id = alert.evaluator_id AND gold.measure = alert.measure AND gold.value IS NOT NULL`;
  const breached = sql`breaches breach JOIN evaluations e ON e.id = breach.evaluation_id WHERE breach.alert_id = alert.id`;
  const candidates = await queryRows(db, candidateRow)`
    SELECT alert.id, alert.breaches, alert.measure,
      (SELECT jsonb_agg(revision.rule) FROM policies policy JOIN policy_revisions revision ON revision.policy_id = policy.id
       WHERE policy.org_id = alert.org_id AND policy.name = ANY(alert.policies) AND (revision.number = policy.revision OR EXISTS (
         SELECT FROM breaches WHERE alert_id = alert.id
           AND policies @> jsonb_build_array(jsonb_build_object('name', policy.name, 'revision', revision.number))
       ))) AS rules,
      (WITH run AS (SELECT e.execution_id, e.evaluator_version_id FROM ${breached})
       SELECT coalesce(jsonb_agg(said), '[]') FROM (
         SELECT ${testedScore(sql`alert.measure`)} AS value, e.evaluator_version_id FROM run JOIN evaluations e USING (execution_id)
         WHERE e.evaluator_version_id = evaluator.current_version_id AND ${testedScore(sql`alert.measure`)} IS NOT NULL
         UNION ${labelsOfRuns(GOLD_LABELS)} UNION ${labelsOfRuns(WAITING_LABELS)}
       ) said) AS said
    FROM alerts alert JOIN evaluators evaluator ON evaluator.id = alert.evaluator_id AND evaluator.retired_at IS NULL
    WHERE alert.org_id = ${orgId}::uuid AND alert.kind = 'breach' AND alert.resolved_at IS NULL AND ${allOf(isAmong(sql`alert.id`, ids))}
      AND NOT EXISTS (SELECT FROM ${breached} AND e.evaluator_version_id = evaluator.current_version_id)`;
  const scales = await loadScales(
    db,
    candidates.flatMap(({ said }) => said),
  );

  const withdrawn = candidates.filter(({ measure: name, rules, said }) =>
    said.every(({ value, evaluator_version_id }) => {
      const measures = scales.get(evaluator_version_id ?? "") ?? [];
      const measure = measures.find((one) => one.name === name);
      const score = measure && readScore(measure, value);
      const fitting = rules.filter((rule) => rule.measure === name && !findMisfit(rule, measures));
      // A value that no rule can test may be a bad one.
      if (!measure || score === undefined || fitting.length === 0) return false;
      return !fitting.some((rule) => isBreach(rule, measure, score));
    }),
  );
  return new Map(withdrawn.map(({ id, breaches }) => [id, breaches]));
}

/** Of alerts as someone saw them, the ids of those that are still withdrawn and have gained no breach. */
export async function keepWithdrawn(
  db: Transaction,
  orgId: string,
  seen: { id: string; breaches: number }[],
): Promise<string[]> {
  const withdrawn = await findWithdrawnAlerts(
    db,
    orgId,
    seen.map(({ id }) => id),
  );
  return [...new Set(seen.filter(({ id, breaches }) => withdrawn.get(id) === breaches).map(({ id }) => id))];
}
