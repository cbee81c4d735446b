import type { PeriodTally } from "@crivo/core/series/segments";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { isoTime, queryRows, type Sql } from "#platform/database/sql";
import type { PeriodUnit } from "./periods.ts";

const tallyRow = z.object({
  start: isoTime,
  evaluator_version: z.int(),
  sampling_revision: z.int(),
  entry_path: z.enum(["always", "sampled"]),
  rate: z.number(),
  answering_model: z.string().nullable(),
  label: z.string().nullable(),
  executions: z.int(),
  evaluations: z.int(),
  queued: z.int(),
  n: z.int(),
  total: z.number(),
  squares: z.number(),
});

/** One measure's running sums that meet `where`, in the order of their first appearance. One query, so one snapshot. */
export function readTallies(db: Transaction, where: Sql, measure: string, by: PeriodUnit): Promise<PeriodTally[]> {
  return queryRows(db, tallyRow)`
    WITH parts AS (
      SELECT NULL::bigint AS id, hour, evaluator_version_id, sampling_revision_id, entry_path, rate, NULL AS answering_model,
             NULL AS label, executions, 0 AS evaluations, 0 AS queued, 0 AS n, 0 AS total, 0 AS squares
      FROM traffic_counts WHERE ${where}
      UNION ALL
      SELECT id, hour, evaluator_version_id, sampling_revision_id, entry_path, rate, answering_model,
             label, 0, n * (measure IS NULL)::int, queued, n * (measure IS NOT NULL)::int, total, squares
      FROM score_sums WHERE ${where} AND (measure IS NULL OR measure = ${measure})
    ), sums AS (
      SELECT date_trunc(${by}, hour, 'UTC') AS start, evaluator_version_id, sampling_revision_id, entry_path, rate, answering_model, label,
             sum(executions)::float8 AS executions, sum(evaluations)::float8 AS evaluations, sum(queued)::float8 AS queued,
             sum(n)::float8 AS n, sum(total)::float8 AS total, sum(squares)::float8 AS squares, min(hour) AS first_hour, min(id) AS first_id
      FROM parts GROUP BY 1, 2, 3, 4, 5, 6, 7
    )
    SELECT start, version.number AS evaluator_version, revision.number AS sampling_revision, entry_path, rate, answering_model, label,
           executions, evaluations, queued, n, total, squares
    FROM sums
    JOIN evaluator_versions version ON version.id = evaluator_version_id
    JOIN sampling_revisions revision ON revision.id = sampling_revision_id
    WHERE executions + evaluations + n > 0
    ORDER BY first_hour, revision.number, first_id`;
}
