import { actionSchema } from "@crivo/core/policies/policy";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, sql } from "#platform/database/sql";

/**
 * A condition on `breaches breach`. A resolution covers only what was known at the time, so a breach no longer stands
 * once its run's gold label changes. If the run is then still bad, it breaches again. Nor does one that was resolved
 * because its evaluator version was withdrawn, once that version is made current again.
 */
export const BREACH_STANDS = sql`(NOT EXISTS (
  SELECT FROM alerts resolved, evaluations breached, labels later
  WHERE resolved.id = breach.alert_id AND breached.id = breach.evaluation_id AND later.execution_id = breached.execution_id
    AND later.evaluator_id = breached.evaluator_id AND later.measure = breach.measure AND later.decides
    AND later.created_at > resolved.resolved_at
) AND NOT EXISTS (
  SELECT FROM alerts resolved, evaluations breached, evaluator_approvals later
  WHERE resolved.id = breach.alert_id AND resolved.resolution -> 'withdrawn' IS NOT NULL AND breached.id = breach.evaluation_id
    AND later.version_id = breached.evaluator_version_id AND later.created_at > resolved.resolved_at
))`;

const breachRow = z.object({ evaluation_id: z.string(), measure: z.string(), action: actionSchema });
const storedRow = breachRow.extend({ stands: z.boolean(), is_resolved: z.boolean() });
const resolvedRow = breachRow.extend({ alert_id: z.string() });
export type StoredBreach = z.output<typeof storedRow>;

export function loadBreaches(db: Transaction, evaluationIds: string[]): Promise<StoredBreach[]> {
  return queryRows(db, storedRow)`
    SELECT evaluation_id, breach.measure, breach.action, ${BREACH_STANDS} AS stands, alert.resolved_at IS NOT NULL AS is_resolved
    FROM breaches breach LEFT JOIN alerts alert ON alert.id = breach.alert_id
    WHERE evaluation_id = ANY(${evaluationIds}::uuid[])`;
}

/** The resolved alerts that already hold these evaluations' gold labels, through another version's evaluation of the run. */
export function loadResolvedLabels(db: Transaction, evaluationIds: string[]): Promise<z.output<typeof resolvedRow>[]> {
  return queryRows(db, resolvedRow)`
    SELECT e.id AS evaluation_id, breach.measure, breach.action, breach.alert_id
    FROM evaluations e JOIN evaluations other USING (execution_id, evaluator_id)
    JOIN breaches breach ON breach.evaluation_id = other.id JOIN alerts alert ON alert.id = breach.alert_id
    WHERE e.id = ANY(${evaluationIds}::uuid[]) AND e.label_scores -> breach.measure = other.label_scores -> breach.measure
      AND alert.resolved_at IS NOT NULL AND ${BREACH_STANDS}`;
}
