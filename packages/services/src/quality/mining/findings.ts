import { readScore, type Score } from "@crivo/core/evaluators/measure";
import { decides, passes } from "@crivo/core/evaluators/passing";
import { LOW_CONFIDENCE, miningReasonSchema } from "@crivo/core/mining/vocabulary";
import { z } from "zod";
import { readFailureModes } from "#governance/settings/failure-modes";
import type { Transaction } from "#platform/database/connect";
import { queryRows, rowsOf, type Sql, sql } from "#platform/database/sql";
import { measuresOfVersion } from "#records/evaluators/stored-evaluator";
import { GOLD_LABELS } from "#records/labels/gold-labels";

/** One thing that speaks against an execution, or casts doubt on its judgment. */
export const findingView = z.object({
  reason: miningReasonSchema,
  evaluator: z.string().nullable(),
  measure: z.string().nullable(),
  /** One of the organization's taxonomy. */
  failure_mode: z.string().nullable(),
});
const findingRow = findingView.extend({ execution_id: z.bigint() });

/**
 * The clauses of a WITH. `scope` has the `executions x` that meet the condition; `failures` and `doubts` have their
 * findings. PostgreSQL works out only those that the query reads. `within` says the same of `evaluations e`, as far
 * as it can, so that their indexes serve.
 */
export async function withFindings(db: Transaction, orgId: string, executions: Sql, within: Sql): Promise<Sql> {
  const modes = await readFailureModes(db, orgId);
  const columns = sql`version_id uuid, evaluator_id uuid, is_current boolean, measure text, decides boolean,
    passing jsonb, failing jsonb, failure_mode text, concern text`;
  return sql`
    scope AS NOT MATERIALIZED (SELECT * FROM executions x WHERE x.org_id = ${orgId}::uuid AND x.unit = 'execution' AND ${executions}),
    measures AS (SELECT * FROM ${rowsOf(await describeMeasures(db, orgId, modes), sql`given`, columns)}),
    gold AS (SELECT * FROM ${GOLD_LABELS} gold WHERE org_id = ${orgId}::uuid AND execution_id IN (SELECT id FROM scope)),
    judged AS (
      SELECT DISTINCT ON (e.execution_id, e.evaluator_id)
        e.id, e.execution_id, e.evaluator_id, e.evaluator_version_id, e.scores, e.confidence, e.has_unknowns
      FROM evaluations e
      WHERE e.org_id = ${orgId}::uuid AND ${within} AND e.status IN ('scored', 'abstained')
        AND e.evaluator_version_id IN (SELECT version_id FROM measures)
      ORDER BY e.execution_id, e.evaluator_id, e.id DESC
    ),
    verdicts AS NOT MATERIALIZED (
      SELECT j.execution_id, j.evaluator_id, m.measure, m.failure_mode, m.concern, 'failed_score' AS reason,
             ${fails(sql`nullif(j.scores -> m.measure, 'null')`)} AS failed
      FROM judged j JOIN measures m ON m.version_id = j.evaluator_version_id AND m.decides
      WHERE NOT EXISTS (
        SELECT FROM gold WHERE (execution_id, evaluator_id, measure) = (j.execution_id, j.evaluator_id, m.measure))
      UNION ALL
      SELECT gold.execution_id, gold.evaluator_id, m.measure, m.failure_mode, m.concern, 'failed_label',
             ${fails(sql`gold.value`)}
      FROM gold JOIN measures m USING (evaluator_id, measure) WHERE m.is_current AND m.decides
    ),
    failures AS (
      SELECT execution_id, reason, evaluator_id, measure, failure_mode FROM verdicts WHERE failed
      UNION ALL
      SELECT e.execution_id, 'alerted', e.evaluator_id, breach.measure, m.failure_mode
      FROM breaches breach JOIN evaluations e ON e.id = breach.evaluation_id
      LEFT JOIN measures m ON m.version_id = e.evaluator_version_id AND m.measure = breach.measure
      WHERE breach.alert_id IS NOT NULL AND e.past_opinion = 0 AND e.org_id = ${orgId}::uuid AND ${within}
      UNION ALL
      SELECT id, 'failed_outcome', NULL, NULL,
             CASE WHEN outcome <> 'failure' AND ${modes.includes("stopping")}::boolean THEN 'stopping' END
      FROM scope WHERE outcome IN ('failure', 'error', 'timeout')
      UNION ALL
      SELECT id, 'hard_failure', NULL, NULL, NULL FROM scope WHERE hard_failures <> '{}'
    ),
    opinions AS (
      SELECT execution_id, array_agg(DISTINCT evaluator_id) AS evaluators,
             array_agg(concern) FILTER (WHERE failed) AS failing, array_agg(concern) FILTER (WHERE passed) AS passing
      FROM (SELECT *, bool_and(failed IS FALSE) OVER (PARTITION BY execution_id, evaluator_id) AS passed FROM verdicts) v
      WHERE failed OR passed GROUP BY 1 HAVING bool_or(failed) AND bool_or(passed)
    ),
    doubts AS (
      SELECT execution_id, 'contradictory' AS reason, unnest(evaluators) AS evaluator_id, NULL::text AS measure,
             NULL::text AS failure_mode
      FROM opinions WHERE failing && passing OR array_position(failing || passing, NULL) IS NOT NULL
      UNION ALL
      SELECT j.execution_id, doubt.reason, j.evaluator_id, NULL, NULL
      FROM judged j, LATERAL (VALUES
        ('low_confidence', j.confidence < ${LOW_CONFIDENCE}::float8),
        ('abstained', j.has_unknowns),
        ('disputed', j.id IN (SELECT evaluation_id FROM disputes))
      ) doubt(reason, applies)
      WHERE doubt.applies
        AND NOT EXISTS (SELECT FROM gold WHERE (execution_id, evaluator_id) = (j.execution_id, j.evaluator_id))
    )`;
}

