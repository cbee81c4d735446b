// The cases that an execution's content is copied to, and the runs that copy those in turn.

import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryColumn, queryRows, type Sql, sql } from "#platform/database/sql";

const caseRow = z.object({ id: z.bigint(), dataset: z.string(), case_id: z.string() });
export type CaseRow = z.output<typeof caseRow>;

/** PostgreSQL can't parse JSON that holds an escaped NUL, so those escapes are replaced first. */
const CONTENT = sql`replace(c.content, ${"\\u"}, ${"\\/u"})::json`;

/** The forms `c` of a case from its form `first` on, until another case is mined under its id. */
const LATER_FORMS = sql`
  dataset_cases c ON (c.dataset_id, c.case_id) = (first.dataset_id, first.case_id) AND c.since_version >= first.since_version
    AND c.erased_at IS NULL AND NOT EXISTS (
      SELECT FROM mined_cases later WHERE later.dataset_id = c.dataset_id AND later.case_id = c.case_id
        AND later.version > first.since_version AND later.version <= c.since_version)`;

/**
 * Every stored form of the cases that were mined from these executions, and of their copies. A copy is the same case in
 * another dataset, or has a goal and initial state that the mined case was the first to have. A case that was written
 * into the gap of an erased one is someone's own, and so is one that was mined from another execution.
 */
export function findMinedCases(db: Transaction, orgId: string, executionIds: string[]): Promise<CaseRow[]> {
  return queryRows(db, caseRow)`
    WITH mined AS (
      SELECT c.id, c.case_id, c.case_digest, c.summary FROM mined_cases link
      JOIN datasets dataset ON dataset.id = link.dataset_id AND dataset.org_id = ${orgId}::uuid
      JOIN dataset_cases first ON (first.dataset_id, first.case_id, first.since_version) = (link.dataset_id, link.case_id, link.version)
      JOIN ${LATER_FORMS}
      WHERE link.execution_id = ANY(${executionIds}::text[]) AND first.erased_at IS NULL
    ), alike AS (
      SELECT c.id, c.dataset_id, c.case_id, c.case_digest, c.since_version,
        min(c.id) OVER (PARTITION BY (${CONTENT} -> 'user_goal')::text, (${CONTENT} -> 'initial_state')::text) AS origin
      FROM datasets dataset JOIN dataset_cases c ON c.dataset_id = dataset.id
      WHERE dataset.org_id = ${orgId}::uuid AND c.erased_at IS NULL AND c.summary IN (SELECT summary FROM mined)
    )
    SELECT DISTINCT c.id, dataset.name AS dataset, c.case_id FROM alike first
    JOIN ${LATER_FORMS} JOIN datasets dataset ON dataset.id = c.dataset_id
    WHERE (first.case_id, first.case_digest) IN (SELECT case_id, case_digest FROM mined)
      OR first.origin IN (SELECT id FROM mined) AND NOT EXISTS (
        SELECT FROM mined_cases link WHERE link.dataset_id = first.dataset_id AND link.case_id = first.case_id
          AND link.version <= first.since_version)
    ORDER BY dataset.name, c.id`;
}

/** A case has a row for each of its forms. */
export function countCases(rows: CaseRow[]): number {
  return new Set(rows.map(({ dataset, case_id }) => JSON.stringify([dataset, case_id]))).size;
}

/** The ids of experiments' runs of the cases that meet a condition on `c`. Each holds its whole case. */
export function findRunsOfCases(db: Transaction, orgId: string, where: Sql): Promise<string[]> {
  return queryColumn(db, z.string())`
    SELECT x.external_id FROM experiments experiment
    JOIN dataset_cases c ON c.dataset_id = experiment.dataset_id
    JOIN experiment_runs run ON run.experiment_id = experiment.id AND run.case_id = c.case_id
    JOIN executions x ON x.id = run.execution_id
    WHERE experiment.org_id = ${orgId}::uuid AND ${where} AND x.erased_at IS NULL
      AND int4range(c.since_version, c.until_version) @> substring(experiment.plan from '"dataset_version":([0-9]+)')::int
    ORDER BY x.id`;
}

/** The cases that go with these executions, and the further executions that go with those cases. */
export async function followCases(
  db: Transaction,
  orgId: string,
  executionIds: string[],
): Promise<{ cases: CaseRow[]; runs: string[] }> {
  const [cases, seen] = [new Map<bigint, CaseRow>(), new Set(executionIds)];
  const runs: string[] = [];
  for (let sources = executionIds; sources.length > 0; ) {
    const found = await findMinedCases(db, orgId, sources);
    if (found.length === 0) break;
    for (const row of found) cases.set(row.id, row);
    const where = sql`c.id = ANY(${found.map(({ id }) => String(id))}::bigint[])`;
    sources = (await findRunsOfCases(db, orgId, where)).filter((id) => !seen.has(id));
    for (const id of sources) {
      seen.add(id);
      runs.push(id);
    }
  }
  return { cases: [...cases.values()], runs };
}
