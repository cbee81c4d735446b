import type { PeriodTally } from "@crivo/core/series/segments";
import { z } from "zod";
import type { EvaluatorVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { isoTime, queryRows, type Sql } from "#platform/database/sql";
import type { PeriodUnit } from "./periods.ts";

type Question = { versions: EvaluatorVersion[]; from: Date; to: Date; by: PeriodUnit; where: Sql };

const clusterRow = z.object({ start: isoTime, version: z.int(), cluster: z.number() });

/** Gives a step evaluator's tallies their `cluster`, from the runs that meet `where` as its counts of traffic do. */
export async function withClusters(
  db: Transaction,
  tallies: PeriodTally[],
  { versions, from, to, by, where }: Question,
): Promise<PeriodTally[]> {
  const rows = await queryRows(db, clusterRow)`
    SELECT date_trunc(${by}, hour, 'UTC') AS start, version, (sum(steps * steps)::float8 / sum(steps)) AS cluster FROM (
      SELECT search.*, received_at AS hour, cardinality(step_ids) AS steps, version.evaluator_id, version.number AS version
      FROM step_searches search JOIN evaluator_versions version ON version.id = evaluator_version_id
      WHERE evaluator_version_id = ANY(${versions.map(({ id }) => id)}::uuid[]) AND step_ids <> '{}'
        AND received_at >= ${from}::timestamptz AND received_at < ${to}::timestamptz
    ) searches WHERE ${where} GROUP BY 1, 2`;
  const clusters = new Map(rows.map(({ start, version, cluster }) => [`${start} ${version}`, cluster]));
  return tallies.map((one) => ({ ...one, cluster: clusters.get(`${one.start} ${one.evaluator_version}`) ?? 1 }));
}