/** `passes`, negated, for a row of `measures m`. Null without a score. */
function fails(score: Sql): Sql {
  return sql`CASE WHEN m.passing IS NULL THEN m.failing @> (${score}) ELSE NOT m.passing @> (${score}) END`;
}

/** Of the versions that were ever approved: a draft's trial judgments say nothing of the traffic. */
async function describeMeasures(db: Transaction, org_id: string, modes: string[]): Promise<object[]> {
  const versions = await db.evaluatorVersion.findMany({
    where: { evaluator: { org_id }, approvals: { some: {} } },
    include: { current_of: { select: { id: true } } },
  });
  return versions.flatMap((version) =>
    measuresOfVersion(version).map((measure) => {
      const read = (values: Score[] = []): Score[] => values.flatMap((value) => readScore(measure, value) ?? []);
      const candidates = measure.type === "boolean" ? [true, false] : read(measure.passing);
      return {
        version_id: version.id,
        evaluator_id: version.evaluator_id,
        is_current: version.current_of !== null,
        measure: measure.name,
        decides: decides(measure),
        passing: candidates.length > 0 ? candidates.filter((score) => passes(measure, score)) : null,
        failing: read(measure.hard_failure),
        failure_mode: modes.find((mode) => mode === measure.failure_mode) ?? null,
        // Measures that name different modes, in the taxonomy or not, check different things and can't contradict.
        concern: measure.failure_mode ?? null,
      };
    }),
  );
}

/** Both kinds of finding, for a few executions. */
export async function readFindings(
  db: Transaction,
  orgId: string,
  ids: bigint[],
): Promise<z.output<typeof findingRow>[]> {
  const list = sql`ANY(${ids}::bigint[])`;
  return queryRows(db, findingRow)`
    WITH ${await withFindings(db, orgId, sql`x.id = ${list}`, sql`e.execution_id = ${list}`)}
    SELECT DISTINCT execution_id, reason, evaluator.name AS evaluator, measure, failure_mode
    FROM (SELECT * FROM failures UNION ALL SELECT * FROM doubts) finding
    LEFT JOIN evaluators evaluator ON evaluator.id = finding.evaluator_id
    ORDER BY reason, evaluator, measure`;
}
